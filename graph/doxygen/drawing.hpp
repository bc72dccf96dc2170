// One include graph as some output of Doxygen's holds it, before anything is inferred.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "graph/model/ids.hpp"

namespace includelens::doxygen {

/// The formats are ordered from the most to the least informative.
enum class Format : std::uint8_t { xml, dot, svg, imageMap, page };

/// What a box links to. Within one run, it identifies a file.
struct Link {
  std::string tag;  ///< Empty for the project's own files; else the tag file, or the site that it stands for.
  std::string page;  ///< The mangled name alone. Empty if the box has no link.
};

struct Box {
  Link link;
  std::string label;         ///< Empty in an image map.
  std::uint32_t number = 0;  ///< Its place in Doxygen's depth-first walk, from 1; 0 if that is not given.
  std::int32_t top = -1;     ///< In pixels; negative if not given.
  std::int32_t bottom = -1;
  bool showsAllEdges = false;  ///< None of the edges that leave it was cut.
};

using BoxIndex = std::uint32_t;
constexpr std::size_t maxBoxes = 100'000;

struct Drawing {
  Format format = Format::imageMap;
  std::string source;    ///< The file that it was read from.
  std::string name;      ///< The file name that Doxygen gave it, without the extension.
  std::string rootPath;  ///< May be a base name alone, or empty.
  std::optional<Direction> direction;
  /// Nothing shows that it comes from the same run as its neighbours on disk.
  bool standsAlone = false;
  /// Not a graph but the root's own list of direct neighbours, which can name files that the graphs hide.
  bool isList = false;
  std::vector<Box> boxes;  ///< The root, then the rest in the file's order.
  /// The edges lead away from the root. Empty if the format has none.
  std::vector<std::pair<BoxIndex, BoxIndex>> edges;
};

}  // namespace includelens::doxygen
