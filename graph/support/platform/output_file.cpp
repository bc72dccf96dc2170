#include "graph/support/platform/output_file.hpp"

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens::platform {

void makeFolders(const std::string& path) {
  if (path.empty() || statusOf(path).kind == FileKind::folder) return;
  makeFolders(std::string(folderOf(path)));
  if (mkdir(path.c_str(), 0700) != 0 && errno != EEXIST)
    throw InputError(fmt::format("cannot make {}: {}", path, std::generic_category().message(errno)));
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(realPath(path_)) {
  struct stat earlier{};
  const bool exists = stat(path_.c_str(), &earlier) == 0;
  const bool replaceable = exists ? S_ISREG(earlier.st_mode) && statusOf(target_).kind == FileKind::regular
                                  : ownKindOf(path_) != FileKind::link;
  if (!replaceable) {
    stream_ = std::fopen(path_.c_str(), "wbe");
    if (stream_ == nullptr) fail();
    return;
  }
  // Renaming would get past a file's write protection.
  if (exists && access(target_.c_str(), W_OK) != 0) fail();
  temporary_ = joinPath(folderOf(target_), fmt::format(".includelens-{:08x}", std::random_device()()));
  const auto create = [this] {
    stream_ = std::fopen(temporary_.c_str(), "wbxe");
    if (stream_ == nullptr) fail();
  };
  remover_.emplace(create, [temporary = temporary_] { unlink(temporary.c_str()); });
  if (exists) fchmod(fileno(stream_), earlier.st_mode & ACCESSPERMS);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::commit() {
  if (std::fflush(stream_) != 0 || (!temporary_.empty() && fsync(fileno(stream_)) != 0)) fail();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  throw InputError(fmt::format("cannot write {}: {}", path_, std::generic_category().message(errno)));
}

}  // namespace includelens::platform
