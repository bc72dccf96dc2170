// What the adviser proposes before any compiler is asked.
#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/advice/adviser.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/patch/patch.hpp"
#include "tests/support/fixture.hpp"

namespace includelens {
namespace {

/// Enough declarations to make a header worth removing.
const std::string bulk = [] {
  std::string text;
  for (int number = 0; number < 40; ++number) text += fmt::format("int bulk{}(int, int, int);\n", number);
  return text;
}();

// Each of these is the start of a file, to which a case may add lines.
const std::string bigHeader = R"(
  //- big.h
  #pragma once
  namespace app {
  struct Big { int weight() const; };
  }
)" + bulk;
const std::string holder = R"(
  //- holder.h
  #pragma once
  #include "big.h"
  int hold();
)";
std::string holderUser(const std::string& name) {
  return "\n//- " + name + "\n#include \"holder.h\"\nint (*held)() = hold;\n";
}

/// Nothing here needs big.h.
const std::string base = bigHeader + holder + holderUser("a.cpp") + holderUser("b.cpp");
const std::string leanHolder = R"(
  //- holder.h
  #pragma once
  int hold();
)";
const std::string repairedUser = R"(
  //- b.cpp
  #include "big.h"
  #include "holder.h"
  int (*held)() = hold;
)";

/// There must be one piece of advice. It must change just the files in `changed`, to the texts given there,
/// and save what it says.
void checkAdvice(const std::string& before, AdviceKind kind, const std::string& changed,
                 std::string_view flags = {}) {
  const test::Fixture fixture(before, flags);
  const test::Fixture expected(before + '\n' + changed, flags);
  const AdviceReport report = advise(*fixture.snapshot, {}, {});
  REQUIRE(report.advice.size() == 1);
  const Advice& piece = report.advice[0];
  CHECK(piece.kind == kind);
  CHECK_FALSE(piece.verified.has_value());
  for (const auto& file : fixture.disk.texts()) {
    INFO(file.first);
    std::vector<LineEdit> edits = piece.edits;
    std::erase_if(edits, [&](const LineEdit& edit) { return edit.file != file.first; });
    CHECK(withEdits(*file.second, edits) == *expected.disk.texts().at(file.first));
  }
  CHECK(piece.saves.codeBytes ==
        fixture.snapshot->costs().total().codeBytes - expected.snapshot->costs().total().codeBytes);
}

bool hasAdvice(const std::string& text, std::string_view flags = {}) {
  return !advise(*test::Fixture(text, flags).snapshot, {}, {}).advice.empty();
}

TEST_CASE("an unused include is removed") { checkAdvice(base, AdviceKind::remove, leanHolder); }

TEST_CASE("an include moves to the file that needs it") {
  for (const char* use : {"app::Big big;", "#ifdef FEATURE\nint on;\n#endif"}) {
    CAPTURE(use);
    checkAdvice(base + bigHeader + "#define FEATURE 1" + holderUser("b.cpp") + use, AdviceKind::move,
                leanHolder + repairedUser + use);
  }
}

TEST_CASE("a class that is only pointed to is declared") {
  checkAdvice(base + holder + "const app::Big& find(app::Big* near);", AdviceKind::forwardDeclare, R"(
    //- holder.h
    #pragma once
    namespace app { struct Big; }
    int hold();
    const app::Big& find(app::Big* near);
  )");
}

TEST_CASE("an include is narrowed to the header that is needed") {
  checkAdvice(base + holder + "Small tiny();" + bigHeader + R"(
    #include "small.h"
    Small small();
    //- small.h
    #pragma once
    struct Small {};
  )",
              AdviceKind::narrow, R"(
    //- holder.h
    #pragma once
    #include "small.h"
    int hold();
    Small tiny();
  )");
}

TEST_CASE("an include that matters stays") {
  CHECK_FALSE(hasAdvice(base + holder + "struct Holder { app::Big big; };"));
  CHECK_FALSE(hasAdvice(base + holder + "inline int weigh(app::Big* big) { return big->weight(); }"));
  CHECK_FALSE(hasAdvice(base + holder + "inline void drop(app::Big* big) { delete big; }"));
  CHECK_FALSE(
      hasAdvice(base + bigHeader + "template <class T> struct Box {};" + holder + "Box<int>* box();"));
  CHECK_FALSE(hasAdvice(base + holder + "#define BULK bulk1(1, 2, 3)"));
  CHECK_FALSE(hasAdvice(base + holder + "#ifdef OTHER\napp::Big other();\n#endif"));
  CHECK_FALSE(hasAdvice(base + bigHeader + "static int registered = bulk0(1, 2, 3);"));
}

TEST_CASE("an exported include stays") {
  CHECK_FALSE(hasAdvice(base + R"(
    //- holder.h
    #pragma once
    #include "big.h"  // IWYU pragma: export
    int hold();
  )"));
}

TEST_CASE("a header without a guard is not moved") {
  CHECK_FALSE(hasAdvice(base + "//- big.h\n" + bulk + holderUser("a.cpp") + "int a = bulk1(1, 2, 3);"));
}

TEST_CASE("an include that adds an overload stays") {
  CHECK_FALSE(hasAdvice(base + bigHeader + "int pick(int);" + holder + R"(
    #include "pick.h"
    inline int one() { return pick(1); }
    //- pick.h
    #pragma once
    int pick(long);
  )"));
}

TEST_CASE("an include that another configuration needs stays") {
  const std::string conditional = "#ifdef ORDER_IS_BIG\nextern int big;\n#endif\n";
  // Both sources include the header. Only a.cpp has `code`, so only b.cpp may lose its include.
  const auto check = [&](const std::string& header, const std::string& text, const std::string& code) {
    INFO(text);
    checkAdvice(fmt::format(R"(
      //- {0}
      #pragma once
      {1}
      {2}
      //- later.h
      #pragma once
      {3}
      struct Later {{}};
      //- a.cpp
      #include "{0}"
      {4}
      //- b.cpp
      #include "{0}"
      int b;
    )",
                            header, text, bulk, conditional, code),
                AdviceKind::remove, "//- b.cpp\nint b;");
  };
  check("options.h", "/* #undef ORDER_IS_BIG */", conditional);
  check("config.h", "", conditional);
  check("order.h", "#ifdef __s390__\n#define ORDER_IS_BIG\n#endif", conditional);
  check("options.h", "// #define ORDER_IS_BIG", "#include \"later.h\"\nLater l;");
  check("port.h", "#ifdef _WIN32\n#include <windows.h>\n#endif", "#ifdef _WIN32\nHANDLE handle;\n#endif");
}

TEST_CASE("conditional code whose names are all known keeps nothing more") {
  const std::string rest = R"(#include <cstddef>
    #ifdef _WIN32
    std::size_t size;
    #endif
  )";
  checkAdvice(R"(
    //- /system/cstddef
    #pragma once
    namespace std { typedef unsigned long size_t; }
    //- port.h
    #pragma once
    #ifdef _WIN32
    #include <windows.h>
    #endif
  )" + bulk + "//- a.cpp\n#include \"port.h\"\n" +
                  rest,
              AdviceKind::remove, "//- a.cpp\n" + rest);
}

TEST_CASE("a repair does not reach behind a condition") {
  checkAdvice(base + holderUser("b.cpp") + R"(app::Big big;
    //- holder.h
    #pragma once
    #include "port.h"
    int hold();
    //- port.h
    #pragma once
    #ifdef __linux__
    #include "big.h"
    #else
    #include "other.h"
    #endif
  )",
              AdviceKind::move, leanHolder + R"(
    //- b.cpp
    #include "holder.h"
    #include "port.h"
    int (*held)() = hold;
    app::Big big;
  )",
              "-D__linux__");
}

TEST_CASE("a conditional include does not stand in for a lost one") {
  const std::string rest = R"(#ifdef __linux__
    #include "linux.h"
    #endif
    app::Big big;
  )";
  checkAdvice(base + holderUser("b.cpp") + rest + R"(
    //- linux.h
    #pragma once
    #include "big.h"
    struct Linux : app::Big {};
  )",
              AdviceKind::move, leanHolder + repairedUser + rest, "-D__linux__");
}

TEST_CASE("an unbuilt file is repaired, or else holds the advice back") {
  const std::string text = base + holderUser("b.cpp unbuilt") + "app::Big big;";
  checkAdvice(text, AdviceKind::move, leanHolder + R"(
    //- b.cpp unbuilt
    #include "big.h"
    #include "holder.h"
    int (*held)() = hold;
    app::Big big;
  )");

  // A patch cannot edit a file in UTF-16.
  test::Fixture fixture(text);
  const std::string path = test::Fixture::path("b.cpp");
  std::string wide = "\xFF\xFE";
  for (const char letter : *fixture.disk.texts().at(path)) wide += {letter, '\0'};
  fixture.disk.write(path, wide);
  CHECK(advise(*fixture.snapshot->updated({.changedOnDisk = {path}}, {}), {}, {}).advice.empty());
}

TEST_CASE("a limit keeps the advice that saves most") {
  const test::Fixture fixture(base + "//- c.cpp\n#include \"big.h\"");
  CHECK(advise(*fixture.snapshot, {}, {}).advice.size() == 2);
  const AdviceReport best = advise(*fixture.snapshot, {.limit = 1}, {});
  CHECK(best.advice.size() == 1);
  CHECK(best.edits == std::vector<LineEdit>{{"/project/holder.h", 2, 1}});
}

TEST_CASE("an external header that many units read is proposed for precompiling") {
  std::string text = "//- own.h\n#pragma once\nint own();\n//- library/lib.h\n#pragma once\n" + bulk;
  for (const char* source : {"a.cpp", "b.cpp", "c.cpp"})
    text +=
        fmt::format("//- {}\n#include \"own.h\"\n#include <lib.h>\nint x = bulk1(own(), 2, 3);\n", source);
  const test::Fixture fixture(text, "-isystem library");
  const AdviceReport report = advise(*fixture.snapshot, {.namesHeaders = true}, {});
  REQUIRE(report.precompile.size() == 1);
  CHECK(report.precompile[0].spelling == "<lib.h>");
  // Three units stop parsing it. Under GCC, building it costs two parsings, and each loading 15% of one.
  const std::int64_t bytes = std::ranges::count_if(bulk, [](char letter) { return letter > ' '; });
  CHECK(report.precompile[0].saves.codeBytes == bytes * (300 - 200 - 3 * 15) / 100);
}

}  // namespace
}  // namespace includelens
