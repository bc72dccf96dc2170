#include "graph/project/likely_units.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// With their folders' links resolved, as opened files have them.
std::vector<std::string> realSourcesOf(const FileSystem& disk, const Database& database) {
  std::map<std::string_view, std::string> realFolders;
  std::vector<std::string> sources;
  for (const CompileEntry& entry : database.entries) {
    const auto [folder, isNew] = realFolders.try_emplace(folderOf(entry.file));
    if (isNew) folder->second = disk.realPath(std::string(folder->first));
    sources.push_back(joinPath(folder->second, baseNameOf(entry.file)));
  }
  return sources;
}

}  // namespace

std::vector<UnitIndex> likeliestReaders(const FileSystem& disk, const Database& database,
                                        const std::vector<std::string>& files) {
  constexpr std::size_t unitsPerHeader = 4;
  const std::vector<std::string> sources = realSourcesOf(disk, database);
  std::set<UnitIndex> chosen;
  for (const std::string& file : files) {
    std::vector<std::pair<PathSimilarity, UnitIndex>> ranked;
    for (UnitIndex unit{}; unit < sources.size(); ++unit)
      ranked.emplace_back(pathSimilarity(sources[unit], file), unit);
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<PathSimilarity, UnitIndex>::first);
    const std::size_t wanted = !ranked.empty() && ranked.front().first.sameFile ? 1 : unitsPerHeader;
    for (const auto& [similarity, unit] : firstOf(std::move(ranked), wanted)) chosen.insert(unit);
  }
  return {chosen.begin(), chosen.end()};
}

}  // namespace includelens
