// What some Doxygen include graphs prove, with no guesses. Immutable, so any thread may read it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graph/model/problem.hpp"

namespace includelens::doxygen {

/// A position in `MapSet::files`.
enum MapFileId : std::uint32_t {};
inline MapFileId& operator++(MapFileId& file) { return file = MapFileId{file + 1}; }

/// What the maps say about one direction from one file. The lists are sorted.
struct Side {
  /// The file's own graph is proved not to be truncated, so a file missing from `reach` is not reached.
  bool complete = false;
  std::uint32_t unnamed = 0;      ///< The nameless boxes in that graph: system headers, as a rule.
  std::vector<MapFileId> direct;  ///< Proved neighbours, from any map.
  /// Proved to be reached, by whatever route: `direct`, and all that shares a graph with this file where one
  /// of the two is the root. Not closed: follow it on for the whole reach.
  std::vector<MapFileId> reach;
};

struct MappedFile {
  /// The fullest path that the maps give. Two files can have the same one if neither is full.
  std::string path;
  /// The path is Doxygen's whole one (absolute, or after STRIP_FROM_PATH), not just its last components.
  bool isFullPath = false;
  /// Doxygen did not resolve it, so `path` is an include's spelling, such as `vector`. Only SVG, DOT, XML and
  /// pages name such files.
  bool unresolved = false;
  Side includes;
  Side includers;
};

/// Maps within which a missing edge proves that there is no include: a Doxygen run, or a single map.
struct Disproofs {
  /// It says something only about pairs of these files. Every list here is sorted.
  std::vector<MapFileId> files;
  /// Files whose direct includes, or includers, are all among the `possible` pairs.
  std::vector<MapFileId> boundedIncludes;
  std::vector<MapFileId> boundedIncluders;
  /// Files whose text Doxygen did not read, and which therefore appear as the includer of nothing.
  std::vector<MapFileId> outsiders;
  /// The (includer, included) pairs that are proved or undecided.
  std::vector<std::pair<MapFileId, MapFileId>> possible;
};

struct MapSet {
  std::size_t maps = 0;           ///< The include graphs read. One graph in several formats counts once.
  std::vector<MappedFile> files;  ///< Sorted by path.
  std::vector<Disproofs> disproofs;
  std::vector<Problem> problems;  ///< Sorted.

  /// True if proved, false if disproved, and nothing if the maps leave it open.
  std::optional<bool> includesDirectly(MapFileId includer, MapFileId included) const;
};

}  // namespace includelens::doxygen
