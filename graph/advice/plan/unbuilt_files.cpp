#include "graph/advice/plan/unbuilt_files.hpp"

#include <map>

#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens::advice {

std::vector<UnbuiltFile> unbuiltFilesAround(const Snapshot& snapshot, std::span<const FileId> files,
                                            const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  const UnbuiltFileGraph& graph = snapshot.unbuiltGraph(control);
  // Each file looks up system headers with a unit of the scanned file through which it was found.
  std::map<std::string_view, UnitIndex> found;
  std::vector<std::string_view> order;
  const auto follow = [&](std::string_view path, UnitIndex unit, Direction direction) {
    for (const Neighbour& edge : graph.neighbours(path, direction)) {
      if (graph.hasText(edge.path) && found.try_emplace(edge.path, unit).second) order.push_back(edge.path);
    }
  };
  for (const FileId file : files) follow(scan.pathOf(file), scan.readersOf(file)[0], Direction::includers);
  for (const Direction direction : {Direction::includers, Direction::includes}) {
    for (std::size_t next = 0; next < order.size();) {
      const std::string_view path = order[next++];
      follow(path, found[path], direction);
    }
  }

  std::map<UnitIndex, Scan::Resolver> resolvers;
  std::vector<UnbuiltFile> unbuilt;
  for (const auto& [path, unit] : found) {
    control.throwIfCancelled();
    UnbuiltFile& file = unbuilt.emplace_back(UnbuiltFile{std::string(path)});
    for (const Neighbour& edge : graph.neighbours(path, Direction::includes)) {
      std::string target(edge.path);
      if (graph.isSpelling(target)) {
        Scan::Resolver& resolver = resolvers[unit];
        if (!resolver) resolver = scan.resolverFor(unit);
        target = resolver(target, IncludeStyle::angled, file.path).value_or("");
      }
      if (scan.find(target) || found.contains(target))
        file.includes.push_back({std::move(target), edge.line});
    }
  }
  return unbuilt;
}

}  // namespace includelens::advice
