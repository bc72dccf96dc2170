#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/model/file_system.hpp"

namespace includelens {

/// The paths where a database is looked for, best first, whether or not they exist: where `.clangd` points;
/// `root` and its `build/`; the same in each folder above; then `build*/`, `out/*/` and `cmake-build-*/`.
std::vector<std::string> databaseCandidates(const FileSystem& disk, const std::string& root);

/// The first candidate that exists.
std::optional<std::string> findDatabase(const FileSystem& disk, const std::string& root);

/// Like `findDatabase`, but it does not look in the folders above.
std::optional<std::string> findOwnDatabase(const FileSystem& disk, const std::string& folder);

/// The existing folders, in `root` or named by its `.clangd`, whose changes can affect `findDatabase`.
std::vector<std::string> discoveryFolders(const FileSystem& disk, const std::string& root);

/// The database that the user means by a file or a folder. For a folder that holds none, the path that its
/// compile_commands.json would have.
std::string databaseAt(const FileSystem& disk, const std::string& fileOrFolder);

}  // namespace includelens
