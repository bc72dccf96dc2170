// The places where CMake's and Meson's files name a file of the project.
#pragma once

#include <string>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/patch/line_edit.hpp"

namespace includelens {

struct BuildListing {
  std::string buildFile;
  std::uint32_t line = 0;
  std::string text;       ///< This is the whole line, with its ending.
  std::size_t start = 0;  ///< The word that names the file, without its quotes, lies between these offsets.
  std::size_t end = 0;
  bool isInList = false;  ///< The command takes several files, so one more can stand beside it.
};

/// Looks in the build files of the file's folder, and of those above it up to `root`.
std::vector<BuildListing> buildListingsOf(const std::string& path, const FileSystem& files,
                                          const std::string& root);

/// Returns the edits that add `newPath`, which is in the same folder, to each list that has `path`.
std::vector<LineEdit> editsToListBeside(const std::string& path, const std::string& newPath,
                                        const FileSystem& files, const std::string& root);

}  // namespace includelens
