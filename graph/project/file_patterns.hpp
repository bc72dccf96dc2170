#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// Each pattern is a file, a folder or a glob from the root, or `<name>` for the end of any path. One that
/// starts with `!` takes files out again; the last that matches decides.
struct FilePatterns {
  std::vector<std::string> patterns;

  /// `path` is from the root, or absolute when outside it. `otherwise` is the answer if no pattern decides.
  bool matches(std::string_view path, bool otherwise = false) const;
};

}  // namespace includelens
