#include "graph/project/file_patterns.hpp"

#include "graph/support/paths.hpp"

namespace includelens {
namespace {

bool matchesFilePattern(std::string_view pattern, std::string_view path) {
  std::string glob(pattern);
  if (pattern.starts_with('<') && pattern.ends_with('>')) {
    glob = std::string("**/").append(pattern.substr(1, pattern.size() - 2));
  } else if (isAbsolutePath(pattern) != isAbsolutePath(path)) {
    return false;
  }
  glob = normalPath(glob);
  if (glob.find_first_of("*?") == std::string::npos) return glob == "." || isWithin(glob, path);
  return matchesGlob(glob, path) || matchesGlob(glob + "/**", path);
}

}  // namespace

bool FilePatterns::matches(std::string_view path, bool otherwise) const {
  bool matched = otherwise;
  for (const std::string_view pattern : patterns) {
    const bool negated = pattern.starts_with('!');
    if (matched == negated && matchesFilePattern(pattern.substr(negated ? 1 : 0), path)) matched = !negated;
  }
  return matched;
}

}  // namespace includelens
