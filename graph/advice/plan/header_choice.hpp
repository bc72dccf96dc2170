// Chooses the header that a repair adds: the one that owns the name, by its public name.
// Each function returns `noFile` if there is none that a maintainer would accept.
#pragma once

#include "graph/merged/merged_graph.hpp"
#include "graph/names/references.hpp"

namespace includelens::advice {

/// Whether `header` is public to `file`, which already gets it in every configuration and does not forbid it.
bool mayInclude(const Project& project, FileId file, FileId header);

/// Returns a header through which `file` can get one of `providers`.
FileId headerFor(const Project& project, std::span<const FileId> providers, FileId file);
FileId standardHeaderFor(const Project& project, const Reference& reference, FileId file);
/// This is for a name from a compiler's error, which may be a standard one.
FileId headerForName(const Project& project, std::string_view name, std::span<const FileId> providers,
                     FileId file);
/// Returns the project's header of forward declarations for this class.
FileId forwardHeaderFor(const Project& project, const Declaration& definition, FileId file);

}  // namespace includelens::advice
