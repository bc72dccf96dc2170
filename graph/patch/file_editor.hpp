// Adds and removes the lines of one file as its authors would: in their groups, their order and their style.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "graph/patch/file_outline.hpp"
#include "graph/patch/line_edit.hpp"

namespace includelens {

struct FileChange {
  std::set<std::uint32_t> removed;  ///< The includes that start on these lines go.
  std::vector<NewInclude> includes;
  std::vector<NewDeclaration> declarations;
};

/// The result is sorted, and no two edits overlap. Nothing is inserted just before one of `avoidedLines`.
std::vector<LineEdit> editsFor(const FileChange& change, const FileOutline& outline, const std::string& path,
                               const std::set<std::uint32_t>& avoidedLines);

}  // namespace includelens
