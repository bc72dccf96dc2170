// Reads the files that git's ignore rules come from, and remembers them so that a change can be noticed.
#pragma once

#include <map>
#include <string>

#include "graph/model/file_system.hpp"

namespace includelens {

class GitFiles {
public:
  explicit GitFiles(const FileSystem& disk) : disk_(disk) {}

  const FileSystem& disk() const { return disk_; }
  /// Each returns an empty string if the file is missing or unreadable, and remembers it all the same.
  std::string text(const std::string& path);
  std::string bytes(const std::string& path, std::uint64_t maxBytes);

  /// The stamp of each file that was asked for, as it was before the reading.
  const std::map<std::string, FileStamp>& stamps() const { return stamps_; }
  bool haveChanged() const;

private:
  const FileSystem& disk_;
  std::map<std::string, FileStamp> stamps_;
};

}  // namespace includelens
