#include "graph/diff/growth.hpp"

#include <array>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/cost/build_costs.hpp"
#include "tests/support/fixture.hpp"

namespace includelens {
namespace {

const std::string baseRevision = R"(
  //- a.cpp
  #include "common.h"
  $bytes 10
  //- b.cpp
  #include "common.h"
  #include "old.h"
  $bytes 10
  //- common.h
  #pragma once
  $bytes 100
  //- old.h
  #pragma once
  #include "inner.def"
  $bytes 200
  //- inner.def
  $bytes 30
  //- big.h
  #pragma once
  #ifdef MORE
  $bytes 7
  #endif
  $bytes 1000
)";

/// Compares `base` with `base` plus `changes`. Each cause is "PLACE KIND TARGET BYTES in UNITS".
void checkGrowth(const std::string& changes, const std::vector<std::string>& expected,
                 const std::string& base = baseRevision) {
  INFO(changes);
  const test::Fixture earlier(base);
  const test::Fixture later(base + changes);
  ReplacedTexts rewound = earlier.disk.texts();
  for (const auto& [path, text] : later.disk.texts()) rewound.try_emplace(path, nullptr);
  const Snapshot& now = *later.snapshot;
  const auto before = now.scan()->updated({.replaced = rewound}, {});
  const Growth growth = growthBetween({*before, *now.scan(), std::identity()}, now.root(), {});

  constexpr std::array kinds = {"added", "removed", "edited", "branches", "newUnit"};
  std::vector<std::string> found;
  std::int64_t sum = 0;
  for (const GrowthCause& cause : growth.causes) {
    found.push_back(fmt::format("{}:{} {} {} {:+} in {}", now.shownPath(before->pathOf(cause.at.file)),
                                cause.at.line, kinds.at(static_cast<std::size_t>(cause.kind)),
                                now.shownPath(before->pathOf(cause.target)), cause.cost.codeBytes,
                                cause.units));
    sum += cause.cost.codeBytes;
  }
  CHECK(test::listed(found) == test::listed(expected));
  CHECK(growth.before.codeBytes == earlier.snapshot->costs().total().codeBytes);
  CHECK(growth.after.codeBytes == now.costs().total().codeBytes);
  CHECK(growth.after.codeBytes == growth.before.codeBytes + sum);
}

TEST_CASE("a comment is no growth") {
  checkGrowth("", {});
  checkGrowth("//- common.h\n// A comment\n#pragma once\n$bytes 100", {});
}

TEST_CASE("a new include counts in every unit that gains by it") {
  checkGrowth(R"(
    //- common.h
    #pragma once
    #include "big.h"
    $bytes 100
  )",
              {"common.h:2 added big.h +2000 in 2"});
}

TEST_CASE("new code is blamed on the first line that changed") {
  checkGrowth(R"(
    //- common.h
    #pragma once
    $bytes 100
    $bytes 5
  )",
              {"common.h:3 edited common.h +10 in 2"});
}

TEST_CASE("all that a new header brings in is blamed on the line that includes it") {
  checkGrowth(R"(
    //- a.cpp
    #include "new.h"
    #include "common.h"
    $bytes 10
    //- new.h
    #include "big.h"
    $bytes 3
  )",
              {"a.cpp:1 added new.h +1003 in 1"});
}

TEST_CASE("a second reading of an unguarded file is growth") {
  checkGrowth(R"(
    //- b.cpp
    #include "inner.def"
    #include "common.h"
    #include "old.h"
    $bytes 10
  )",
              {"b.cpp:1 added inner.def +30 in 1"});
}

TEST_CASE("a new unit is split into its includes and its own code") {
  checkGrowth(R"(
    //- c.cpp
    #include "big.h"
    $bytes 4
  )",
              {"c.cpp:1 added big.h +1000 in 1", "c.cpp:1 newUnit c.cpp +4 in 1"});
}

TEST_CASE("a removed include counts what it used to bring in") {
  const std::string removal = R"(
    //- b.cpp
    #include "common.h"
    $bytes 10
  )";
  for (const char* headers : {"", "//- old.h deleted\n//- inner.def deleted", "//- old.h\n$bytes 9"})
    checkGrowth(removal + headers, {"b.cpp:2 removed old.h -230 in 1"});
}

TEST_CASE("a macro that selects other code is a cause of its own") {
  checkGrowth(R"(
    //- a.cpp
    #define MORE
    #include "big.h"
  )",
              {"big.h:1 branches big.h +7 in 1"}, baseRevision + "//- a.cpp\n#include \"big.h\"\n");
}

}  // namespace
}  // namespace includelens
