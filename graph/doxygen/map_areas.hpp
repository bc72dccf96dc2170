// What one `<area>` in the text of an image map stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens::doxygen {

/// Files are given by the ends of their paths, and by an empty string where the map does not name them.
struct MapArea {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string root;  ///< The map is about this file.
  bool showsIncluders = false;
  std::string file;                     ///< The box's file, or the one that an arrow's include names.
  std::optional<std::string> includer;  ///< Only an arrow has one.
};

/// Whether the file is a `.map`, a page or a pasted text with an image map in it.
bool holdsImageMap(std::string_view path, std::string_view text);

/// The area at `offset`, or else the first on its line. Returns nothing outside a whole include graph.
std::optional<MapArea> mapAreaAt(std::string_view path, std::string_view text, std::size_t offset);

}  // namespace includelens::doxygen
