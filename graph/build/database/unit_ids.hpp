#pragma once

#include <span>
#include <string>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// An id such as `src/a.cpp#app` names the source and its target. Other entries matter only if ids collide.
void assignUnitIds(const FileSystem& disk, std::span<CompileEntry> entries, const std::string& root);

}  // namespace includelens
