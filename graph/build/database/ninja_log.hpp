#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// For each entry, the milliseconds of its latest recorded compilation, if there is one. Reads .ninja_log in
/// each entry's directory anew on every call; a missing or damaged log records nothing.
std::vector<std::optional<std::int64_t>> recordedBuildTimes(const FileSystem& disk, const Database& database);

}  // namespace includelens
