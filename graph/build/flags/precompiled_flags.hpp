// Recognises the commands that make a precompiled header, and the flags that use one.
#pragma once

#include <string>
#include <vector>

#include "graph/build/flags/flags.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Such an entry makes a precompiled header, and no code.
bool compilesHeader(const CompileEntry& entry);

/// `flag` is one of the entry's `flags`. `compiledHeaders` are the sorted real paths of the headers that the
/// build has entries for.
bool forcesPrecompiledHeader(const Flag& flag, const std::vector<Flag>& flags, const CompileEntry& entry,
                             const std::vector<std::string>& compiledHeaders, const FileSystem& disk);

}  // namespace includelens
