#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "graph/support/platform/termination.hpp"

namespace includelens::platform {

/// A new folder that only this user can enter, removed with all that it holds. Throws InputError on failure.
/// The first that a program makes also removes those which killed programs of this user have left.
class TemporaryFolder {
public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

  /// These take a path from this folder, make the folders on the way, and return the absolute path.
  /// They never write through a link, but replace it.
  std::string makeFolder(std::string_view relative) const;
  std::string write(std::string_view relative, std::string_view contents) const;
  /// Without `hasSymbolicLinks`, the target must be a file, and is copied.
  std::string link(std::string_view relative, const std::string& target) const;
  /// Removes the file, if there is one.
  std::string vacate(std::string_view relative) const;

private:
  void remove() const;

  std::string path_;
  std::shared_ptr<void> lock_;  ///< It holds a file beside the folder, to show that the folder is in use.
  std::optional<OnTermination> remover_;
};

}  // namespace includelens::platform
