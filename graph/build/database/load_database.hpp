// Reads compile_commands.json and compile_flags.txt, without running any program.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// `path` is absolute, and names a database or its folder. A bad entry is one of the result's problems, and
/// so is a database that was made in another folder; `root`, which may be empty, helps to suggest a mapping.
/// Throws InputError, naming the file, if it is missing, too large or not whole.
Database loadDatabase(const FileSystem& disk, const std::string& path, const std::string& root = {},
                      std::span<const PathMapping> mappings = {});

/// Like `loadDatabase`, for the text of a compile_commands.json at `path`.
Database parseDatabase(const FileSystem& disk, std::string_view text, const std::string& path,
                       const std::string& root = {}, std::span<const PathMapping> mappings = {});

/// Whether a change to the file at `path` calls for loading the database again. Besides its inputs, that is a
/// source that came or went beneath a compile_flags.txt, the first source to appear, or the last to vanish.
bool outdatesDatabase(const FileSystem& disk, const Database& database, const std::string& path);

/// Reads `FROM=TO`, where a relative `TO` starts at `base`. Throws InputError.
PathMapping parsePathMapping(std::string_view text, const std::string& base);

}  // namespace includelens
