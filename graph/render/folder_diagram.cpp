#include <algorithm>
#include <set>

#include "graph/paths.hpp"
#include "graph/render/file_graph.hpp"

namespace includelens {
namespace {

constexpr std::size_t readableFolders = 30;
constexpr std::string_view systemFolder = "(system)";

std::string_view firstComponents(std::string_view folder, std::size_t depth) {
  std::size_t end = 0;
  while (depth-- > 0 && end != folder.npos) end = folder.find('/', end + 1);
  return end == 0 || folder.empty() ? "." : folder.substr(0, end);
}

/// The folder of each file, or nothing for one that is left out.
std::vector<std::string_view> foldersOf(const Diagram& files, std::string_view root, SystemHeaders system,
                                        std::size_t depth) {
  std::vector<std::string_view> folders;
  for (const DiagramNode& node : files.nodes) {
    if (!node.external) {
      folders.push_back(firstComponents(folderOf(displayPath(root, node.path)), depth));
    } else if (system == SystemHeaders::show && isAbsolutePath(node.path)) {
      folders.push_back(folderOf(node.path));
    } else {
      folders.push_back(system == SystemHeaders::hide ? "" : systemFolder);
    }
  }
  return folders;
}

std::size_t readableDepth(const Diagram& files, std::string_view root) {
  constexpr std::size_t deepest = 32;
  std::size_t depth = 1;
  for (std::size_t before = 0; depth <= deepest; ++depth) {
    const auto folders = foldersOf(files, root, SystemHeaders::hide, depth);
    std::set<std::string_view> distinct(folders.begin(), folders.end());
    distinct.erase("");
    // Too many are still better than next to none.
    if (distinct.size() > readableFolders && before > 3) break;
    before = distinct.size();
  }
  return depth - 1;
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
                                : graphAround(snapshot, file, unit, Heading::toIncludes, control))
                      .whole();
  if (!file.empty()) files.nodes[0].focus = true;
  const std::size_t depth = limits.depth ? *limits.depth : readableDepth(files, snapshot.root());
  return collapse(files, foldersOf(files, snapshot.root(), limits.system, depth), limits.nodes);
}

}  // namespace includelens
