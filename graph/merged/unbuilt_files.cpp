#include "graph/merged/unbuilt_files.hpp"

#include <map>
#include <set>

#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {

std::vector<InactiveInclude> inactiveIncludesOf(const Snapshot& snapshot,
                                                std::span<const UnitIndex> searchesLike,
                                                const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  const UnbuiltFileGraph& graph = snapshot.unbuiltGraph(control);
  std::set<FileLine> active;
  for (const ScannedEdge& edge : scan.edges()) active.insert({edge.from, edge.line});
  std::map<UnitIndex, Scan::Resolver> resolvers;
  std::vector<InactiveInclude> includes;
  for (const FileId file : scan.files()) {
    const std::string& path = scan.pathOf(file);
    if (!snapshot.ownership().isProjectFile(path)) continue;
    control.throwIfCancelled();
    const UnitIndex unit = scan.readersOf(file)[0];
    for (const IncludeSite& site : scan.includesOf(file, unit)) {
      if (site.active || site.style == IncludeStyle::computed || active.contains({file, site.line})) continue;
      Scan::Resolver& resolver = resolvers[searchesLike[unit]];
      if (!resolver) resolver = scan.resolverFor(unit);
      const std::optional<std::string> target = resolver(site.name, site.style, path);
      if (target && snapshot.ownership().isProjectFile(*target) &&
          (scan.find(*target) || graph.hasText(*target)))
        includes.push_back({{file, site.line}, *target});
    }
  }
  return includes;
}

std::vector<UnbuiltFile> unbuiltFilesAround(const Snapshot& snapshot, std::span<const FileId> files,
                                            std::span<const InactiveInclude> inactive,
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
    for (const InactiveInclude& include : direction == Direction::includes ? inactive : inactive.first(0)) {
      if (!scan.find(include.target) &&
          found.try_emplace(include.target, scan.readersOf(include.at.file)[0]).second)
        order.push_back(include.target);
    }
    for (std::size_t next = 0; next < order.size();) {
      const std::string_view path = order[next++];
      follow(path, found[path], direction);
    }
  }

  std::map<UnitIndex, Scan::Resolver> resolvers;
  UnreadLibraries libraries(scan);
  std::vector<UnbuiltFile> unbuilt;
  for (const auto& [path, unit] : found) {
    control.throwIfCancelled();
    UnbuiltFile& file = unbuilt.emplace_back(UnbuiltFile{std::string(path)});
    Scan::Resolver& resolver = resolvers[unit];
    if (!resolver) resolver = scan.resolverFor(unit);
    for (const Neighbour& edge : graph.neighbours(path, Direction::includes)) {
      std::string target(edge.path);
      if (graph.isSpelling(target)) target = resolver(target, IncludeStyle::angled, file.path).value_or("");
      if (scan.find(target) || found.contains(target)) {
        file.includes.push_back({std::move(target), edge.line});
      } else if (!target.empty() && !snapshot.ownership().isStandardHeader(target)) {
        file.libraryNames[edge.line] = libraries.namesFrom(target, resolver);
      }
    }
  }
  return unbuilt;
}

}  // namespace includelens
