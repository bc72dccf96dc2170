// What Bazel's folders mean. Its commands run in an execroot, which lies in an output base and holds links to
// the workspace, to other repositories under `external`, and the build's files under `bazel-out`.
#pragma once

#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

bool isBazelCommand(const CompileEntry& entry);
/// Some extractors name the execroot as the directory, and others the workspace.
bool runsInExecroot(const CompileEntry& entry);

/// The real paths of the output bases that the database's commands use.
std::vector<std::string> bazelOutputBasesOf(const FileSystem& disk, const Database& database);

/// The workspace whose output base holds `folder`. Empty if there is none.
std::string bazelWorkspaceOf(const FileSystem& disk, std::string_view folder);

/// Adds the folders of generated files and of other repositories, if the database is Bazel's.
Ownership withBazelFolders(Ownership ownership, const FileSystem& disk, const Database& database);

}  // namespace includelens
