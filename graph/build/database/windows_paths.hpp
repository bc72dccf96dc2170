// Helps with a database that was made on Windows, whose paths mean nothing here until they are mapped.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/build/database/entry_builder.hpp"

namespace includelens {

/// Collects the entries that no mapping covers, so as to report them once and name the mappings that would.
class UnmappedWindowsEntries {
public:
  explicit UnmappedWindowsEntries(std::span<const PathMapping> mappings) : mappings_(mappings) {}

  /// Returns whether the entry is one of them.
  bool collect(const WrittenEntry& entry);
  /// `root` may be empty. Returns nothing if no entry was collected.
  std::optional<Problem> problem(const FileSystem& disk, const std::string& database,
                                 const std::string& root) const;

private:
  std::span<const PathMapping> mappings_;
  std::size_t count_ = 0;
  /// Both have forward slashes.
  std::vector<std::string> sources_;
  std::vector<std::string> directories_;
};

/// Turns the backslashes of relative paths, such as `-I..\include`, in an entry from Windows.
void useForwardSlashes(CompileEntry& entry);

}  // namespace includelens
