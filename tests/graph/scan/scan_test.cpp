#include "graph/scan/scan.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/cost/build_costs.hpp"
#include "graph/cost/include_costs.hpp"
#include "graph/support/paths.hpp"
#include "tests/support/invented_toolchain.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using ScanPointer = std::shared_ptr<const Scan>;
const std::vector<std::string> scanTestSources{"a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"};

ScanPointer scanOf(const test::ScratchFolder& folder, const std::vector<std::string>& sources,
                   ReplacedTexts replaced = {}, Scan::Shortcuts shortcuts = Scan::Shortcuts::all) {
  return Scan::run(realFileSystem(), test::inventedDatabase(folder.root(), sources, {"first", "second"}),
                   test::inventedSetups(), std::move(replaced), {.jobs = 2}, shortcuts);
}

InputChanges typed(const test::ScratchFolder& folder, std::string_view file, std::string text) {
  return {.replaced = {{folder.path(file), std::make_shared<std::string>(std::move(text))}}};
}

/// All that a user can see of a scan, without ids.
std::string describe(const BuildCosts& costs) {
  const Scan& scan = costs.scan();
  std::string text = fmt::format("total {} {}\n", costs.total().codeBytes, costs.total().diskBytes);
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    text += fmt::format("unit {} exact {}:", fmt::underlying(unit), scan.isExact(unit));
    for (const FileId file : scan.filesOf(unit)) text += ' ' + scan.pathOf(file);
    text += '\n';
  }
  REQUIRE(std::ranges::is_sorted(scan.edges()));
  for (const FileId file : scan.files()) {
    text += fmt::format("{} in {}, source {}\n", scan.pathOf(file), scan.readersOf(file).size(),
                        scan.isSource(file));
    std::multiset<std::string> edges;
    for (const ScannedEdge& edge : std::ranges::equal_range(scan.edges(), file, {}, &ScannedEdge::from))
      edges.insert(fmt::format("  {} {}\n", edge.line, scan.pathOf(edge.to)));
    for (const std::string& edge : edges) text += edge;
  }
  for (const auto& [at, target, saves] : costs.mostExpensiveLines()) {
    text += fmt::format("{}:{} {} saves {} {} {}\n", scan.pathOf(at.file), at.line, scan.pathOf(target),
                        saves.units, saves.codeBytes, saves.diskBytes);
  }
  for (const auto& [file, units, saves] : costs.mostExpensiveHeaders()) {
    text += fmt::format("{} saves {}\n", scan.pathOf(file), saves.codeBytes);
  }
  for (const auto& [path, line, message] : scan.problems())
    text += fmt::format("{}:{} {}\n", path, line, message);
  return text;
}

class RandomTree {
public:
  explicit RandomTree(unsigned seed) : random_(seed) {
    for (const std::string& source : scanTestSources) folder.write(source, text(0));
    for (int index = 1; index < headers; ++index)
      folder.write(fmt::format("second/h{}.h", index), text(index));
  }

  /// Changes the disk or a buffer, and says so as a watcher or an editor would.
  InputChanges change() {
    const int index = below(headers);
    const char* const folders[] = {"first", "second", "."};
    const std::string file = normalPath(index == 0 ? scanTestSources[random_() % scanTestSources.size()]
                                                   : fmt::format("{}/h{}.h", folders[below(3)], index));
    const std::string path = folder.path(file);
    switch (below(8)) {
      case 0:
        folder.remove(file);
        return {.changedOnDisk = {path}};
      case 1:
        folder.remove("first");
        return {.changedOnDisk = {folder.path("first")}};
      case 2:
        return typed(folder, file, text(index));
      case 3:
        return {.restored = {path}};
      case 4:
        return {.replaced = {{path, nullptr}}};
      case 5:
        if (!platform::hasSymbolicLinks || index == 0 || index + 1 == headers || file.starts_with("second"))
          return {};
        folder.remove(file);
        folder.link(file, folder.path(fmt::format("second/h{}.h", index + 1)));
        return {.changedOnDisk = {path}};
      default:
        folder.remove(file);
        folder.write(file, text(index));
        return {.changedOnDisk = {path}};
    }
  }

  std::string sourceText() { return text(-1) + text(-1); }

  test::ScratchFolder folder;

private:
  static constexpr int headers = 7;
  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }

  std::string statement(int index) {
    const int later = index + 1 + below(headers - index);  // The last is never there.
    switch (below(12)) {
      case 5:
        return fmt::format("#ifndef M{0}\n#define M{0} 2\nint byDefault;\n#endif\n", below(3));
      case 6:
        return fmt::format(
            "#ifdef M{}\n#undef M{}\n#elif M{} == 1\nint one;\n#else\n#define M{} M{}\n#endif\n", below(3),
            below(3), below(3), below(3), below(3));
      case 7:
        return fmt::format("#if M{} == 2\nint two;\n#elif __INCLUDE_LEVEL__ > 2\n#undef M{}\n#endif\n",
                           below(3), below(3));
      case 0:
        return fmt::format("#undef M{0}\n#define M{0} {1}\n", below(3), below(3));
      case 1:
        return fmt::format("#if M{} + M{} > 1\nint a;\n#include <h{}.h>\n#else\nlong b;\n#endif\n", below(3),
                           below(3), later);
      case 2:
        return fmt::format("#if __has_include(\"h{}.h\") && __LINE__ % 2\nint probed;\n#endif\n", later);
      case 3:
        return fmt::format("#undef NAME\n#define NAME <h{}.h>\n#include NAME\n", later);
      case 4:
        return fmt::format("int {};\n", std::string(1 + random_() % 9, 'x'));
      default:
        return fmt::format("#include \"h{}.h\"\n", later);
    }
  }

  std::string text(int index) {
    std::string body = fmt::format("int f{};\n", random_());  // No two are twins to `#pragma once`.
    for (int count = below(5); count > 0; --count) body += statement(index);
    if (below(3) == 0) return "#pragma once\n" + body;
    return below(3) == 0 ? body : fmt::format("#ifndef G{0}\n#define G{0}\n{1}#endif\n", random_(), body);
  }

  std::mt19937 random_;
};

}  // namespace

TEST_CASE("after any changes, an updated scan and its costs equal fresh ones") {
  for (unsigned seed = 0; seed < 25; ++seed) {
    RandomTree tree(seed);
    ScanPointer scan = scanOf(tree.folder, scanTestSources);
    auto costs = std::make_unique<BuildCosts>(scan, Ownership{tree.folder.root()}, nullptr, TaskControl{});
    for (int step = 0; step < 30; ++step) {
      CAPTURE(seed);
      CAPTURE(step);
      InputChanges changes = tree.change();
      if (seed % 2 == 1) changes.changedOnDisk = scan->findChangesOnDisk();
      scan = scan->updated(changes, {});
      costs = std::make_unique<BuildCosts>(scan, Ownership{tree.folder.root()}, costs.get(), TaskControl{});
      const ScanPointer fresh = scanOf(tree.folder, scanTestSources, scan->replacedTexts());
      REQUIRE(describe(*costs) == describe(BuildCosts(fresh, Ownership{tree.folder.root()}, nullptr, {})));
    }
  }
}

TEST_CASE("costs that share the sums of a large build equal fresh ones") {
  std::string wide;
  const test::ScratchFolder folder({{"a.cpp", "#include \"wide.h\"\n"},
                                    {"b.cpp", "#include \"leaf.h\"\n"},
                                    {"c.cpp", ""},
                                    {"d.cpp", ""},
                                    {"e.cpp", ""},
                                    {"leaf.h", "int leaf();\n"}});
  for (int line = 0; line < 2100; ++line) wide += "#include \"leaf.h\"\n";
  folder.write("wide.h", wide);
  ScanPointer scan = scanOf(folder, scanTestSources);
  auto costs = std::make_unique<BuildCosts>(scan, Ownership{folder.root()}, nullptr, TaskControl{});
  for (const auto& [file, text] :
       {std::pair("b.cpp", ""), {"c.cpp", "#include \"wide.h\"\n"}, {"a.cpp", ""}}) {
    scan = scan->updated(typed(folder, file, text), {});
    costs = std::make_unique<BuildCosts>(scan, Ownership{folder.root()}, costs.get(), TaskControl{});
    REQUIRE(describe(*costs) == describe(BuildCosts(scan, Ownership{folder.root()}, nullptr, {})));
  }
}

TEST_CASE("guard skipping, remembered conditions and cached look-ups change no answer") {
  for (unsigned seed = 100; seed < 250; ++seed) {
    CAPTURE(seed);
    RandomTree tree(seed);
    for (int step = 0; step < 6; ++step) tree.change();
    const auto described = [&](Scan::Shortcuts shortcuts) {
      return describe(BuildCosts(scanOf(tree.folder, scanTestSources, {}, shortcuts),
                                 Ownership{tree.folder.root()}, nullptr, {}));
    };
    REQUIRE(described(Scan::Shortcuts::all) == described(Scan::Shortcuts::none));
  }
}

// A stretch is recorded at its second run, so it takes many units to replay it under different macros.
TEST_CASE("replayed stretches change no unit's graph") {
  for (unsigned seed = 300; seed < 400; ++seed) {
    CAPTURE(seed);
    RandomTree tree(seed);
    std::vector<std::string> sources;
    while (sources.size() < 30)
      tree.folder.write(sources.emplace_back(fmt::format("u{}.cpp", sources.size())), tree.sourceText());
    const auto described = [&](Scan::Shortcuts shortcuts) {
      const ScanPointer scan = scanOf(tree.folder, sources, {}, shortcuts);
      std::vector<std::string> branches;
      for (const UnitIndex unit : scan->units()) {
        for (const FileId file : scan->filesOf(unit))
          branches.push_back(
              fmt::format("{} {}", scan->pathOf(file), fmt::join(scan->takenBranches(file, unit), ",")));
      }
      return std::pair(branches, describe(BuildCosts(scan, Ownership{tree.folder.root()}, nullptr, {})));
    };
    REQUIRE((described(Scan::Shortcuts::all) == described(Scan::Shortcuts::none)));
  }
}

TEST_CASE("a change rescans only the units that it can affect") {
  const test::ScratchFolder folder({{"a.cpp", "#include <x.h>\n"},
                                    {"b.cpp", "#include <y.h>\n"},
                                    {"second/x.h", "#ifndef X\n#define X\n#include <z.h>\n#endif\n"},
                                    {"second/y.h", ""},
                                    {"first/z.h", ""}});
  const ScanPointer scan = scanOf(folder, {"a.cpp", "b.cpp"});
  const auto rescansAfterTyping = [&](std::string text) {
    return scan->updated(typed(folder, "second/x.h", std::move(text)), {})->rescannedUnits();
  };
  CHECK(rescansAfterTyping("\n#ifndef X\n#define X\nint a; // new\n#include <z.h>\n#endif\n") == 0);
  CHECK(rescansAfterTyping("#ifndef X\n#define X\n#include <z.h>\n#endif\nint outsideTheGuard;\n") == 1);
  CHECK(rescansAfterTyping("#ifndef X\n#define X\n#endif\n") == 1);
  CHECK(scan->updated({.changedOnDisk = {folder.write("first/y.h", "")}}, {})->rescannedUnits() == 1);
}

TEST_CASE("a file that nothing seeks is no news, and is found once something does") {
  const test::ScratchFolder folder({{"a.cpp", "#include <x.h>\n"}, {"first/x.h", ""}});
  const ScanPointer scan = scanOf(folder, {"a.cpp"});
  CHECK((scan->updated({.changedOnDisk = {folder.write("first/new.h", "")}}, {}) == scan));
  CHECK(scan->updated(typed(folder, "a.cpp", "#include <new.h>\n"), {})->isExact(UnitIndex{0}));
}

TEST_CASE("a second reading of an imperfectly guarded header keeps it from being saved") {
  const test::ScratchFolder folder({{"a.cpp", "#include \"g.h\"\n#include \"g.h\"\n"},
                                    {"g.h",
                                     "#if !defined(ITERATING)\n#ifndef G\n#define G\n#include \"big.h\"\n"
                                     "#endif\n#else\nint step;\n#endif\n"},
                                    {"big.h", "int big;\n"}});
  const ScanPointer scan = scanOf(folder, {"a.cpp"});
  const std::vector<IncludeCost> costs = includeCostsOf(*scan, scan->sourceOf(UnitIndex{0}), UnitIndex{0});
  CHECK(costs.at(0).savesHere.codeBytes == 0);
  CHECK(costs.at(1).pulls.codeBytes == 7);
}

TEST_CASE("an inactive include names the outermost condition that turned it off") {
  const test::ScratchFolder folder(std::map<std::string, std::string>{
      {"a.cpp", "#ifdef OFF\n#if 1\n#include <a>\n#endif\n#elif 2 > 1\n#else\n#include <b>\n#endif\n"}});
  const ScanPointer scan = scanOf(folder, {"a.cpp"});
  const std::vector<IncludeSite> sites = scan->includesOf(scan->sourceOf(UnitIndex{0}), UnitIndex{0});
  CHECK(fmt::format("{} {}", sites.at(0).conditionLine, sites.at(0).condition) == "1 #ifdef OFF");
  CHECK(fmt::format("{} {}", sites.at(1).conditionLine, sites.at(1).condition) ==
        "5 #else after #elif 2 > 1");
}

}  // namespace includelens
