#include "graph/proof/kept_results.hpp"

#include <algorithm>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/output_file.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/writing.hpp"
#include "graph/support/text_key.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxKeptBytes = 1 << 30;
constexpr std::uint64_t maxBytesBetweenTrims = maxKeptBytes / 16;
/// Even a tiny file takes a block of the disk.
constexpr std::uint64_t bytesPerEntry = 4096;

/// It is an entry's first line. It covers the key too, so that an entry under another name is no answer.
std::string checksumLine(const std::string& key, std::string_view result) {
  return keyOfText(key + keyOfText(result)) + '\n';
}

}  // namespace

KeptResults::KeptResults() {
  if (const std::string cache = platform::userCacheFolder(); !cache.empty())
    folder_ = cache + "/includelens/compilations";
}

KeptResults::~KeptResults() {
  if (bytesSinceTrim_ > 0) trim();
}

std::optional<std::string> KeptResults::find(const std::string& key) const {
  if (folder_.empty()) return {};
  const std::string path = joinPath(folder_, key);
  std::string bytes;
  try {
    platform::readFileInto(path, maxKeptBytes, bytes);
  } catch (const InputError&) {
    return {};
  }
  std::string result = bytes.substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(checksumLine(key, result))) return {};
  platform::markModified(path);
  return result;
}

void KeptResults::keep(const std::string& key, std::string_view result) {
  if (folder_.empty()) return;
  const std::string bytes = checksumLine(key, result).append(result);
  try {
    platform::writeWholeFile(joinPath(folder_, key), bytes);
  } catch (const InputError&) {
    return;
  }
  bytesSinceTrim_ += bytes.size() + bytesPerEntry;
  if (bytesSinceTrim_ < maxBytesBetweenTrims) return;
  bytesSinceTrim_ = 0;
  trim();
}

void KeptResults::trim() const {
  std::vector<std::pair<FileStamp, std::string>> entries;
  for (const FolderItem& item : realFileSystem().itemsIn(folder_)) {
    std::string path = joinPath(folder_, item.name);
    const FileStamp stamp = platform::statusOf(path).stamp;
    entries.emplace_back(stamp, std::move(path));
  }
  std::ranges::sort(entries, std::greater(), [](const auto& entry) { return entry.first.modifiedNs; });
  std::uint64_t total = 0;
  for (const auto& [stamp, path] : entries) {
    total += stamp.size + bytesPerEntry;
    if (total > maxKeptBytes) platform::removeEntry(path);
  }
}

}  // namespace includelens
