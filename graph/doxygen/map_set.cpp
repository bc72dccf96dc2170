#include "graph/doxygen/map_set.hpp"

#include "graph/support/sorted.hpp"

namespace includelens::doxygen {

std::optional<bool> MapSet::includesDirectly(MapFileId includer, MapFileId included) const {
  if (holds(files[includer].includes.direct, included)) return true;
  for (const Disproofs& body : disproofs) {
    if (!holds(body.files, includer) || !holds(body.files, included)) continue;
    const bool isBounded = holds(body.boundedIncludes, includer) ||
                           (holds(body.boundedIncluders, included) && !holds(body.outsiders, includer));
    if (isBounded && !holds(body.possible, std::pair(includer, included))) return false;
  }
  return std::nullopt;
}

}  // namespace includelens::doxygen
