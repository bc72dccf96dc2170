// The methods that say who includes what: whoIncludes, includes, why, edges, deps, units and files.
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

const std::string application = R"(
  //- src/main.cpp
  #include "app.h"
  #include "util.h"
  //- src/tool.cpp
  #define FANCY
  #include "switch.h"
  //- src/app.h
  #pragma once
  #include "util.h"
  #include "switch.h"
  //- src/util.h
  #pragma once

  #include "base.h"
  //- src/switch.h
  #pragma once
  #ifdef FANCY
  #include "fancy.h"
  #endif
  //- src/base.h
  #pragma once
  int base;
  //- src/fancy.h
  #pragma once
  int fancy;
  //- unbuilt/old.cpp unbuilt
  #include "old.h"
  //- unbuilt/old.h
  #include "util.h"
)";

std::string relativesIn(const json& result) { return pick(result.at("files"), "path direct origin line"); }

json askWhy(const Fixture& fixture, const char* from, const char* to, json params = json::object()) {
  params.update({{"from", from}, {"to", to}});
  return ask(fixture, "why", params);
}

TEST_CASE("whoIncludes lists scanned and unbuilt files, nearest first") {
  const Fixture project(application);
  const std::string one = "src/util.h true scan 3";
  const std::string two = one + "; src/app.h false scan 2";
  const std::string three = two + "; src/main.cpp false scan 2";
  const json result = ask(project, "whoIncludes", {{"file", "base.h"}});
  CHECK(pick(result, "file complete") == "src/base.h true");
  CHECK(relativesIn(result) == three + "; unbuilt/old.h false text 1; unbuilt/old.cpp false text 1");
  CHECK(relativesIn(ask(project, "whoIncludes", {{"file", "base.h"}, {"directOnly", true}})) == one);
  CHECK(relativesIn(ask(project, "whoIncludes", {{"file", "base.h"}, {"limit", 2}})) == two);
  CHECK(relativesIn(ask(project, "whoIncludes", {{"file", "base.h"}, {"unit", "main.cpp"}})) == three);
}

TEST_CASE("who prints a tree") {
  CHECK(printed(Fixture(application), "whoIncludes", {{"file", "base.h"}}) == Holding{R"(src/base.h
└─ src/util.h:3
   ├─ src/app.h:2
   ├─ src/main.cpp:2
   └─ unbuilt/old.h:1  [text]
      └─ unbuilt/old.cpp:1  [text]
)"});
}

TEST_CASE("no route is made from two units") {
  const Fixture project(application);
  CHECK(pick(ask(project, "whoIncludes", {{"file", "fancy.h"}})["files"], "path") ==
        "src/switch.h; src/tool.cpp");
  CHECK(pick(askWhy(project, "app.h", "fancy.h"), "reaches") == "false");
}

TEST_CASE("a header is answered within a named unit") {
  const Fixture project(application);
  const json off = ask(project, "includes", {{"file", "switch.h"}, {"unit", "main.cpp"}});
  CHECK(pick(off, "unitFile files") == "src/main.cpp []");
  CHECK(pick(off.at("inactive"), "line name condition") == "3 fancy.h #ifdef FANCY");

  const json units = ask(project, "units", {{"file", "switch.h"}})["units"];
  REQUIRE(pick(units, "file default") == "src/main.cpp true; src/tool.cpp false");
  CHECK(relativesIn(ask(project, "includes", {{"file", "switch.h"}, {"unit", units[1]["id"]}})) ==
        "src/fancy.h true scan 3");

  const json unread = {{"file", "base.h"}, {"unit", "tool.cpp"}};
  CHECK(refusal(project, "includes", unread) == Holding{"does not read src/base.h"});
  CHECK(pick(ask(project, "whoIncludes", unread), "files complete") == "[] true");
  CHECK(pick(ask(project, "whoIncludes", {{"file", "fancy.h"}, {"unit", units[0]["id"]}}),
             "files complete") == "[] true");
}

TEST_CASE("why finds a unit in which there is a route") {
  const Fixture project(application);
  CHECK(pick(askWhy(project, "switch.h", "fancy.h"), "reaches unitFile") == "true src/tool.cpp");
  CHECK(pick(askWhy(project, "switch.h", "fancy.h", {{"unit", "main.cpp"}}), "reaches") == "false");
}

TEST_CASE("why gives one chain for each direct includer") {
  const Fixture project(application);
  const json chains = askWhy(project, "main.cpp", "util.h")["chains"];
  REQUIRE(chains.size() == 2);
  CHECK(pick(chains[0], "path line") == "src/main.cpp 2; src/util.h -");
  CHECK(pick(chains[1], "path line") == "src/main.cpp 1; src/app.h 2; src/util.h -");
  CHECK(askWhy(project, "main.cpp", "util.h", {{"limit", 1}})["chains"].size() == 1);
}

TEST_CASE("an unbuilt file leads into the scan") {
  const Fixture project(application);
  const json result = askWhy(project, "old.cpp", "base.h");
  CHECK(pick(result, "origin") == "text");
  CHECK(pick(result.at("chains"), "path line") ==
        "unbuilt/old.cpp 1; unbuilt/old.h 1; src/util.h 3; src/base.h -");
  CHECK(pick(ask(project, "includes", {{"file", "old.cpp"}})["files"], "path") ==
        "unbuilt/old.h; src/util.h; src/base.h");
  CHECK(pick(askWhy(project, "old.cpp", "fancy.h"), "reaches") == "null");
}

TEST_CASE("a forced include is marked") {
  const Fixture project("//- a.cpp -include pch.h\n//- pch.h");
  CHECK(pick(askWhy(project, "a.cpp", "pch.h")["chains"], "path line forced") == "a.cpp - true; pch.h - -");
}

TEST_CASE("a cycle gives no chain through the target") {
  const Fixture project(R"(
    //- a.cpp
    #include "x.h"
    //- x.h
    #pragma once
    #include "y.h"
    //- y.h
    #pragma once
    #include "x.h"
  )");
  CHECK(pick(askWhy(project, "a.cpp", "x.h")["chains"], "path line") == "a.cpp 1; x.h -");
  CHECK(pick(ask(project, "whoIncludes", {{"file", "x.h"}})["files"], "path") == "a.cpp; y.h");
}

TEST_CASE("an inexact unit cannot say no") {
  const Fixture project(R"(
    //- a.cpp
    #include "generated.h"
    //- b.h
  )");
  CHECK(pick(askWhy(project, "a.cpp", "b.h"), "reaches") == "null");
  CHECK(pick(ask(project, "includes", {{"file", "a.cpp"}}), "complete") == "false");
  CHECK(pick(ask(project, "deps")["units"], "file exact") == "a.cpp false");
}

TEST_CASE("edges and status agree") {
  const Fixture project(application);
  const json edges = ask(project, "edges")["edges"];
  CHECK(pick(edges, "from line to origin") == Holding{"src/switch.h 3 src/fancy.h scan"});
  CHECK(pick(edges, "from line to origin") == Holding{"unbuilt/old.h 1 src/util.h text"});
  CHECK(edges.size() == 9);
  CHECK(pick(ask(project, "status"), "maps units files edges problems") == "0 2 9 9 []");
}

TEST_CASE("files puts the best match first") {
  CHECK(pick(ask(Fixture(application), "files", {{"query", "OL"}}), "files") ==
        R"(["unbuilt/old.h","unbuilt/old.cpp","src/tool.cpp"])");
}

TEST_CASE("a file can be named in several ways") {
  const Fixture project(application + "//- std.cpp\n#include <vector>\n//- /system/vector");
  for (const char* name : {"/project/src/base.h", "file:///project/src/base.h", "src/base.h", "base.h"})
    CHECK(pick(ask(project, "whoIncludes", {{"file", name}}), "file") == "src/base.h");
  CHECK(pick(askWhy(project, "std.cpp", "vector"), "to") == "/system/vector");
}

TEST_CASE("an unknown or ambiguous file is refused with candidates") {
  CHECK(refusal(Fixture(application), "whoIncludes", {{"file", "bsae.h"}}) == Holding{"mean src/base.h?"});
  CHECK(refusal(Fixture(application + "//- unbuilt/base.h"), "whoIncludes", {{"file", "base.h"}}) ==
        Holding{"src/base.h, unbuilt/base.h"});
}

TEST_CASE("without a database, includes are matched by name") {
  const auto target = [](const std::string& includer, const std::string& name, std::string_view headers) {
    std::string text = "//- " + includer + "\n#include " + name;
    for (const std::string_view header : fieldsOf(headers, " ")) (text += "\n//- ") += header;
    return pick(ask(Fixture(text, "unbuilt"), "edges")["edges"], "to");
  };
  CHECK(target("a/x.cpp", "\"c.h\"", "a/c.h c.h") == "a/c.h");
  CHECK(target("a/x.cpp", "\"../c.h\"", "a/c.h c.h") == "c.h");
  CHECK(target("a/src/x.cpp", "<c.h>", "a/inc/c.h b/inc/c.h") == "a/inc/c.h");
  CHECK(target("x.cpp", "\"table.gen\"", "table.gen") == "table.gen");
  CHECK(target("x.cpp", "\"c.h\"", "a/c.h b/c.h").empty());
  CHECK(target("x.cpp", "\"c.h\"", "abc.h").empty());
  CHECK(target("x.cpp", "<string.h>", "base/string.h").empty());
}

}  // namespace
}  // namespace includelens::test
