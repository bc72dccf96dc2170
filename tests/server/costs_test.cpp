// The methods that weigh includes: cost, top, whatIf, affected and cut.
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

const std::string twoRoutes = R"(
  //- one.cpp
  #include "left.h"
  #include "right.h"
  //- two.cpp
  #include "left.h"
  #ifdef NEVER
  #include "right.h"
  #endif
  //- left.h
  #pragma once
  #include "big.h"
  $bytes 10
  //- right.h
  #pragma once
  #include "big.h"
  $bytes 20
  //- big.h
  #pragma once
  // A comment is no code.
  $bytes 1000
  //- unbuilt.h
  #include "big.h"
  //- README.md
)";

json removalOf(const std::vector<std::pair<std::string, int>>& places) {
  json params;
  for (const auto& [file, line] : places) params["remove"].push_back({{"file", file}, {"line", line}});
  return params;
}

TEST_CASE("cost gives what each line pulls in and saves") {
  const Fixture project(twoRoutes);
  const json result = ask(project, "cost", {{"file", "left.h"}});
  CHECK(pick(result, "units") == "2");
  const json& lines = result.at("includes");
  CHECK(pick(lines, "line path active saves/units saves/codeBytes") == "2 big.h true 1 1000");
  CHECK(pick(lines, "pulls/files pulls/codeBytes pulls/diskBytes") ==
        "1 1000 " + std::to_string(project.disk.statusOf("/project/big.h").stamp.size));
}

TEST_CASE("cost names the other route and the condition") {
  const Fixture project(twoRoutes);
  CHECK(printed(project, "cost", {{"file", "right.h"}}) == Holding{"through left.h:2"});
  CHECK(pick(ask(project, "cost", {{"file", "two.cpp"}})["includes"][1],
             "active path condition saves/units saves/codeBytes") == "false right.h #ifdef NEVER 0 0");
}

TEST_CASE("an unbuilt file costs nothing") {
  CHECK(ask(Fixture(twoRoutes), "cost", {{"file", "unbuilt.h"}}).dump() ==
        R"({"file":"unbuilt.h","includes":[],"units":0})");
}

TEST_CASE("top ranks lines and headers") {
  const Fixture project(twoRoutes);
  const json result = ask(project, "top", {{"limit", 2}});
  CHECK(pick(result.at("includes"), "file line path saves/units saves/codeBytes") ==
        "two.cpp 1 left.h 1 1010; left.h 2 big.h 1 1000");
  CHECK(pick(result.at("headers"), "path units saves/units saves/codeBytes") ==
        "big.h 2 2 2000; left.h 2 2 1020");
  CHECK(pick(ask(project, "top", {{"header", "big.h"}})["includes"], "file saves/units saves/codeBytes") ==
        "left.h 1 1000; right.h 0 0");
}

TEST_CASE("top and cut leave vendored lines alone") {
  const std::string text = R"(
    //- a.cpp
    #include <lib.h>
    //- b.cpp
    #include <lib.h>
    //- vendor/lib.h
    #include "big.h"
    //- vendor/big.h
    $bytes 1000
  )";
  const Fixture own(text, "-Ivendor");
  CHECK(pick(ask(own, "top", {{"limit", 1}})["includes"], "file") == "vendor/lib.h");
  CHECK(pick(ask(own, "cut", {{"header", "big.h"}})["cuts"], "remove/0/file") == "vendor/lib.h");
  const Fixture vendored(text, "-isystem vendor");
  CHECK(pick(ask(vendored, "top")["includes"], "file") == "a.cpp; b.cpp");
  CHECK(pick(ask(vendored, "cut", {{"header", "big.h"}})["cuts"].back()["remove"], "file") == "a.cpp; b.cpp");
}

TEST_CASE("whatIf measures lines together") {
  const Fixture project(twoRoutes);
  CHECK(pick(ask(project, "whatIf", removalOf({{"right.h", 2}}))["saves"], "units codeBytes") == "0 0");
  CHECK(pick(ask(project, "whatIf", removalOf({{"right.h", 2}, {"left.h", 2}, {"left.h", 2}}))["saves"],
             "units codeBytes") == "2 2000");
}

TEST_CASE("whatIf equals deleting the line") {
  const Fixture project(twoRoutes);
  const json saves = ask(project, "whatIf", removalOf({{"left.h", 2}}))["saves"];
  const json before = ask(project, "top")["build"];
  const json after = ask(Fixture(twoRoutes + "//- left.h\n#pragma once\n$bytes 10"), "top")["build"];
  for (const char* size : {"codeBytes", "diskBytes"})
    CHECK(saves.at(size).get<int>() == before.at(size).get<int>() - after.at(size).get<int>());
}

TEST_CASE("deleting a line can add code") {
  const Fixture project(R"(
    //- a.cpp
    #include "lean.h"
    #ifndef LEAN
    #include "big.h"
    #endif
    //- lean.h
    #define LEAN
    //- big.h
    $bytes 1000
  )");
  CHECK(pick(ask(project, "whatIf", removalOf({{"a.cpp", 1}})), "saves/codeBytes") == "-1000");
  CHECK(printed(project, "whatIf", removalOf({{"a.cpp", 1}})) == Holding{"adds 1.0 kB"});
}

TEST_CASE("whatIf refuses a place that has no include") {
  const Fixture project(twoRoutes);
  CHECK(refusal(project, "whatIf", removalOf({{"left.h", 3}})) == Holding{"left.h: "});
  CHECK(refusal(project, "whatIf", removalOf({{"lfet.h", 2}})) == Holding{"mean left.h"});
}

json askAffected(const Fixture& project, const std::vector<std::string>& files, bool onePerHeader = false) {
  return ask(project, "affected", {{"files", files}, {"onePerHeader", onePerHeader}});
}

TEST_CASE("affected passes over files that nothing reads") {
  CHECK(pick(askAffected(Fixture(twoRoutes), {"right.h", "README.md", "gone.txt", "unbuilt.h"}),
             "units unread") == R"(["one.cpp"] ["README.md","gone.txt","unbuilt.h"])");
}

TEST_CASE("a deleted header affects the units that still include it") {
  CHECK(pick(askAffected(Fixture(twoRoutes + "//- right.h deleted"), {"right.h"}), "units") ==
        R"(["one.cpp"])");
}

TEST_CASE("affected can name one unit for each header") {
  const Fixture project(twoRoutes);
  CHECK(pick(askAffected(project, {"big.h"}, true), "units") == R"(["one.cpp"])");
  CHECK(pick(askAffected(project, {"big.h", "two.cpp"}, true), "units") == R"(["two.cpp"])");
}

TEST_CASE("affected gives the recorded build time") {
  const json result = askAffected(Fixture(twoRoutes + "//- .ninja_log\n# ninja log v5\n"
                                                      "0\t1500\t0\tone.cpp.o\t1\n100\t2100\t0\ttwo.cpp.o\t2"),
                                  {"big.h"});
  CHECK(pick(result, "rebuild/milliseconds rebuild/units") == "3500 2");
  CHECK(rendered("affected", result) == Holding{"3.5 s"});
}

TEST_CASE("methods that need a database say how to get one") {
  const Fixture project(twoRoutes, "unbuilt");
  json params = removalOf({{"left.h", 2}});
  params.update({{"file", "left.h"}, {"files", json::array({"big.h"})}, {"header", "big.h"}});
  for (const std::string method : {"cost", "top", "deps", "whatIf", "affected", "cut", "advise", "check"}) {
    CAPTURE(method);
    CHECK(refusal(project, method, params) == Holding{"CMAKE_EXPORT_COMPILE_COMMANDS"});
  }
}

const std::string diamond = R"(
  //- big.h
  #pragma once
  $bytes 13
  //- left.h
  #pragma once
  #include "big.h"
  int left;
  //- right.h
  #pragma once
  #include "big.h"
  int right;
  //- both.h
  #pragma once
  #include "left.h"
  #include "right.h"
  //- one.cpp
  #include "left.h"
  //- two.cpp
  #include "left.h"
  #include "right.h"
  //- three.cpp
  #include "both.h"
  //- direct.cpp
  #include "big.h"
  //- free.cpp
  int free;
)";

json cutFrom(const char* file) { return {{"header", "big.h"}, {"from", file}}; }

TEST_CASE("cut frees a file by the fewest lines") {
  const Fixture project(diamond);
  const json single = ask(project, "cut", cutFrom("three.cpp"))["cuts"];
  REQUIRE(single.size() == 1);
  CHECK(pick(single[0]["remove"], "file line") == "three.cpp 1");

  const json cuts = ask(project, "cut", cutFrom("both.h"))["cuts"];
  REQUIRE(cuts.size() == 2);
  CHECK(pick(cuts[0]["remove"], "file line") == "left.h 2; right.h 2");
  CHECK(pick(cuts[1]["remove"], "file line") == "both.h 2; both.h 3");
  for (const json& cut : cuts)
    CHECK(pick(cut, "saves") == pick(ask(project, "whatIf", {{"remove", cut["remove"]}}), "saves"));
}

TEST_CASE("cut gives the build the best one, two and three lines") {
  const json result = ask(Fixture(diamond), "cut", {{"header", "big.h"}});
  const json& cuts = result.at("cuts");
  REQUIRE(pick(cuts, "unitsFreed") == "1; 3; 4");
  CHECK(cuts[0]["remove"].size() == 1);
  CHECK(cuts[1]["remove"].size() == 2);
  CHECK(pick(cuts[2]["remove"], "file line") == "direct.cpp 1; left.h 2; right.h 2");
  CHECK(pick(cuts[2], "saves/codeBytes") == "52");
  CHECK(rendered("cut", result) == Holding{"out of 4 units"});
}

TEST_CASE("cut says why there is none") {
  CHECK(printed(Fixture(diamond), "cut", cutFrom("free.cpp")) == Holding{"free.cpp does not see big.h"});
  const Fixture forced(diamond, "-include big.h");
  CHECK(pick(ask(forced, "cut", cutFrom("one.cpp")), "cuts reaches") == "[] true");
  CHECK(pick(ask(forced, "cut", {{"header", "big.h"}}), "cuts") == "[]");
}

TEST_CASE("cut refuses bad files") {
  const Fixture project(diamond);
  CHECK(refusal(project, "cut", {{"header", "bigg.h"}}) == Holding{"big.h"});
  CHECK(refusal(project, "cut", cutFrom("big.h")) == Holding{"the same"});
}

}  // namespace
}  // namespace includelens::test
