// Loaded maps, asked about by path.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "graph/doxygen/load_maps.hpp"
#include "graph/support/paths.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens::test {

using NamedEdges = std::set<std::pair<std::string, std::string>>;

inline std::string describeEdges(const NamedEdges& edges) {
  std::string text;
  for (const auto& [from, to] : edges)
    text.append(text.empty() ? "" : " ").append(from).append(">").append(to);
  return text;
}

struct Loaded {
  std::shared_ptr<const doxygen::LoadedMaps> maps;

  explicit Loaded(const std::vector<std::string>& arguments)
      : maps(doxygen::loadMaps(realFileSystem(), arguments, {.jobs = 1})) {}
  explicit Loaded(const std::string& argument) : Loaded(std::vector{argument}) {}
  const doxygen::LoadedMaps* operator->() const { return maps.get(); }

  std::vector<doxygen::MapFileId> matching(std::string_view suffix) const {
    std::vector<doxygen::MapFileId> ids;
    for (doxygen::MapFileId id{}; id < maps->files.size(); ++id) {
      if (hasPathSuffix(maps->files[id].path, suffix)) ids.push_back(id);
    }
    return ids;
  }
  doxygen::MapFileId id(const std::string& suffix) const {
    const auto ids = matching(suffix);
    REQUIRE_MESSAGE(ids.size() == 1, suffix);
    return ids[0];
  }
  const doxygen::MappedFile& file(const std::string& suffix) const { return maps->files[id(suffix)]; }
  std::string direct(const std::string& from, const std::string& to) const {
    const auto answer = maps->includesDirectly(id(from), id(to));
    return !answer ? "unknown" : *answer ? "yes" : "no";
  }

  /// Between project files.
  NamedEdges edges() const {
    NamedEdges edges;
    for (const doxygen::MappedFile& file : maps->files) {
      for (const doxygen::MapFileId included : file.includes.direct) {
        if (!file.unresolved && !maps->files[included].unresolved)
          edges.emplace(file.path, maps->files[included].path);
      }
    }
    return edges;
  }

  std::string problems() const {
    std::string text;
    for (const Problem& problem : maps->problems)
      text.append(baseNameOf(problem.path)).append(" ").append(problem.message).append("\n");
    return text;
  }

  /// Checks that no false edge is proved and no true one disproved. Returns how many are proved.
  std::size_t checkAgainst(const NamedEdges& truth) const {
    const NamedEdges proved = edges();
    NamedEdges wrong = proved;
    std::erase_if(wrong, [&](const auto& edge) {
      return std::ranges::any_of(truth, [&](const auto& real) {
        return hasPathSuffix(real.first, edge.first) && hasPathSuffix(real.second, edge.second);
      });
    });
    for (const auto& [from, to] : truth) {
      const auto includer = matching(from);
      const auto included = matching(to);
      if (includer.size() == 1 && included.size() == 1 &&
          maps->includesDirectly(includer[0], included[0]) == false) {
        wrong.emplace("disproved:" + from, to);
      }
    }
    CHECK(describeEdges(wrong) == "");
    return proved.size();
  }
};

}  // namespace includelens::test
