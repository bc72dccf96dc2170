#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "graph/support/platform/temporary_folder.hpp"

namespace includelens::test {

/// A temporary folder that is removed with this object.
class ScratchFolder {
public:
  /// `files` maps relative paths to contents.
  explicit ScratchFolder(const std::map<std::string, std::string>& files = {});

  const std::string& root() const { return folder_.path(); }
  std::string path(std::string_view relative) const;
  /// Makes the folders on the way, and returns the absolute path.
  std::string write(std::string_view relative, std::string_view contents) const;
  void link(std::string_view relative, std::string_view target) const;
  void remove(std::string_view relative) const;

private:
  platform::TemporaryFolder folder_;
};

/// The text of a compile_commands.json whose units search `inc` and no system folder.
std::string databaseFor(const ScratchFolder& folder, const std::vector<std::string>& sources);

/// The path of `relative` in the optional data folder beside the checkout (or INCLUDELENS_TEST_DATA).
/// Empty when it is absent, in which case the test is to be skipped.
std::string sharedData(std::string_view relative);

}  // namespace includelens::test
