#include "tests/support/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "graph/support/platform/files.hpp"

namespace includelens::test {

namespace fs = std::filesystem;

namespace {

/// MinGW would read a plain string as Latin-1.
fs::path fromUtf8(std::string_view path) { return std::u8string(path.begin(), path.end()); }

}  // namespace

ScratchFolder::ScratchFolder(const std::map<std::string, std::string>& files) {
  for (const auto& [relative, contents] : files) write(relative, contents);
}

std::string ScratchFolder::path(std::string_view relative) const {
  return root() + '/' + std::string(relative);
}

std::string ScratchFolder::write(std::string_view relative, std::string_view contents) const {
  std::string file = path(relative);
  fs::create_directories(fromUtf8(file).parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

void ScratchFolder::link(std::string_view relative, std::string_view target) const {
  fs::create_directories(fs::path(path(relative)).parent_path());
  fs::create_symlink(target, path(relative));
}

void ScratchFolder::remove(std::string_view relative) const { fs::remove_all(fromUtf8(path(relative))); }

std::string databaseFor(const ScratchFolder& folder, const std::vector<std::string>& sources) {
  std::string entries;
  for (const std::string& source : sources) {
    entries += fmt::format(R"({}{{"directory": "{}", "file": "{}", "command": "c++ -nostdinc -Iinc -c {}"}})",
                           entries.empty() ? "" : ",", folder.root(), source, source);
  }
  return '[' + entries + ']';
}

std::string sharedData(std::string_view relative) {
  const char* configured = std::getenv("INCLUDELENS_TEST_DATA");
  const std::string path = fmt::format(
      "{}/{}", configured != nullptr ? configured : INCLUDELENS_SOURCE_DIR "/../shared/data", relative);
  return platform::statusOf(path).kind == platform::FileKind::missing ? "" : platform::realPath(path);
}

}  // namespace includelens::test
