// Rewrites the paths of databases that were made in another folder or container.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Rewrites each path in `text`, a path or an argument such as `-I/src/lib`. The longest `from` wins.
void applyMappings(std::span<const PathMapping> mappings, std::string& text);

/// The folders beneath which at least half of a sample of `files` are known. `rest` starts with a slash.
std::vector<std::string> commonStartsOf(const std::vector<std::string>& files,
                                        const std::function<bool(const std::string& rest)>& isKnown);

/// The old folder that, when replaced by `home`, makes at least half of a sample of `files` exist.
std::optional<std::string> formerFolderOf(const FileSystem& disk, const std::vector<std::string>& files,
                                          const std::string& home);

/// Returns a problem, with its remedy, if the database's files are not where it says or not in the root.
std::optional<Problem> detectMovedDatabase(const FileSystem& disk, const Database& database,
                                           const std::string& root);

/// Whether a change at `path` can alter what `detectMovedDatabase` said.
bool affectsMoveCheck(const FileSystem& disk, const Database& database, const std::string& path);

}  // namespace includelens
