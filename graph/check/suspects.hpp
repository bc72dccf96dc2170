// This is the quick pass over one unit. Most units repeat a finding, so messages and chains are made later.
#pragma once

#include <vector>

#include "graph/check/file_roles.hpp"

namespace includelens {

struct Suspect {
  struct Key {
    CheckKind kind = CheckKind::missingGuard;
    std::size_t setting = 0;  ///< This indexes the rules or the budgets.
    FileLine at;              ///< The line is 0 for a whole file.
    FileId denied{};  ///< A forbidden include has a suspect for each such file that it leads to first.

    auto operator<=>(const Key&) const = default;
  };
  Key key;
  UnitIndex unit{};
  /// The include leads from one entry to the other. For a missing guard, they are the header's first and
  /// second entries.
  EntryIndex from = 0;
  EntryIndex to = 0;
  std::int64_t weight = 0;  ///< Of the suspects with one key, the heaviest is reported.
};

/// Finds missing guards, forbidden includes and files over their budget.
std::vector<Suspect> suspectsIn(const UnitGraph& graph, UnitIndex unit, const FileRoles& roles,
                                const CheckSettings& settings);

}  // namespace includelens
