// One reader for each of Doxygen's outputs. Each throws InputError, with the cause alone, for a damaged file.
#pragma once

#include <string_view>
#include <vector>

#include "graph/doxygen/drawing.hpp"
#include "graph/doxygen/markup.hpp"

namespace includelens::doxygen {

/// Whether a file of this name is worth reading when it lies in a folder of maps.
bool mayHoldDrawings(std::string_view path);
/// Whether a file of this name is faulty, and not just irrelevant, when it holds no graph.
bool promisesDrawing(std::string_view path);
/// The include graphs in a text of any format. Each has a direction, unless SHORT_NAMES hides it.
std::vector<Drawing> readDrawings(std::string_view path, std::string_view text);

/// The boxes and edges of the `<map>` element that starts with `tag`. Sets `end` to just after it.
Drawing readMapElement(std::string_view text, const Tag& tag, std::size_t& end);
/// Reads a `.map` file, or maps pasted as text. A file name on the line above a map becomes its name.
std::vector<Drawing> readImageMaps(std::string_view text);
/// The graphs and the list of includes on a file's page; nothing for any other page.
std::vector<Drawing> readPage(std::string_view page, std::string_view text);
/// These two return nothing unless the graph names its nodes as Doxygen does.
std::vector<Drawing> readDot(std::string_view text);
std::vector<Drawing> readSvg(std::string_view text);
/// The graphs and lists of each file compound.
std::vector<Drawing> readXml(std::string_view text);

}  // namespace includelens::doxygen
