#include "graph/unbuilt/name_matcher.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Projects often have a `string.h` or `time.h` of their own, which `<string.h>` does not mean.
bool isSystemHeaderName(std::string_view name) {
  return isAmong(name,
                 "assert.h complex.h ctype.h dirent.h dlfcn.h elf.h endian.h errno.h error.h fcntl.h fenv.h "
                 "float.h inttypes.h io.h limits.h locale.h malloc.h math.h memory.h poll.h process.h "
                 "pthread.h regex.h sched.h semaphore.h setjmp.h signal.h stdarg.h stdbool.h stddef.h "
                 "stdint.h stdio.h stdlib.h string.h strings.h threads.h time.h unistd.h wchar.h windows.h");
}

/// The one candidate that shares most folders with the includer. They are sorted, so the best two lie beside
/// the place where the includer would be.
std::optional<std::string> nearestTo(std::string_view includer, std::span<const std::string_view> sorted) {
  constexpr std::ptrdiff_t reach = 2;
  const auto place = std::ranges::lower_bound(sorted, includer);
  const std::span candidates(place - std::min(reach, place - sorted.begin()),
                             place + std::min(reach, sorted.end() - place));
  std::optional<std::string> nearest;
  std::size_t most = 0;
  for (const std::string_view candidate : candidates) {
    const std::size_t shared = sharedFolderLength(includer, candidate);
    if (shared == most) nearest.reset();
    if (shared > most) nearest = candidate;
    most = std::max(most, shared);
  }
  return nearest;
}

std::string keyOfInclude(const std::string& name, IncludeStyle style) {
  return (style == IncludeStyle::quoted ? '"' : '<') + name;
}

}  // namespace

std::string NameMatcher::match(const std::string& includer, const std::string& name, IncludeStyle style) {
  // Files in one folder resolve a name alike, unless a file has a map of its own.
  if (evidence_.maps->knows(includer)) return matchAfresh(includer, name, style);
  if (folderOf(includer) != matchedFolder_) {
    matchedFolder_ = folderOf(includer);
    matched_.clear();
  }
  const auto [result, isNew] = matched_.try_emplace(keyOfInclude(name, style));
  if (isNew) result->second = matchAfresh(includer, name, style);
  return result->second;
}

std::string NameMatcher::matchAfresh(const std::string& includer, const std::string& name,
                                     IncludeStyle style) {
  const bool triesBeside = style == IncludeStyle::quoted || isAbsolutePath(name);
  std::string beside = normalPath(joinPath(folderOf(includer), name));
  if (triesBeside && evidence_.tree->contains(beside)) return beside;

  const std::string normal = normalPath(name);
  std::string_view suffix = normal;
  while (suffix.starts_with("../")) suffix.remove_prefix(3);
  const std::optional<std::string> mapped = matchInOwnMap(includer, suffix);
  if (mapped && (isAbsolutePath(*mapped) || !evidence_.coversWorkspace)) return *mapped;
  // The tree lacks links, ignored files and unusual extensions.
  if (triesBeside && evidence_.tree->disk().isFile(beside)) return evidence_.tree->disk().realPath(beside);
  if (auto found = matchInWorkspace(includer, name, suffix, style)) return std::move(*found);
  if (mapped) return *mapped;
  const std::vector<std::string_view> inAnyMap = evidence_.maps->endingIn(suffix);
  return inAnyMap.size() == 1 && !evidence_.tree->contains(inAnyMap.front()) ? std::string(inAnyMap.front())
                                                                             : name;
}

std::optional<std::string> NameMatcher::matchInWorkspace(const std::string& includer, const std::string& name,
                                                         std::string_view suffix, IncludeStyle style) {
  const auto [namesakes, isNew] = namesakes_.try_emplace(std::string(suffix));
  if (isNew) namesakes->second = evidence_.tree->endingIn(suffix);
  const std::vector<std::string_view>& candidates = namesakes->second;
  if (style == IncludeStyle::quoted && candidates.size() == 1) return std::string(candidates.front());
  if (auto found = matchOnSearchPath(includer, name, style)) return found;
  if (style == IncludeStyle::angled && isSystemHeaderName(name)) return std::nullopt;
  return nearestTo(includer, candidates);
}

std::optional<std::string> NameMatcher::matchInOwnMap(const std::string& includer,
                                                      std::string_view suffix) const {
  const ResolvedDoxygenGraph& maps = *evidence_.maps;
  for (auto candidates :
       {maps.neighbours(includer, Direction::includes), maps.reach(includer, Direction::includes)}) {
    // A map may know less of a path than the include spells.
    std::erase_if(candidates, [&](std::string_view path) {
      return !hasPathSuffix(path, suffix) && (!hasPathSuffix(suffix, path) || maps.isSpelling(path));
    });
    if (candidates.size() == 1) return std::string(candidates.front());
  }
  return std::nullopt;
}

std::optional<std::string> NameMatcher::matchOnSearchPath(const std::string& includer,
                                                          const std::string& name, IncludeStyle style) {
  const Scan* scan = evidence_.scan.get();
  if (scan == nullptr || scan->unitCount() == 0) return std::nullopt;
  if (unitsBySource_.empty()) {
    for (const UnitIndex unit : scan->units()) {
      unitsBySource_.emplace_back(scan->pathOf(scan->sourceOf(unit)), unit);
    }
    std::ranges::sort(unitsBySource_);
  }
  auto nearest = std::ranges::lower_bound(unitsBySource_,
                                          std::pair<std::string_view, UnitIndex>(folderOf(includer), {}));
  if (nearest == unitsBySource_.end() ||
      (nearest != unitsBySource_.begin() && sharedFolderLength(includer, std::prev(nearest)->first) >
                                                sharedFolderLength(includer, nearest->first))) {
    --nearest;
  }
  if (!resolver_ || nearest->second != searchedUnit_) {
    searchedUnit_ = nearest->second;
    resolver_ = scan->resolverFor(searchedUnit_);
    searched_.clear();
  }
  const auto [result, isNew] = searched_.try_emplace(keyOfInclude(name, style));
  if (isNew) result->second = resolver_(name, style, includer);
  return result->second;
}

}  // namespace includelens
