#include "graph/support/platform/temporary_folder.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens::platform {
namespace {

[[noreturn]] void throwCannotMake(const std::string& path) {
  throw InputError("cannot make " + path + ": " + std::generic_category().message(errno) +
                   "; set TMPDIR to a writable folder");
}

std::string innerPath(std::string_view relative) {
  return normalPath(std::string("/").append(relative)).substr(1);
}

void removeTree(const std::string& folder) {
  const auto removeOne = [](const char* path, const struct stat*, int, FTW*) {
    std::remove(path);
    return 0;
  };
  nftw(folder.c_str(), removeOne, 16, FTW_DEPTH | FTW_PHYS);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string parent = environmentVariable("TMPDIR").value_or("");
  if (!isAbsolutePath(parent) || statusOf(parent).kind != FileKind::folder) parent = "/tmp";
  path_ = joinPath(realPath(parent), "includelens-XXXXXX");
  const auto make = [this] {
    if (mkdtemp(path_.data()) == nullptr) throwCannotMake(path_);
  };
  remover_.emplace(make, [this] { removeTree(path_); });
}

TemporaryFolder::~TemporaryFolder() { removeTree(path_); }

std::string TemporaryFolder::makeFolder(std::string_view relative) const {
  const std::string inner = innerPath(relative);
  std::string folder = path_;
  for (std::size_t end = 0; end < inner.size();) {
    end = std::min(inner.find('/', end + 1), inner.size());
    folder = joinPath(path_, inner.substr(0, end));
    if (ownKindOf(folder) == FileKind::link) unlink(folder.c_str());
    if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throwCannotMake(folder);
  }
  return folder;
}

std::string TemporaryFolder::vacate(std::string_view relative) const {
  const std::string inner = innerPath(relative);
  std::string path = joinPath(makeFolder(folderOf(inner)), baseNameOf(inner));
  unlink(path.c_str());
  return path;
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view contents) const {
  std::string path = vacate(relative);
  std::FILE* file = std::fopen(path.c_str(), "wxe");
  if (file == nullptr) throwCannotMake(path);
  const bool whole = contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1;
  if (std::fclose(file) != 0 || !whole) throwCannotMake(path);
  return path;
}

std::string TemporaryFolder::link(std::string_view relative, const std::string& target) const {
  std::string path = vacate(relative);
  if (symlink(target.c_str(), path.c_str()) != 0) throwCannotMake(path);
  return path;
}

}  // namespace includelens::platform
