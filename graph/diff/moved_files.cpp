#include "graph/diff/moved_files.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A clue that more files share, such as a licence's line, would make the search quadratic.
constexpr std::size_t maxFilesPerClue = 16;
constexpr double leastSharedPart = 0.5;

struct HashedFile {
  const std::string* path = nullptr;
  std::vector<std::size_t> lines;  ///< Sorted.
  std::vector<std::size_t> clues;  ///< The lines, the name, and both together.
};

std::vector<HashedFile> hashedFiles(const TextsByPath& texts) {
  const std::hash<std::string_view> hash;
  std::vector<HashedFile> files;
  for (const auto& [path, text] : texts) {
    HashedFile& file = files.emplace_back(HashedFile{&path});
    std::size_t whole = hash(baseNameOf(path));
    for (const std::string_view line : fieldsOf(text, "\r\n")) {
      file.lines.push_back(hash(withoutBlanks(line)));
      whole = whole * 31 + file.lines.back();
    }
    sortUnique(file.lines);
    file.clues = file.lines;
    append(file.clues, {hash(baseNameOf(path)), whole});
  }
  return files;
}

double sharedPartOf(const HashedFile& one, const HashedFile& other) {
  std::vector<std::size_t> shared;
  std::ranges::set_intersection(one.lines, other.lines, std::back_inserter(shared));
  const std::size_t most = std::max({one.lines.size(), other.lines.size(), std::size_t{1}});
  return static_cast<double>(shared.size()) / static_cast<double>(most);
}

}  // namespace

std::map<std::string, std::string> findMovedFiles(const TextsByPath& deleted, const TextsByPath& added) {
  const std::vector<HashedFile> origins = hashedFiles(deleted);
  std::unordered_map<std::size_t, std::vector<const HashedFile*>> originsByClue;
  for (const HashedFile& origin : origins) {
    for (const std::size_t clue : origin.clues) originsByClue[clue].push_back(&origin);
  }
  std::vector<std::tuple<double, bool, std::string, std::string>> candidates;
  for (const HashedFile& file : hashedFiles(added)) {
    std::set<const HashedFile*> suspects;
    for (const std::size_t clue : file.clues) {
      const auto found = originsByClue.find(clue);
      if (found != originsByClue.end() && found->second.size() <= maxFilesPerClue)
        suspects.insert(found->second.begin(), found->second.end());
    }
    for (const HashedFile* origin : suspects) {
      const bool isRenamed = baseNameOf(*origin->path) != baseNameOf(*file.path);
      if (const double shared = sharedPartOf(*origin, file); shared >= leastSharedPart)
        candidates.emplace_back(-shared, isRenamed, *origin->path, *file.path);
    }
  }
  std::ranges::sort(candidates);
  std::map<std::string, std::string> moves;
  std::set<std::string> taken;
  for (const auto& [rank, isRenamed, from, to] : candidates) {
    if (!moves.contains(from) && taken.insert(to).second) moves.emplace(from, to);
  }
  return moves;
}

}  // namespace includelens
