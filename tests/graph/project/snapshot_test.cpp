#include "graph/project/snapshot.hpp"

#include <algorithm>
#include <random>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/pull_counter.hpp"
#include "graph/analysis/reach/summary.hpp"
#include "graph/cost/build_costs.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using SnapshotPointer = std::shared_ptr<const Snapshot>;

SnapshotPointer loadWarm(const test::ScratchFolder& folder, ReplacedTexts replaced = {}) {
  auto snapshot = Snapshot::load({.root = folder.root()}, std::move(replaced), {});
  snapshot->warm({});
  return snapshot;
}

SnapshotPointer afterPolling(const SnapshotPointer& snapshot) {
  return snapshot->updated({.changedOnDisk = snapshot->findChangesOnDisk()}, {});
}

std::string everyAnswerOf(const Snapshot& snapshot) {
  std::string answers;
  for (const DirectEdge& edge : directEdges(snapshot)) {
    answers += fmt::format("{}:{} {} {}\n", edge.from, edge.line, edge.to, static_cast<int>(edge.origin));
  }
  for (const std::string_view file : knownFiles(snapshot)) {
    answers += fmt::format("{} <-", file);
    for (const Relative& relative : whoIncludes(snapshot, {std::string(file)}).files)
      answers += ' ' + relative.path;
    answers += '\n';
  }
  for (const Problem& problem : snapshot.problems()) answers += problem.path + problem.message + '\n';
  return snapshot.scan() ? answers + std::to_string(snapshot.costs().total().codeBytes) : answers;
}

/// Makes random edits to buffers and to the disk.
class RandomEditor {
public:
  RandomEditor(const test::ScratchFolder& folder, unsigned seed) : folder_(folder), random_(seed) {}

  InputChanges edit() {
    const std::string file =
        pick({"one.cpp", "two.cpp", "a.h", "inc/a.h", "inc/b.h", "inc/c.h", "old/d.h", "old/c.h"});
    const std::string path = folder_.path(file);
    switch (random_() % 8) {
      case 0:
        return {.replaced = {{path, std::make_shared<std::string>(text())}}};
      case 1:
        return {.restored = {path}};
      case 2:
        folder_.remove(file);
        return {.changedOnDisk = {path}};
      case 3:
        return {.changedOnDisk = {folder_.write(".gitignore", pick({"", "old/\n", "c.h\n"}))}};
      default:
        return {.changedOnDisk = {folder_.write(file, text())}};
    }
  }

private:
  std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
  std::string text() {
    std::string text = "#pragma once\nint x;\n";
    for (auto lines = random_() % 3; lines > 0; --lines)
      text += "#include \"" + pick({"a.h", "b.h", "c.h", "d.h"}) + "\"\n";
    return text;
  }

  const test::ScratchFolder& folder_;
  std::mt19937 random_;
};

TEST_CASE("after any edits a snapshot answers as a fresh one does") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const test::ScratchFolder folder({{"one.cpp", ""}, {"inc/keep.txt", ""}, {"old/keep.txt", ""}});
    if (seed < 2) folder.write("compile_commands.json", databaseFor(folder, {"one.cpp", "two.cpp"}));
    RandomEditor editor(folder, seed);
    SnapshotPointer snapshot = loadWarm(folder);
    for (int step = 0; step < 40; ++step) {
      CAPTURE(seed);
      CAPTURE(step);
      snapshot = snapshot->updated(editor.edit(), {});
      REQUIRE(everyAnswerOf(*snapshot) == everyAnswerOf(*loadWarm(folder, snapshot->replacedTexts())));
    }
  }
}

TEST_CASE("counting what includes pull in gives what listing it does") {
  std::size_t pulled = 0;
  for (unsigned seed = 0; seed < 4; ++seed) {
    const test::ScratchFolder folder({{"one.cpp", ""}, {"inc/keep.txt", ""}, {"old/keep.txt", ""}});
    if (seed > 0) folder.write("compile_commands.json", databaseFor(folder, {"one.cpp"}));
    RandomEditor editor(folder, seed);
    SnapshotPointer snapshot = loadWarm(folder);
    for (int step = 0; step < 60; ++step) {
      CAPTURE(seed);
      CAPTURE(step);
      snapshot = snapshot->updated(editor.edit(), {});
      PullCounter counter(*snapshot);
      for (const char* name : {"a.h", "b.h", "c.h", "d.h", "two.cpp"}) {
        const IncludeLine include{.line = 1, .name = name, .style = IncludeStyle::quoted};
        const IncludeSummary listed = summariseInclude(*snapshot, folder.path("old/new.cpp"), include);
        const PullCount counted = counter.count(folder.path("old/new.cpp"), include);
        REQUIRE(std::tuple(counted.target, counted.origin, counted.files, counted.complete) ==
                std::tuple(listed.target, listed.origin, listed.pulls.size(), listed.complete));
        pulled += counted.files;
      }
    }
  }
  CHECK(pulled > 0);
}

TEST_CASE("a comparison with the disk can keep to some folders") {
  const test::ScratchFolder folder({{"one.cpp", "#include \"a.h\"\n"}, {"inc/a.h", ""}, {"old/b.h", ""}});
  folder.write("compile_commands.json", databaseFor(folder, {"one.cpp"}));
  const SnapshotPointer snapshot = loadWarm(folder);
  const std::vector scanned{folder.write("inc/a.h", "int a;\n")};
  const std::vector unread{folder.write("old/b.h", "int b;\n"), folder.write("old/c.h", "")};
  const auto changesIn = [&](const char* name) {
    return snapshot->findChangesOnDisk([&](std::string_view path) { return path == folder.path(name); });
  };
  CHECK(changesIn("inc") == scanned);
  CHECK(changesIn("old") == unread);
}

TEST_CASE("a database may come, break, go and come back") {
  const test::ScratchFolder folder({{"one.cpp", ""}, {"two.cpp", ""}});
  SnapshotPointer snapshot = loadWarm(folder);
  CHECK(!snapshot->approximationNotice().empty());
  folder.write("build/compile_commands.json", databaseFor(folder, {"one.cpp"}));
  snapshot = afterPolling(snapshot);
  CHECK(snapshot->requireScan().unitCount() == 1);
  CHECK(std::ranges::count(snapshot->databaseInputs(), folder.path("build/compile_commands.json")) == 1);

  const auto checkLastGoodGraphIsKept = [&] {
    snapshot = afterPolling(snapshot);
    CHECK(snapshot->requireScan().unitCount() == 1);
    REQUIRE(snapshot->problems().size() == 1);
    CHECK(snapshot->problems().front().message.ends_with("the last good graph is kept"));
    CHECK(snapshot->findChangesOnDisk().empty());
  };
  folder.write("build/compile_commands.json", "[{");
  checkLastGoodGraphIsKept();
  folder.remove("build/compile_commands.json");
  checkLastGoodGraphIsKept();

  folder.write("build/compile_commands.json", databaseFor(folder, {"one.cpp", "two.cpp"}));
  snapshot = afterPolling(snapshot);
  CHECK(snapshot->requireScan().unitCount() == 2);
  CHECK(snapshot->problems().empty());
}

TEST_CASE("a changed project file is noticed") {
  const test::ScratchFolder folder({{"one.cpp", ""}, {"two.cpp", ""}});
  folder.write("elsewhere/compile_commands.json", databaseFor(folder, {"one.cpp"}));
  const SnapshotPointer before = loadWarm(folder);
  folder.write(".includelens.toml", "compileCommands = 'elsewhere'\n");
  CHECK(!before->scan());
  CHECK(afterPolling(before)->requireScan().unitCount() == 1);
}

TEST_CASE("files that are no sources leave a text index the very same snapshot") {
  const test::ScratchFolder folder({{"one.cpp", ""}, {"unbuilt.h", ""}});
  const SnapshotPointer snapshot = loadWarm(folder);
  CHECK(snapshot->updated({.changedOnDisk = {folder.write("one.o", ""), folder.write(".one.cpp.swp", "")}},
                          {}) == snapshot);
}

TEST_CASE("a preview scans only the units that are likely to read a file") {
  const test::ScratchFolder folder({{"one.cpp", ""}, {"two.cpp", "#include <a.h>\n"}, {"inc/a.h", ""}});
  folder.write("compile_commands.json", databaseFor(folder, {"one.cpp", "two.cpp"}));
  SnapshotPointer preview;
  Snapshot::load({.root = folder.root()}, {}, {}, [&](const Snapshot::Previewer& previewer) {
    preview = previewer({folder.path("two.cpp")}, {}, {});
  });
  CHECK(preview->isPreview());
  CHECK(preview->requireScan().unitCount() == 1);
  const Scan& scan = preview->requireScan();
  CHECK(scan.pathOf(scan.includesOf(scan.sourceOf(UnitIndex{0}), UnitIndex{0}).at(0).targets.at(0)) ==
        folder.path("inc/a.h"));
}

TEST_CASE("an include's summary names the other routes, from a scan or from text") {
  const test::ScratchFolder folder({{"one.cpp", "#include \"a.h\"\n#include \"b.h\"\n"},
                                    {"a.h", "#include \"b.h\"\n"},
                                    {"b.h", "#pragma once\n#include \"c.h\"\n"},
                                    {"c.h", ""}});
  const std::vector<Chain> others{
      {{folder.path("one.cpp"), 1}, {folder.path("a.h"), 1}, {folder.path("b.h")}}};
  const SnapshotPointer text = loadWarm(folder);
  const IncludeSummary summary = summariseInclude(*text, folder.path("one.cpp"), {.line = 2, .name = "b.h"});
  CHECK(summary.origin == Origin::text);
  CHECK(summary.pulls.size() == 1);
  CHECK(summary.otherRoutes == others);
  CHECK(summariseIncluders(*text, folder.path("b.h")).direct.size() == 2);

  folder.write("compile_commands.json", databaseFor(folder, {"one.cpp"}));
  const SnapshotPointer scanned = loadWarm(folder);
  const Scan& scan = scanned->requireScan();
  CHECK(includedBy(*scanned, {folder.path("b.h")}).files.size() == 1);
  CHECK(otherRoutesOf(scan, {scan.sourceOf(UnitIndex{0}), 2}, UnitIndex{0}) == others);
  const IncluderSummary includers = summariseIncluders(*scanned, folder.path("b.h"));
  CHECK(includers.origin == Origin::scan);
  CHECK(includers.direct.size() == 2);
}

TEST_CASE("with no root and no maps nothing is indexed") {
  const SnapshotPointer snapshot = Snapshot::load({}, {}, {});
  CHECK(knownFiles(*snapshot).empty());
  CHECK(snapshot->sourceTree().folders().empty());
  CHECK(snapshot->problems().empty());
}

}  // namespace
}  // namespace includelens
