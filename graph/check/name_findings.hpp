// The rules that go by the names which files use: `missing-include` and `unused-include`.
#pragma once

#include "graph/check/check.hpp"
#include "graph/check/file_roles.hpp"
#include "graph/merged/indexed_graph.hpp"
#include "graph/names/missing_includes.hpp"

namespace includelens {

/// It has the findings of those of the two rules that are enabled.
std::vector<Finding> findByNames(const Snapshot& snapshot, const FileRoles& roles,
                                 const TaskControl& control);
/// This reads only one unit, for an editor.
std::vector<Finding> findByNamesInFile(const Snapshot& snapshot, FileId file, const TaskControl& control);

std::vector<MissingInclude> missingIncludesIn(const IndexedGraph& graph, FileId file, bool isStrict);
/// Returns the header to include for the name, or `noFile` for a standard one.
NodeId headerToInclude(const IndexedGraph& graph, FileId file, const MissingInclude& missing);

}  // namespace includelens
