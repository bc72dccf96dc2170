#include "graph/unbuilt/git/ignore_rules.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"
#include "graph/unbuilt/git/wildcards.hpp"

namespace includelens {
namespace {

std::vector<std::string> partsBetweenSlashes(std::string_view path) {
  const std::vector<std::string_view> parts = fieldsOf(path, "/");
  return {parts.begin(), parts.end()};
}

bool matchesName(const std::string& pattern, const std::string& name, bool ignoresCase) {
  if (!ignoresCase && pattern.find_first_of("*?[\\") == std::string::npos) return pattern == name;
  return matchesWildcards(pattern, name, ignoresCase);
}

/// `**` takes any number of parts. Going back to the latest one is enough, so the time stays quadratic.
bool matchesParts(const std::vector<std::string>& pattern, const std::vector<std::string>& path,
                  bool ignoresCase) {
  std::size_t at = 0;
  std::size_t afterStars = 0;
  std::size_t resume = 0;
  for (std::size_t part = 0; part < path.size();) {
    if (at < pattern.size() && pattern[at] == "**") {
      afterStars = ++at;
      resume = part;
    } else if (at < pattern.size() && matchesName(pattern[at], path[part], ignoresCase)) {
      ++at;
      ++part;
    } else if (afterStars != 0) {
      at = afterStars;
      part = ++resume;
    } else {
      return false;
    }
  }
  return at == pattern.size();
}

}  // namespace

IgnoreRules::IgnoreRules(std::string folder, std::string_view text, std::shared_ptr<const IgnoreRules> outer)
    : folder_(std::move(folder)), outer_(std::move(outer)) {
  for (const std::string_view line : fieldsOf(text, "\r\n")) add(line);
  std::ranges::reverse(patterns_);  // The last match decides.
}

void IgnoreRules::add(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.starts_with('#')) return;
  Pattern pattern{.foldersOnly = line.ends_with('/'), .negated = line.starts_with('!')};
  if (pattern.negated) line.remove_prefix(1);
  pattern.parts = partsBetweenSlashes(line);
  pattern.anchored = line.starts_with('/') || pattern.parts.size() > 1;
  if (!pattern.parts.empty()) patterns_.push_back(std::move(pattern));
}

bool IgnoreRules::ignores(std::string_view path, bool isFolder, bool ignoresCase) const {
  const std::string name(baseNameOf(path));
  for (const IgnoreRules* rules = this; rules != nullptr; rules = rules->outer_.get()) {
    if (rules->patterns_.empty()) continue;
    const std::vector<std::string> parts = partsBetweenSlashes(displayPath(rules->folder_, path));
    for (const Pattern& pattern : rules->patterns_) {
      if (pattern.foldersOnly && !isFolder) continue;
      if (pattern.anchored ? matchesParts(pattern.parts, parts, ignoresCase)
                           : matchesName(pattern.parts.front(), name, ignoresCase)) {
        return !pattern.negated;
      }
    }
  }
  return false;
}

}  // namespace includelens
