// The quick pass over one unit. Most units repeat what another found, so words and chains come later, once.
#pragma once

#include <vector>

#include "graph/check/file_roles.hpp"

namespace includelens {

struct Suspect {
  struct Key {
    CheckKind kind = CheckKind::cycle;
    std::size_t setting = 0;  ///< Which rule or budget.
    FileLine at;              ///< Line 0 for a whole file.

    auto operator<=>(const Key&) const = default;
  };
  Key key;
  UnitIndex unit{};
  /// The entry that the line leaves, and the one that it leads to. For a cycle that is the entry still being
  /// read; for a missing guard, these are the first and the second entry.
  EntryIndex from = 0;
  EntryIndex to = 0;
  std::int64_t weight = 0;  ///< Of the suspects with one key, the heaviest is reported.
};

/// All but unresolved includes, which a unit's graph does not hold.
std::vector<Suspect> suspectsIn(const UnitGraph& graph, UnitIndex unit, const FileRoles& roles,
                                const CheckSettings& settings);

}  // namespace includelens
