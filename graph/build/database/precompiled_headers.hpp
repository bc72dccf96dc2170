#pragma once

#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Meson writes a precompiled header into the build folder, far from its source, and names only that one:
/// `-Iapp.p -include pch.h` or `-include-pch app.p/pch.h.pch`. This points such flags at the header's own
/// folder, as if it had been precompiled there.
void locatePrecompiledHeaders(const FileSystem& disk, std::vector<CompileEntry>& entries);

/// Sets `usesPrecompiledHeader`.
void markUsersOfPrecompiledHeaders(const FileSystem& disk, std::vector<CompileEntry>& entries);

/// What `/Yu` reads is all that the `/Yc` source has up to the named include, and we read the header alone.
/// This gives a defect to the users of a source that has more.
void notePrecompiledPrefixes(const FileSystem& disk, std::vector<CompileEntry>& entries);

}  // namespace includelens
