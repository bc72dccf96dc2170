// The names that Doxygen makes from paths, for pages and graphs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/doxygen/drawing.hpp"

namespace includelens::doxygen {

/// Undoes the mangling, under either setting of CASE_SENSE_NAMES. Fails if `name` has a bad escape.
std::optional<std::string> unmangle(std::string_view name);
/// The last components of the path that a page stands for; empty if its name does not say.
std::string pathSuffixOfPage(std::string_view page);

/// Reads `TAG$PAGE.html`, or a URL.
Link parseLink(std::string_view href);
/// `folder` without the two levels that CREATE_SUBDIRS adds.
std::string_view withoutHashedFolders(std::string_view folder);
/// A file's name up to its first dot.
std::string_view pageNameOf(std::string_view path);

/// The number in a name made under SHORT_NAMES.
std::optional<unsigned> shortNameNumber(std::string_view name);
std::string shortName(unsigned number);
/// Whether the name was too long, and so ends in a hash.
bool isHashedName(std::string_view name);
/// Whether it names a class, call, folder or other graph that is not about includes.
bool isOtherGraphName(std::string_view name);

struct GraphName {
  std::string page;
  Direction direction = Direction::includes;
};
/// Reads the name of an include graph. `rootPath` is needed for a hashed one.
std::optional<GraphName> parseGraphName(std::string_view name, std::string_view rootPath);

}  // namespace includelens::doxygen
