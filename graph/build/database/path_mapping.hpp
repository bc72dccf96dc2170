// Rewrites the paths of databases that were made in another folder or container.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Rewrites each path in `text`, a path or an argument such as `-I/src/lib`. The longest `from` wins.
void applyMappings(std::span<const PathMapping> mappings, std::string& text);

/// Whether it starts with a drive, as `C:\src` does.
bool isWindowsPath(std::string_view path);

/// Returns a problem that suggests a mapping if the database's files are not where it says.
std::optional<Problem> detectMovedDatabase(const FileSystem& disk, const Database& database,
                                           const std::string& root);

/// Whether a change at `path` can alter what `detectMovedDatabase` said.
bool affectsMoveCheck(const FileSystem& disk, const Database& database, const std::string& path);

}  // namespace includelens
