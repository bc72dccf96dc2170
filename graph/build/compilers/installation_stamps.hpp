// The state of the files that answers about compilers came from, to tell when those are out of date.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "graph/support/platform/files.hpp"

namespace includelens {

/// Safe to use from any thread.
class InstallationStamps {
public:
  /// Remembers each path as it is now, or that it is missing, unless it is already known. Of a folder, only
  /// the configuration files and the subfolders for versions count, since /usr/bin changes with any package.
  void note(const std::vector<std::string>& paths);
  bool haveChanged() const;
  std::vector<std::string> paths() const;

private:
  struct State {
    platform::FileStatus status;
    std::vector<std::string> items;  ///< The paths that count, if it is a folder.
  };

  mutable std::mutex mutex_;
  std::map<std::string, State> states_;
};

}  // namespace includelens
