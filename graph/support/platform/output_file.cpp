#include "graph/support/platform/output_file.hpp"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/writing.hpp"

namespace includelens::platform {

void makeFolders(const std::string& path) {
  if (isTopOfPath(path) || statusOf(path).kind == FileKind::folder) return;
  makeFolders(std::string(folderOf(path)));
  if (const std::error_code error = makePrivateFolder(path); error && error != std::errc::file_exists)
    throw InputError(fmt::format("cannot make {}: {}", path, error.message()));
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(realPath(path_)) {
  const FileKind earlier = statusOf(path_).kind;
  const bool exists = earlier != FileKind::missing;
  const bool replaceable = exists
                               ? earlier == FileKind::regular && statusOf(target_).kind == FileKind::regular
                               : ownKindOf(path_) != FileKind::link;
  if (!replaceable) {
    stream_ = openToOverwrite(path_);
    if (stream_ == nullptr) require(lastLibraryError());
    return;
  }
  // Renaming would get past a file's write protection.
  if (exists) require(writeProtectionOf(target_));
  temporary_ = joinPath(folderOf(target_), fmt::format(".includelens-{:08x}", std::random_device()()));
  const auto create = [this] {
    stream_ = openNewFile(temporary_);
    if (stream_ == nullptr) require(lastLibraryError());
  };
  remover_.emplace(create, [temporary = temporary_] { removeEntry(temporary); });
  if (exists) copyPermissions(target_, stream_);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!temporary_.empty()) removeEntry(temporary_);
}

void OutputFile::commit() {
  if (std::fflush(stream_) != 0) require(lastLibraryError());
  if (!temporary_.empty()) require(syncToDisk(stream_));
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) require(lastLibraryError());
  if (!temporary_.empty()) require(replaceFile(temporary_, target_));
  temporary_.clear();
}

void OutputFile::require(std::error_code outcome) const {
  if (outcome) throw InputError(fmt::format("cannot write {}: {}", path_, outcome.message()));
}

void writeWholeFile(const std::string& path, std::string_view text) {
  makeFolders(std::string(folderOf(path)));
  OutputFile file(path);
  if (std::fwrite(text.data(), 1, text.size(), file.stream()) != text.size())
    throw InputError("cannot write " + path);
  file.commit();
}

}  // namespace includelens::platform
