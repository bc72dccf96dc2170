// The project as it will be once some files or folders have moved. The build files are taken to follow: a
// source, a search folder or a forced include that moves is used at its new place.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// A file or a folder, by real paths. It has not happened yet.
struct FileMove {
  std::string from;
  std::string to;
};

class MovedTree {
public:
  /// `files` are all that are known, by real paths.
  MovedTree(const Snapshot& snapshot, std::span<const FileMove> moves,
            std::span<const std::string_view> files);

  std::string after(std::string_view path) const;
  bool moves(std::string_view path) const { return moveOf(path) != nullptr; }
  /// The known files that move, by their old paths.
  const std::vector<std::string>& movedFiles() const { return movedFiles_; }
  /// The snapshot's replaced texts, with each moved file absent from its old place and empty at its new one.
  const ReplacedTexts& placeholders() const { return placeholders_; }
  CompileEntry after(const CompileEntry& entry) const;

private:
  const FileMove* moveOf(std::string_view path) const;

  const FileSystem& disk_;
  std::map<std::string_view, const FileMove*> byOldPath_;
  std::vector<std::string> movedFiles_;
  ReplacedTexts placeholders_;
};

}  // namespace includelens
