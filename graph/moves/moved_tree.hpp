// The project as it will be once some files or folders have moved. The build files are taken to follow: a
// source, a search folder or a forced include that moves is used at its new place.
#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// This is a pending move of a file or a folder, by real paths.
struct FileMove {
  std::string from;
  std::string to;
};

class MovedTree {
public:
  /// `files` are the real paths of all known files.
  MovedTree(const Snapshot& snapshot, std::span<const FileMove> moves,
            std::span<const std::string_view> files);

  std::string after(std::string_view path) const;
  bool moves(std::string_view path) const { return moveOf(path) != nullptr; }
  /// Returns the old paths of the known files that move.
  const std::vector<std::string>& movedFiles() const { return movedFiles_; }
  /// These are the snapshot's replaced texts, with moved files absent at old paths and empty at new ones.
  const ReplacedTexts& placeholders() const { return placeholders_; }
  std::vector<CompileEntry> after(const std::vector<CompileEntry>& entries, const TaskControl& control) const;

private:
  using RealPaths = std::unordered_map<std::string, std::string>;
  CompileEntry after(const CompileEntry& entry, RealPaths& realPaths) const;
  const FileMove* moveOf(std::string_view path) const;

  const FileSystem& disk_;
  std::map<std::string_view, const FileMove*> byOldPath_;
  std::vector<std::string> movedFiles_;
  ReplacedTexts placeholders_;
};

}  // namespace includelens
