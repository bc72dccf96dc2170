// The places where CMake's and Meson's files name a file of the project.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/patch/line_edit.hpp"

namespace includelens {

inline constexpr std::uint64_t maxBuildFileBytes = 16 << 20;

struct BuildListing {
  std::string path;
  std::string buildFile;
  std::uint32_t line = 0;
  std::size_t offset = 0;  ///< The line starts here.
  std::string text;        ///< This is the whole line, with its ending.
  std::size_t start = 0;   ///< The word that names the file, without its quotes, lies between these offsets.
  std::size_t end = 0;
  bool isInList = false;  ///< The command takes several files, so one more can stand beside it.

  std::string_view word() const { return std::string_view(text).substr(start, end - start); }
};

/// Returns the length of `${HEADERS}/` in `${HEADERS}/db/a.h`, or 0 if the word has no variable.
std::size_t variableLengthIn(std::string_view word);
/// Whether that part of a word is the folder of the build file itself.
bool standsForOwnFolder(std::string_view variable);

/// Looks in the build files of the paths' folders, and of those above them up to `root`. The result is sorted
/// by place.
std::vector<BuildListing> buildListingsOf(std::span<const std::string> paths, const FileSystem& files,
                                          const std::string& root);

/// Returns the edits that add `newPath`, which is in the same folder, to each list that has `path`.
std::vector<LineEdit> editsToListBeside(const std::string& path, const std::string& newPath,
                                        const FileSystem& files, const std::string& root);

}  // namespace includelens
