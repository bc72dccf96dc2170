#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "graph/support/platform/termination.hpp"

namespace includelens::platform {

/// Makes the folder and those above it, for this user alone. Throws InputError, naming the path.
void makeFolders(const std::string& path);

/// A file that is written whole or not at all: the text goes to a new file beside it, which `commit` renames.
/// A device or a pipe is written directly. Throws InputError, naming the path.
class OutputFile {
public:
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  std::FILE* stream() const { return stream_; }
  void commit();

private:
  void require(std::error_code outcome) const;

  std::string path_;
  std::string target_;     ///< `path_` with links resolved, so that a link is not replaced.
  std::string temporary_;  ///< Empty if there is no temporary file.
  std::FILE* stream_ = nullptr;
  std::optional<OnTermination> remover_;
};

/// Writes an `OutputFile`, and makes its folders first.
void writeWholeFile(const std::string& path, std::string_view text);

}  // namespace includelens::platform
