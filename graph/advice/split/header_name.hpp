// Names a new header and its guard after what it declares, in the style of the header that it comes from.
#pragma once

#include <string>
#include <string_view>

#include "graph/merged/merged_graph.hpp"

namespace includelens::advice {

/// Whether `name` is `FooBar`, say, for `foo_bar.h`.
bool isNamedAfter(std::string_view path, std::string_view name);

/// Returns a path beside `header` whose file name no file of the build has.
std::string newHeaderPath(const Project& project, FileId header, std::string_view subject);
/// Throws InputError unless a new header beside `header` can have this name.
void requireUsableName(const Project& project, FileId header, const std::string& fileName);

std::string newGuardMacro(const Project& project, FileId header, std::string_view guard,
                          std::string_view newPath);

}  // namespace includelens::advice
