// The texts of hovers, lenses and hints.
#include <algorithm>

#include "graph/advice/line_adviser.hpp"
#include "server/features/features.hpp"
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

const std::string layered = R"(
  //- main.cpp
  #include "layer.h" $first
  #include "big.h" $repeated
  #include "tiny.h"
  #ifdef _WIN32 $condition
  #include "win.h" $inactive
  #endif
  int main(); $code
  //- other.cpp -DEXTRA
  #include "layer.h"
  //- layer.h
  #pragma once
  #include "big.h" $shared
  #ifdef EXTRA
  #include "tiny.h"
  #endif
  $bytes 20000
  //- big.h
  #pragma once
  $bytes 50000
  //- tiny.h
  #pragma once
  $bytes 10
  //- win.h
  //- unbuilt.cpp unbuilt
  #include "layer.h" $unbuilt
)";

/// One file of a fixture, open in an editor.
struct OpenFile {
  OpenFile(const Fixture& fixture, const std::string& name, EditorSettings settings = {})
      : editor{.settings = std::move(settings),
               .root = fixture.snapshot->root(),
               .spelledRoot = fixture.snapshot->root()},
        document{.uri = "file://" + Fixture::path(name),
                 .path = Fixture::path(name),
                 .text = fixture.disk.texts().at(Fixture::path(name))},
        view{.snapshot = fixture.snapshot, .stale = false},
        figures(figuresOf(editor, document, view)) {}

  FeatureContext context() { return {editor, document, view, figures, adviser}; }

  Editor editor;
  Document document;
  View view;
  DocumentFigures figures;
  LineAdviser adviser;
};

/// The hover on the line that has this marker; empty if there is none.
std::string hoverOn(const Fixture& fixture, std::string_view name) {
  const auto marker = std::ranges::find(fixture.markers, name, &Marker::text);
  REQUIRE(marker != fixture.markers.end());
  const auto hover = hoverAt(OpenFile(fixture, marker->file).context(), {marker->line - 1, 10});
  return hover ? hover->text : "";
}

/// Each is "LINE: TITLE".
std::vector<std::string> lensesIn(OpenFile&& file) {
  std::vector<std::string> titles;
  for (const protocol::CodeLens& lens : codeLenses(file.context()))
    titles.push_back(std::to_string(lens.range.start.line + 1) + ": " + lens.command.title);
  return titles;
}

TEST_CASE("a hover gives cost, routes, includers and evidence") {
  const Fixture project(layered);
  const std::string first = hoverOn(project, "first");
  CHECK(first.starts_with("`layer.h` pulls in 2 files, 70.0 kB"));
  for (const char* phrase : {"saves 20.0 kB", "(14.3% of the build)", "`big.h` 50.0 kB and `layer.h` 20.0 kB",
                             "`other.cpp:1` and `unbuilt.cpp:1` (unbuilt)", "read by 2 ", "unit `main.cpp`"})
    CHECK(first == Holding{phrase});
  CHECK(hoverOn(project, "repeated") == Holding{"through `main.cpp:1` → `layer.h:2`"});
  CHECK(hoverOn(project, "shared") == Holding{"saves nothing"});
  CHECK(hoverOn(project, "shared") == Holding{"50.0 kB across 1 "});
  CHECK(hoverOn(project, "inactive") == Holding{"`win.h` is inactive here: `#ifdef _WIN32`"});
  CHECK(hoverOn(project, "unbuilt") == Holding{"unit reads this file"});
  CHECK(hoverOn(project, "condition").empty());
  CHECK(hoverOn(project, "code").empty());
  CHECK_FALSE(hoverAt(OpenFile(project, "main.cpp").context(), {98, 10}).has_value());
}

TEST_CASE("a hover follows comments and continued lines") {
  const Fixture project(R"(
    //- main.cpp
    /*
    #include "big.h" $commented
    */
    #include \
    "absent.h" $continued
    //- big.h
  )");
  CHECK(hoverOn(project, "commented").empty());
  CHECK(hoverOn(project, "continued") == Holding{"`absent.h` was not found"});
}

TEST_CASE("an import shows who provides it and what a change there rebuilds") {
  const Fixture project(R"(
    //- main.cpp
    import shapes; $provided
    import absent; $absent
    //- other.cpp
    //- shapes.cppm
    export module shapes;
    $bytes 30000
  )",
                        "-fmodules");
  for (const char* phrase : {"`shapes` is provided by `shapes.cppm`", "30.0 kB", "rebuilds 2 units (66.7%)"})
    CHECK(hoverOn(project, "provided") == Holding{phrase});
  CHECK(hoverOn(project, "absent") == Holding{"No unit of the compile database provides `absent`"});
  CHECK(listed(lensesIn({project, "main.cpp"})) == Holding{"1: from shapes.cppm, 30.0 kB built once"});
  CHECK(lensesIn({project, "shapes.cppm"}).at(0) ==
        Holding{"imported by 1 file · a change rebuilds 2 units"});
}

TEST_CASE("lenses skip trivial includes") {
  const Fixture project(layered);
  const std::vector<std::string> source = lensesIn({project, "main.cpp"});
  REQUIRE(source.size() == 4);
  CHECK(source[0] == Holding{"1: 70.0 kB of code · a change rebuilds 1 "});
  CHECK(source[1] == Holding{"1: pulls 2 files, 70.0 kB · no use found · saves 20.0 kB here"});
  CHECK(
      source[2] ==
      Holding{"2: pulls 1 file, 50.0 kB · no use found · saves nothing here: also included through layer.h"});
  CHECK(source[3] == Holding{"5: inactive: #ifdef _WIN32"});

  const std::vector<std::string> header = lensesIn({project, "layer.h"});
  REQUIRE(header.size() >= 3);
  CHECK(header[0] == Holding{"1: included by 3 files · a change rebuilds 2 units (100.0%)"});
  CHECK(header[1] == Holding{"main.cpp"});
  CHECK(header[2] == Holding{"saves 50.0 kB in 1 unit, nothing here: also included through main.cpp"});
}

const std::string usedInThreeWays = R"(
  //- include/user.h
  #pragma once
  #include "../needed.h" $needed
  #include "../pointed.h" $pointed
  #include "../unused.h" $unused
  #include "../kept.h"  // IWYU pragma: keep $kept
  Needed make(Pointed* from);
  //- main.cpp
  #include "include/user.h"
  //- needed.h
  struct Needed {};
  //- pointed.h
  struct Pointed {};
  //- unused.h
  struct Unused {};
  //- kept.h
  struct Kept {};
)";

TEST_CASE("a hover says what the file uses from the include, or what could be done") {
  const Fixture project(usedInThreeWays);
  CHECK(hoverOn(project, "needed") == Holding{"This file uses `Needed`"});
  CHECK(hoverOn(project, "needed") == Holding{"Doing without it would save 15 B"});
  CHECK(hoverOn(project, "pointed") == Holding{"A forward declaration could replace the line"});
  CHECK(hoverOn(project, "unused") == Holding{"No use found, judging by names"});
  CHECK(hoverOn(project, "unused") == Holding{"users of this public header may rely on it"});
  CHECK(hoverOn(project, "kept") == Holding{"an IWYU pragma keeps it"});
}

TEST_CASE("a hint offers a saving only for a line that may go") {
  const Fixture project(usedInThreeWays);
  const EditorSettings settings{.lineFigures = EditorSettings::LineFigures::inlayHints, .trivialBytes = 0};
  std::vector<std::string> labels;
  for (const auto& hint :
       inlayHints(OpenFile(project, "include/user.h", settings).context(), {{0, 0}, {9, 0}}))
    labels.push_back(hint.label);
  CHECK(listed(labels) == "15 B; ▲ declare? saves 16 B; ▲ unused? saves 15 B; 13 B");
}

TEST_CASE("hints take the place of lenses, within the range that is asked for") {
  const Fixture project(layered);
  CHECK(inlayHints(OpenFile(project, "main.cpp").context(), {{0, 0}, {99, 0}}).empty());
  const EditorSettings settings{
      .lineFigures = EditorSettings::LineFigures::inlayHints, .trivialBytes = 0, .fileLens = false};
  CHECK(lensesIn({project, "main.cpp", settings}).empty());
  const auto hints = inlayHints(OpenFile(project, "main.cpp", settings).context(), {{1, 0}, {2, 99}});
  REQUIRE(hints.size() == 2);
  CHECK(hints[0].label == "50.0 kB");
  CHECK(hints[1].label == "▲ unused? saves 10 B");
}

}  // namespace
}  // namespace includelens::test
