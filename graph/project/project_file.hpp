// Parses .includelens.toml. It brings in toml++, so only the readers of its settings include it.
#pragma once

#include <string>

#include <toml++/toml.h>

#include "graph/model/file_system.hpp"

namespace includelens {

inline constexpr std::uint64_t maxProjectFileBytes = 1 << 20;

/// Accepts what editors save, beyond what TOML allows: UTF-16, Latin-1, and lines that end in CR.
/// Throws InputError if the file cannot be read, and toml::parse_error.
toml::table parseProjectFile(const FileSystem& disk, const std::string& path);

}  // namespace includelens
