#include "graph/check/check.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/fixture.hpp"

namespace includelens {
namespace {

std::string describeFinding(const Snapshot& snapshot, const Finding& finding) {
  std::string text = fmt::format("{}:{} {}", snapshot.shownPath(snapshot.scan()->pathOf(finding.at.file)),
                                 finding.at.line, nameOf(finding.kind));
  for (const ChainStep& step : finding.chain) text += ' ' + snapshot.shownPath(step.path);
  if (!finding.earlierChain.empty()) text += ", first";
  for (const ChainStep& step : finding.earlierChain) text += ' ' + snapshot.shownPath(step.path);
  return text;
}

/// The findings must be those in `expected`, and then those that the markers give as `$RULE CHAIN`.
void checkFindings(const std::string& text, std::vector<std::string> expected = {}) {
  INFO(text);
  const test::Fixture fixture(text, "-I.");
  REQUIRE(fixture.snapshot->inputProblems().empty());
  for (const auto& [file, line, finding] : fixture.markers)
    expected.push_back(fmt::format("{}:{} {}", file, line, finding));
  std::vector<std::string> found;
  for (const Finding& finding : checkProject(*fixture.snapshot, {}))
    found.push_back(describeFinding(*fixture.snapshot, finding));
  CHECK(test::listed(found) == test::listed(expected));
}

TEST_CASE("a cycle is one finding, wherever units enter it") {
  checkFindings(R"(
    //- a.h
    #pragma once
    #include "b.h" $cycle a.h b.h c.h a.h
    //- b.h
    #pragma once
    #include "c.h"
    //- c.h
    #pragma once
    #include "a.h"
    //- one.cpp
    #include "c.h"
    //- two.cpp
    #include "b.h"
  )");
}

TEST_CASE("cycles that share a file are one finding, with the fewest lines that break them") {
  const test::Fixture fixture(R"(
    //- a.h
    #pragma once
    #include "b.h"
    #include "c.h"
    //- b.h
    #pragma once
    #include "c.h"
    #include "d.h"
    //- c.h
    #pragma once
    #include "d.h"
    //- d.h
    #pragma once
    #include "x.h"
    #include "a.h"
    //- x.h
    #pragma once
    #include "y.h"
    //- y.h
    #pragma once
    #include "x.h"
    //- one.cpp
    #include "d.h"
    //- two.cpp
    #include "b.h"
  )");
  const Snapshot& snapshot = *fixture.snapshot;
  const std::vector<Finding> found = checkProject(snapshot, {});
  REQUIRE(found.size() == 2);
  CHECK(found[0].message ==
        "include cycle: a.h -> b.h -> d.h -> a.h, in a tangle of 6 includes among 4 files. Removing 1 line "
        "breaks every cycle: d.h:3");
  CHECK(found[1].message == "include cycle: x.h -> y.h -> x.h");
  const std::vector<Finding> inEditor = checkFile(snapshot, snapshot.scan()->find("/project/c.h").value());
  REQUIRE(inEditor.size() == 1);
  CHECK(describeFinding(snapshot, inEditor[0]) == "c.h:2 cycle c.h d.h a.h c.h");
}

TEST_CASE("a tangle's ring lies within one unit") {
  checkFindings(R"(
    //- a.h
    #pragma once
    #include "b.h" $cycle a.h b.h c.h a.h
    //- b.h
    #pragma once
    #ifdef LONG
    #include "c.h"
    #else
    #include "a.h"
    #endif
    //- c.h
    #pragma once
    #include "a.h"
    //- long.cpp -DLONG
    #include "a.h"
    //- short.cpp
    #include "a.h"
  )");
}

TEST_CASE("the includes of different units make no cycle") {
  checkFindings(R"(
    //- a.h
    #ifdef A
    #include "b.h"
    #endif
    //- b.h
    #ifndef A
    #include "a.h"
    #endif
    //- a.cpp -DA
    #include "a.h"
    //- b.cpp
    #include "b.h"
  )");
}

TEST_CASE("a cycle without guards is the first finding") {
  const test::Fixture fixture(R"(
    //- a.h
    #include "b.h"
    //- b.h
    #include "a.h"
    //- a.cpp
    #include "a.h"
  )");
  CHECK(describeFinding(*fixture.snapshot, checkProject(*fixture.snapshot, {}).at(0)) ==
        "a.h:1 cycle a.h b.h a.h");
}

TEST_CASE("a missing guard shows both routes") {
  checkFindings(R"(
    //- bare.h
    void f(); $missing-guard a.cpp a.h bare.h, first a.cpp bare.h
    //- once.h
    void g();
    //- a.h
    #pragma once
    #include "bare.h"
    //- a.cpp
    #include "bare.h"
    #include "a.h"
    #include "once.h"
  )");
}

TEST_CASE("a file that is meant to be read twice needs no guard") {
  std::string once;
  for (const char* name : {"list.def", "table.inc", "undoes.h", "uses.h", "pack.h", "onward.h", "half.h"})
    once += fmt::format("#define X(a) \\\na\n#include \"{}\"\n#undef X\n", name);
  once += "#include <cassert>\n";
  checkFindings("//- a.cpp\n" + once + once + R"(
    //- list.def
    int a;
    //- table.inc
    int b;
    //- undoes.h
    Y(1)
    #undef Y
    //- uses.h
    X(1)
    //- pack.h
    #pragma pack(push, 1)
    //- onward.h
    #include <new>
    //- half.h
    void h();
    #ifndef HALF
    #define HALF
    int c;
    #endif
    //- /system/new
    #pragma once
    //- /system/cassert
    void failAssertion();
  )");
}

TEST_CASE("only an active include can be unresolved") {
  checkFindings(R"(
    //- a.h
    #if 0
    #include "off.h"
    #endif
    #include "gone.h" $unresolved a.cpp a.h
    //- a.cpp
    #include "a.h"
  )");
}

/// The settings go at its end.
const std::string layers = R"(
  //- ui/a.cpp
  #include "ui/a.h"
  #include "core/c.h"
  //- ui/a.h
  #pragma once
  #include "api/b.h"
  //- api/b.h
  #pragma once
  #include "core/c.h"
  #include <stdint.h>
  //- core/c.h
  #pragma once
  $bytes 100
  //- /system/stdint.h
  //- .includelens.toml
)";

TEST_CASE("rules forbid includes") {
  const std::string direct = "ui/a.cpp:2 forbidden-include ui/a.cpp core/c.h";
  const std::string indirect = "ui/a.h:2 forbidden-include ui/a.h api/b.h core/c.h";
  const std::string fromUi = layers + "[[rule]]\nfrom = 'ui'\n";
  checkFindings(fromUi + "deny = 'core/'", {direct});
  checkFindings(fromUi + "deny = ['core']\ntransitive = true", {direct, indirect});
  checkFindings(fromUi + "only = ['api']", {direct});
  checkFindings(fromUi + "deny = 'cor'");
  checkFindings(fromUi + "deny = 'core'\n[check]\nignore = ['**/*.cpp']");
  checkFindings(fromUi + "deny = 'core'\n[check]\ndisable = ['forbidden-include']");
  checkFindings(layers + "[[rule]]\nfrom = ['**', '!*/*.cpp', '!api']\ndeny = '<c.h>'\ntransitive = true",
                {indirect});
  checkFindings(layers + "[[rule]]\nfrom = 'api'\ndeny = '<stdint.h>'",
                {"api/b.h:3 forbidden-include api/b.h /system/stdint.h"});
}

TEST_CASE("budgets limit code and files") {
  const std::string budget = layers + "[[budget]]\n";
  checkFindings(budget + "files = 'core'\nmaxCodeBytes = 100");
  checkFindings(budget + "files = 'core'\nmaxCodeBytes = '99 B'", {"core/c.h:1 budget core/c.h"});
  checkFindings(budget + "files = 'ui/*.h'\nmaxFiles = 4");
  checkFindings(budget + "files = 'ui/*.h'\nmaxFiles = 3", {"ui/a.h:2 budget ui/a.h api/b.h core/c.h"});
}

TEST_CASE("an editor sees a cycle in any of its files, but no unresolved include") {
  const test::Fixture fixture(R"(
    //- a.h
    #pragma once
    #include "b.h"
    //- b.h
    #pragma once
    #include "gone.h"
    #include "a.h"
    //- a.cpp
    #include "a.h"
  )");
  const Snapshot& snapshot = *fixture.snapshot;
  const std::vector<Finding> found = checkFile(snapshot, snapshot.scan()->find("/project/b.h").value());
  REQUIRE(found.size() == 1);
  CHECK(describeFinding(snapshot, found[0]) == "b.h:3 cycle b.h a.h b.h");
  CHECK(found[0].message.find("b.h -> a.h -> b.h") != std::string::npos);
}

}  // namespace
}  // namespace includelens
