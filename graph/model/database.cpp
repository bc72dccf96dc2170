#include "graph/model/database.hpp"

#include <algorithm>

#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {

std::vector<std::string> Database::folders() const {
  std::vector<std::string> all = {std::string(folderOf(path))};
  for (const Configuration& configuration : configurations)
    all.emplace_back(folderOf(configuration.database));
  return sortedUnique(std::move(all));
}

bool Database::isForeign(const std::string& path) const {
  return std::ranges::binary_search(foreignSources, path) || hasForeignExtension(path);
}

Database Database::narrowedTo(std::span<const UnitIndex> units) const {
  Database narrow{.path = path, .configurations = configurations};
  for (const UnitIndex unit : units) narrow.entries.push_back(entries[unit]);
  return narrow;
}

}  // namespace includelens
