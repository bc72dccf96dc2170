// Random projects, and the edgeless maps that Doxygen and Graphviz would write for them.
#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace includelens::test {

struct RandomProject {
  std::vector<std::vector<int>> includes;
  std::vector<std::vector<int>> includers;
  std::vector<bool> isLinked;  ///< The others appear as nameless boxes, yet may have includes.

  RandomProject(unsigned seed, int files, int backEdges) : includes(files), includers(files) {
    std::mt19937 random(seed);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (int file = 0; file < files; ++file) {
      isLinked.push_back(below(6) != 0);
      for (int count = file + 1 < files ? 1 + below(4) : 0; count > 0; --count)
        add(file, file + 1 + below(files - file - 1));
    }
    for (int count = 0; count < backEdges; ++count) {
      const int from = below(files);
      add(from, below(files));
    }
  }

  static std::string pathOf(int file) { return fmt::format("src/f{}.h", file); }
  bool hasEdge(int from, int to) const { return std::ranges::count(includes[from], to) != 0; }

private:
  void add(int from, int to) {
    if (from == to || hasEdge(from, to)) return;
    includes[from].push_back(to);
    includers[to].push_back(from);
  }
};

/// One graph, truncated, numbered and put in rows.
class GeneratedMap {
public:
  GeneratedMap(const std::vector<std::vector<int>>& next, int root, std::size_t maxNodes) : next_(next) {
    std::vector<int> admitted{root};
    nodes_[root];
    for (std::size_t at = 0; at < admitted.size(); ++at) {
      for (const int file : next[admitted[at]]) {
        if (admitted.size() < maxNodes && nodes_.try_emplace(file).second) admitted.push_back(file);
      }
    }
    walk(root);
    // As Graphviz does, reverse the edges that close a cycle, and let all point downwards.
    std::ranges::reverse(finished_);
    for (std::size_t at = 0; at < finished_.size(); ++at) nodes_[finished_[at]].order = at;
    for (const int file : finished_) {
      for (const int other : finished_) {
        if (nodes_[other].order >= nodes_[file].order) break;
        if (joins(other, file) || joins(file, other))
          nodes_[file].row = std::max(nodes_[file].row, nodes_[other].row + 1);
      }
    }
  }

  /// Without `withUnlinked`, as up to Doxygen 1.8.14.
  std::string text(const std::vector<bool>& isLinked, bool withUnlinked) const {
    std::vector<std::tuple<int, int, int>> areas;
    areas.reserve(nodes_.size());
    for (const auto& [file, node] : nodes_)
      areas.emplace_back(node.number == 1 ? 0 : node.lister, node.number, file);
    std::sort(areas.begin(), areas.end());
    std::string text =
        fmt::format("<map id=\"{0}\" name=\"{0}\">\n", RandomProject::pathOf(finished_.front()));
    for (const auto& [lister, number, file] : areas) {
      const std::string link =
          number > 1 && isLinked[file] ? fmt::format(" href=\"$f{}_8h.html\"", file) : "";
      if (link.empty() && !withUnlinked) continue;
      const int top = 5 + 75 * nodes_.at(file).row;
      text +=
          fmt::format("<area shape=\"rect\" id=\"node{}\"{} title=\" \" alt=\"\" coords=\"{},{},{},{}\"/>\n",
                      number, link, number * 100, top, number * 100 + 90, top + 27);
    }
    return text + "</map>\n";
  }

private:
  struct Node {
    int number = 0;
    int lister = 1 << 30;
    int row = 0;
    std::size_t order = 0;
  };

  bool joins(int from, int to) const {
    return std::find(next_[from].begin(), next_[from].end(), to) != next_[from].end();
  }

  void walk(int file) {
    const int number = nodes_[file].number = ++numbered_;
    for (const int other : next_[file]) {
      const auto node = nodes_.find(other);
      if (node == nodes_.end()) continue;
      node->second.lister = std::min(node->second.lister, number);
      if (node->second.number == 0) walk(other);
    }
    finished_.push_back(file);
  }

  const std::vector<std::vector<int>>& next_;
  std::map<int, Node> nodes_;
  std::vector<int> finished_;
  int numbered_ = 0;
};

/// By file name.
inline std::map<std::string, std::string> generateMaps(const RandomProject& project, std::size_t maxNodes,
                                                       bool withUnlinked) {
  std::map<std::string, std::string> maps;
  for (int file = 0; file < static_cast<int>(project.includes.size()); ++file) {
    for (const auto* next : {&project.includes, &project.includers}) {
      if (!project.isLinked[file] || (*next)[file].empty() || (*next)[file].size() >= maxNodes) continue;
      maps[fmt::format("f{}_8h{}__incl.map", file, next == &project.includes ? "" : "__dep")] =
          GeneratedMap(*next, file, maxNodes).text(project.isLinked, withUnlinked);
    }
  }
  return maps;
}

}  // namespace includelens::test
