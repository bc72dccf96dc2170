#include "graph/names/suppliers.hpp"

#include <algorithm>
#include <set>

#include "graph/support/paths.hpp"

namespace includelens {
namespace {

bool hidesItsHeaders(std::string_view folderName) {
  static constexpr std::string_view names[] = {"bits",    "detail", "details",     "internal", "impl",
                                               "private", "asm",    "asm-generic", "aux_"};
  return std::ranges::find(names, folderName) != std::end(names) || folderName.starts_with("__");
}

bool isHiddenFromViewer(const VisibleFile& file, const Visibility& visible) {
  return !hasHeaderName(file.path) ||
         isPrivateTo(visible[visible.viewer()].path, file.path, file.names, visible.ownership());
}

/// Whether one library header may stand for another that it includes. The C++ library's headers do not stand
/// for the system's, nor does Boost for `<unistd.h>`.
bool isSameLibrary(const VisibleFile& includer, const VisibleFile& target, const Ownership& ownership) {
  const auto isInCppLibrary = [](const VisibleFile& file) {
    return file.path.find("/c++/") != std::string::npos;
  };
  const auto isTopLevel = [&](const VisibleFile& file) {
    return std::binary_search(ownership.systemFolders.begin(), ownership.systemFolders.end(),
                              folderOf(file.path));
  };
  if (target.isStandard) {
    const std::string_view name = stemOf(includer.path);
    return includer.isStandard && (name == stemOf(target.path) || name.substr(1) == stemOf(target.path));
  }
  if (isInCppLibrary(includer)) return isInCppLibrary(target);
  return !isInCppLibrary(target) && (isTopLevel(includer) || !isTopLevel(target));
}

enum class Passing : std::uint8_t { none, loosely, asOwner };

/// Says how the names of `file` become those of the header that includes it at `at`.
Passing passingAt(NodeLine at, NodeId file, const Visibility& visible) {
  const VisibleFile includer = visible[at.file];
  const VisibleFile target = visible[file];
  const PlacedInclude* include = includer.names.layout.includeAt(at.line);
  if (include != nullptr && (include->isExported || (include->inBraces && target.isOwn)))
    return Passing::asOwner;
  if (!includer.isOwn && !target.isOwn && !isSameLibrary(includer, target, visible.ownership()))
    return Passing::none;
  if (!target.isStandard && isHiddenFromViewer(target, visible)) return Passing::asOwner;
  if (includer.isOwn)
    return includer.names.layout.onlyIncludes || (include != nullptr && include->isInList) ? Passing::loosely
                                                                                           : Passing::none;
  return target.isOwn ? Passing::none : includer.isStandard ? Passing::asOwner : Passing::loosely;
}

}  // namespace

std::vector<Supplier> possibleSuppliersOf(std::span<const NodeId> owners, const Visibility& visible) {
  std::vector<Supplier> suppliers;
  for (const NodeId owner : owners) suppliers.push_back({owner});
  std::set<NodeId> seen(owners.begin(), owners.end());
  for (std::size_t next = 0; next < suppliers.size(); ++next) {
    const Supplier lower = suppliers[next];
    for (const NodeLine at : visible.includersOf(lower.header)) {
      if (at.file == visible.viewer()) {
        if (suppliers[next].line == 0) suppliers[next].line = at.line;
        continue;
      }
      const Passing passing = seen.contains(at.file) ? Passing::none : passingAt(at, lower.header, visible);
      if (passing == Passing::none) continue;
      seen.insert(at.file);
      suppliers.push_back({at.file, 0, lower.owns && passing == Passing::asOwner});
    }
  }
  return suppliers;
}

std::vector<Supplier> suppliersOf(std::span<const NodeId> owners, const Visibility& visible) {
  std::vector<Supplier> suppliers = possibleSuppliersOf(owners, visible);
  std::erase_if(suppliers, [](const Supplier& supplier) { return supplier.line == 0; });
  return suppliers;
}

std::vector<NodeId> entriesTo(std::vector<NodeId> libraryFiles, const Visibility& visible) {
  std::set<NodeId> seen(libraryFiles.begin(), libraryFiles.end());
  std::set<NodeId> entries;
  for (std::size_t next = 0; next < libraryFiles.size(); ++next) {
    const NodeId file = libraryFiles[next];
    for (const NodeLine at : visible.includersOf(file)) {
      if (visible[at.file].isOwn) {
        entries.insert(file);
      } else if (seen.insert(at.file).second) {
        libraryFiles.push_back(at.file);
      }
    }
  }
  return {entries.begin(), entries.end()};
}

bool isPrivateTo(std::string_view includer, const std::string& header, const FileNames& names,
                 const Ownership& ownership) {
  if (names.pragmas.isPrivate) return true;
  std::string_view hidden = folderOf(header);
  while (!isTopOfPath(hidden) && !hidesItsHeaders(baseNameOf(hidden))) hidden = folderOf(hidden);
  for (std::string_view folder = folderOf(header); !isTopOfPath(hidden); folder = folderOf(folder)) {
    // What lies above the root or a search folder is no part of the code's own layout.
    if (isWithin(folder, ownership.root) ||
        std::binary_search(ownership.systemFolders.begin(), ownership.systemFolders.end(), folder))
      break;
    if (folder == hidden) return !isWithin(folderOf(folder), includer) || !isWithin(ownership.root, header);
  }
  return baseNameOf(header).starts_with("__") && !ownership.isProjectFile(header);
}

NodeId publicHeaderOf(NodeId file, const Visibility& visible) {
  const std::string& named = visible[file].names.pragmas.publicHeader;
  NodeId nearest = noFile;
  std::set<NodeId> seen{file, visible.viewer()};
  std::vector<NodeId> queue{file};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const VisibleFile header = visible[queue[next]];
    if (header.isStandard || !isHiddenFromViewer(header, visible)) {
      if (named.empty() || hasPathSuffix(header.path, std::string_view(named).substr(1, named.size() - 2)))
        return queue[next];
      if (nearest == noFile) nearest = queue[next];
    }
    for (const NodeLine at : visible.includersOf(queue[next])) {
      if (seen.insert(at.file).second) queue.push_back(at.file);
    }
  }
  return nearest == noFile ? file : nearest;
}

Obstacle obstacleToRemoving(const VisibleFile& includer, const PlacedInclude& include,
                            const VisibleFile& target) {
  if (include.markedToKeep || target.names.pragmas.alwaysKeep) return Obstacle::keptByPragma;
  if (include.inBraces || !hasHeaderName(target.path)) return Obstacle::fragment;
  if (target.names.codePragmas || (target.isOwn && target.names.warningPragmas))
    return Obstacle::lastingPragma;
  const bool isSource = hasSourceExtension(includer.path);
  if (isSource && target.isOwn && stemOf(target.path) == stemOf(includer.path)) return Obstacle::ownHeader;
  if (!isSource && (includer.names.layout.onlyIncludes || include.isInList)) return Obstacle::umbrella;
  return Obstacle::none;
}

}  // namespace includelens
