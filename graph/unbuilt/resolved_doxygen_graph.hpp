// Doxygen's maps, with their files named by workspace path wherever a unique suffix allows. Immutable.
#pragma once

#include <memory>
#include <optional>
#include <unordered_map>

#include "graph/doxygen/load_maps.hpp"
#include "graph/model/ids.hpp"
#include "graph/unbuilt/source_tree.hpp"

namespace includelens {

class ResolvedDoxygenGraph {
public:
  ResolvedDoxygenGraph(std::shared_ptr<const doxygen::LoadedMaps> loaded, const std::string& root,
                       const SourceTree& tree);
  ResolvedDoxygenGraph(const ResolvedDoxygenGraph&) = delete;
  ResolvedDoxygenGraph& operator=(const ResolvedDoxygenGraph&) = delete;

  const std::shared_ptr<const doxygen::LoadedMaps>& loaded() const { return loaded_; }
  bool resolvesLike(const ResolvedDoxygenGraph& other) const {
    return loaded_ == other.loaded_ && paths_ == other.paths_;
  }
  std::size_t mapCount() const { return loaded_->maps; }
  /// Every file except unresolved include names, in no order.
  std::vector<std::string_view> files() const;
  /// The result may hold unresolved include names.
  std::vector<std::string_view> endingIn(std::string_view suffix) const;
  bool knows(std::string_view path) const { return ids_.contains(path); }
  /// Whether the path is only the name in an include that Doxygen did not resolve, such as `vector`.
  bool isSpelling(std::string_view path) const;
  /// Whether it is Doxygen's whole path for the file, not just its last components.
  bool isFullPath(std::string_view path) const;
  /// Whether the maps have several files of this name, so that a route through it may not exist.
  bool isNameShared(std::string_view path) const;

  std::vector<std::string_view> neighbours(std::string_view path, Direction direction) const;
  /// The files that share a graph with this one: its neighbours, and files whose route is unknown.
  std::vector<std::string_view> reach(std::string_view path, Direction direction) const;
  bool isComplete(std::string_view path, Direction direction) const;
  std::size_t unnamedIncludes(std::string_view path) const;
  std::optional<bool> includesDirectly(std::string_view includer, std::string_view included) const;

private:
  std::span<const doxygen::MapFileId> idsOf(std::string_view path) const;
  const doxygen::Side& sideOf(doxygen::MapFileId id, Direction direction) const;
  std::vector<std::string_view> pathsIn(std::vector<doxygen::MapFileId> doxygen::Side::* list,
                                        std::string_view path, Direction direction) const;

  std::shared_ptr<const doxygen::LoadedMaps> loaded_;
  std::vector<std::string> paths_;  ///< By MapFileId.
  std::unordered_map<std::string_view, std::vector<doxygen::MapFileId>> ids_;
  SuffixIndex bySuffix_;
};

}  // namespace includelens
