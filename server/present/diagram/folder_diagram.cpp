#include <algorithm>
#include <set>

#include "graph/support/paths.hpp"
#include "server/present/diagram/file_graph.hpp"

namespace includelens {
namespace {

constexpr std::size_t readableFolders = 20;
constexpr std::string_view systemFolder = "(system)";

std::string_view firstComponents(std::string_view folder, std::size_t depth) {
  std::size_t end = 0;
  while (depth-- > 0 && end != folder.npos) end = folder.find('/', end + 1);
  return end == 0 || folder.empty() ? "." : folder.substr(0, end);
}

/// Splits the largest folders first, for as long as the result stays readable.
std::vector<std::string_view> readableGroups(const std::vector<std::string_view>& folders) {
  std::vector<std::string_view> groups(folders.size());
  std::ranges::transform(folders, groups.begin(),
                         [](std::string_view folder) { return firstComponents(folder, 1); });
  std::set<std::string_view> tried;
  for (;;) {
    std::map<std::string_view, std::size_t> sizes;
    for (const std::string_view group : groups) sizes[group] += tried.contains(group) ? 0 : 1;
    const auto largest = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
    if (largest == sizes.end() || largest->second * readableFolders <= folders.size() * 2) return groups;

    const std::string_view group = largest->first;
    tried.insert(group);
    std::vector<std::string_view> split = groups;
    for (std::size_t file = 0; file < split.size(); ++file) {
      if (split[file] == group && !folders[file].empty())
        split[file] = folders[file].substr(0, folders[file].find('/', group.size() + 1));
    }
    // Too many folders are still more useful than three or fewer.
    if (sizes.size() <= 3 || std::set(split.begin(), split.end()).size() <= readableFolders)
      groups = std::move(split);
  }
}

/// The folder that stands for each file, or nothing for one that is left out.
std::vector<std::string_view> groupsOf(const Diagram& files, std::string_view root,
                                       const DiagramLimits& limits) {
  std::vector<std::string_view> own;
  for (const DiagramNode& node : files.nodes) {
    if (!node.external) own.push_back(folderOf(displayPath(root, node.path)));
  }
  if (!limits.depth) own = readableGroups(own);

  std::vector<std::string_view> groups;
  auto next = own.begin();
  for (const DiagramNode& node : files.nodes) {
    if (!node.external) {
      groups.push_back(firstComponents(*next++, limits.depth.value_or(SIZE_MAX)));
    } else if (limits.system == SystemHeaders::show && isAbsolutePath(node.path)) {
      groups.push_back(folderOf(node.path));
    } else {
      groups.push_back(limits.system == SystemHeaders::hide ? "" : systemFolder);
    }
  }
  return groups;
}

Diagram collapse(const Diagram& files, const std::vector<std::string_view>& folderOfFile, std::size_t limit) {
  std::map<std::string_view, DiagramNode> folders;
  for (std::size_t file = 0; file < files.nodes.size(); ++file) {
    if (folderOfFile[file].empty()) continue;
    DiagramNode& folder = folders[folderOfFile[file]];
    folder.path = folderOfFile[file];
    folder.external = files.nodes[file].external;
    folder.focus |= files.nodes[file].focus;
    ++folder.folded;
    if (files.nodes[file].codeBytes)
      folder.codeBytes = folder.codeBytes.value_or(0) + *files.nodes[file].codeBytes;
  }

  Diagram diagram{.origin = files.origin, .unit = files.unit, .complete = files.complete};
  for (auto& [path, folder] : folders) diagram.nodes.push_back(std::move(folder));
  std::ranges::stable_sort(diagram.nodes, std::greater(),
                           [](const DiagramNode& node) { return std::pair(node.focus, node.folded); });
  diagram.nodes.resize(std::min(limit, diagram.nodes.size()));
  diagram.omitted = folders.size() - diagram.nodes.size();

  std::map<std::string_view, NodeIndex> placeOf;
  for (NodeIndex node = 0; node < diagram.nodes.size(); ++node) placeOf[diagram.nodes[node].path] = node;
  std::map<std::pair<NodeIndex, NodeIndex>, std::size_t> counts;
  for (const DiagramEdge& edge : files.edges) {
    const auto from = placeOf.find(folderOfFile[edge.from]);
    const auto to = placeOf.find(folderOfFile[edge.to]);
    if (from != placeOf.end() && to != placeOf.end() && from != to)
      counts[{from->second, to->second}] += edge.indirect ? 0 : 1;
  }
  for (const auto& [ends, count] : counts) {
    diagram.edges.push_back({.from = ends.first, .to = ends.second, .indirect = count == 0, .count = count});
  }
  return diagram;
}

}  // namespace

Diagram diagramOfFolders(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                         const DiagramLimits& limits, const TaskControl& control) {
  Diagram files = (file.empty() ? FileGraph::ofProject(snapshot, control)
                                : graphAround(snapshot, file, unit, Direction::includes, control))
                      .whole();
  if (!file.empty()) files.nodes[0].focus = true;
  return collapse(files, groupsOf(files, snapshot.root(), limits), limits.nodes);
}

}  // namespace includelens
