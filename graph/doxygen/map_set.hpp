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
  bool hasMap = false;  ///< The file is the root of a graph in this direction.
  /// That graph is proved not to be truncated, so a file that `reach` lacks is not reached.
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

/// One body of maps within which absence is evidence: a Doxygen run, or a single map.
struct Disproofs {
  /// Sorted. Only about pairs of these does it say anything.
  std::vector<MapFileId> files;
  /// Sorted. Files whose direct includes, or includers, are all among the `possible` pairs.
  std::vector<MapFileId> boundedIncludes;
  std::vector<MapFileId> boundedIncluders;
  /// Sorted. Files whose text Doxygen did not read, and which therefore are nobody's known includer.
  std::vector<MapFileId> outsiders;
  /// Sorted (includer, included) pairs that are proved or undecided.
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
