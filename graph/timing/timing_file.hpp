// The file in the user's cache folder that keeps a project's timings.
#pragma once

#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens::timing {

/// It holds while the file has these contents, and some unit has these flags.
struct FileTiming {
  std::string path;
  std::string contents;        ///< See `contentKeyOf`.
  std::string flags;           ///< See `FlagKeys`.
  std::int64_t changedNs = 0;  ///< While the file's stamp has this time, its contents need not be read.
  float microsecondsPerByte = 0;
};

/// Returns an empty string if the user has no cache folder.
std::string timingFileOf(const Database& database);
/// The result is sorted by path, and empty if there is no file. Throws InputError, without the path, if the
/// file is damaged or of a later version.
std::vector<FileTiming> readTimings(const FileSystem& disk, const std::string& path);
/// Makes the file's folder, and replaces the file whole. Throws InputError.
void writeTimings(const std::string& path, const std::vector<FileTiming>& timings);

}  // namespace includelens::timing
