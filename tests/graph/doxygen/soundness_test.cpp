#include "tests/graph/doxygen/generated_maps.hpp"
#include "tests/graph/doxygen/loaded.hpp"

namespace includelens::test {
namespace {

TEST_CASE("no false edge is proved and no true edge disproved, whatever is cut or missing") {
  std::size_t provable = 0;
  std::size_t proved = 0;
  for (unsigned seed = 0; seed < 180; ++seed) {
    INFO(seed);
    const int files = 5 + static_cast<int>(seed % 17);
    const RandomProject project(seed, files, std::array{0, 1, 8}[seed % 3]);
    auto maps = generateMaps(project, std::array{6, 12, 50}[seed / 3 % 3], seed % 4 != 0);
    std::mt19937 random(seed);
    if (seed % 5 == 0) std::erase_if(maps, [&](const auto& /*map*/) { return random() % 2 == 0; });
    if (maps.empty()) continue;

    NamedEdges truth;
    for (int file = 0; file < files; ++file) {
      for (const int included : project.includes[file]) {
        if (project.isLinked[file] && project.isLinked[included])
          truth.emplace(RandomProject::pathOf(file), RandomProject::pathOf(included));
      }
    }
    const ScratchFolder folder(maps);
    const Loaded loaded(folder.root());
    CHECK(loaded.problems() == "");
    proved += loaded.checkAgainst(truth);
    provable += truth.size();
  }
  CHECK(proved * 100 > provable * 75);
}

TEST_CASE("a folder that contradicts itself falls back to single maps") {
  const RandomProject older(1, 20, 0);
  const RandomProject newer(2, 20, 0);
  auto maps = generateMaps(newer, 50, true);
  for (const auto& [name, text] : generateMaps(older, 50, true)) {
    if (name.ends_with("__dep__incl.map")) maps[name] = text;
  }
  const ScratchFolder folder(maps);
  const Loaded together(folder.root());
  CHECK(together->problems.size() == 1);
  CHECK(together.problems().find("contradict") != std::string::npos);

  std::vector<std::string> eachAlone;
  eachAlone.reserve(maps.size());
  for (const auto& [name, text] : maps) eachAlone.push_back(folder.path(name));
  const Loaded apart(eachAlone);
  CHECK(apart.problems() == "");
  CHECK(apart.edges().size() > 20);
  CHECK(describeEdges(together.edges()) == describeEdges(apart.edges()));
}

}  // namespace
}  // namespace includelens::test
