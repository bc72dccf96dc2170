#include "graph/build/compilers/cuda_toolkit.hpp"

#include <fmt/format.h>

#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// The folders where the toolkit may be, best first. There are none unless nvcc is installed.
std::vector<std::string> toolkitFolders(const std::vector<std::string>& nvccPaths) {
  const FileSystem& disk = realFileSystem();
  std::vector<std::string> tops;
  for (const std::string& nvcc : nvccPaths) {
    if (disk.isFile(nvcc)) tops.emplace_back(folderOf(folderOf(disk.realPath(nvcc))));
  }
  if (tops.empty()) return tops;
  // A wrapper script, or a link to a compiler cache, has no toolkit beside it.
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
    if (auto top = platform::environmentVariable(variable); top && !top->empty())
      tops.push_back(std::move(*top));
  }
  tops.emplace_back("/usr/local/cuda");
  return tops;
}

/// Returns an empty string if no toolkit is found.
std::string cudaHeaderFolder(const std::vector<std::string>& nvccPaths) {
  const FileSystem& disk = realFileSystem();
  for (const std::string& top : toolkitFolders(nvccPaths)) {
    std::vector<std::string> folders = {joinPath(top, "include")};
    for (const auto& target : disk.itemsIn(joinPath(top, "targets")))
      folders.push_back(fmt::format("{}/targets/{}/include", top, target.name));
    for (const std::string& folder : folders) {
      if (disk.isFile(joinPath(folder, "cuda_runtime.h"))) return disk.realPath(folder);
    }
  }
  return {};
}

/// The version as CUDA writes it: 12040 for 12.4.
std::optional<std::uint32_t> cudaVersion(const std::string& headers) {
  const std::string text =
      realFileSystem().readTextOrEmpty(joinPath(headers, "cuda_runtime_api.h"), 16 << 20);
  const std::size_t at = text.find("#define CUDART_VERSION");
  if (at == std::string::npos) return std::nullopt;
  const auto words = fieldsOf(std::string_view(text).substr(at, 64), " \t\r\n");
  return words.size() > 2 ? parseUint32(words[2]) : std::nullopt;
}

}  // namespace

std::vector<AddedFlag> flagsAddedByNvcc(const std::vector<std::string>& nvccPaths, bool cuda) {
  using enum FlagMeaning;
  std::vector<AddedFlag> added = {{define, "__NVCC__"}};
  if (cuda) added.push_back({define, "__CUDACC__"});
  const std::string headers = cudaHeaderFolder(nvccPaths);
  if (headers.empty()) return added;
  added.push_back({.meaning = angledFolder, .value = headers, .place = AddedFlag::Place::late});
  added.push_back(
      {.meaning = systemFolder, .value = joinPath(headers, "cccl"), .place = AddedFlag::Place::late});
  if (cuda) added.push_back({include, "cuda_runtime.h"});
  if (const auto version = cudaVersion(headers)) {
    added.push_back({define, fmt::format("__CUDACC_VER_MAJOR__={}", *version / 1000)});
    added.push_back({define, fmt::format("__CUDACC_VER_MINOR__={}", *version % 1000 / 10)});
  }
  return added;
}

}  // namespace includelens
