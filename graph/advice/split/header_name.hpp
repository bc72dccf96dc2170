// Names a new header and its guard after what it declares, in the style of the header that it comes from.
#pragma once

#include <string>
#include <string_view>

#include "graph/merged/indexed_graph.hpp"

namespace includelens::advice {

/// Whether `name` is `FooBar`, say, for `foo_bar.h`.
bool isNamedAfter(std::string_view path, std::string_view name);

/// Returns a path beside `header` whose file name no file of the build has.
std::string newHeaderPath(const MergedGraph& graph, NodeId header, std::string_view subject);
/// Throws InputError unless a new header beside `header` can have this name.
void requireUsableName(const MergedGraph& graph, NodeId header, const std::string& fileName);

std::string newGuardMacro(const IndexedGraph& graph, NodeId header, std::string_view guard,
                          std::string_view newPath);

}  // namespace includelens::advice
