// The edits that verifying has refused, remembered so that unverified advice does not offer them again.
//
// A refusal lasts while the file's code, apart from its directives, stays the same. Verifying never relies
// on one, and so lifts it once the cause is gone.
#pragma once

#include <string>

#include "graph/advice/plan/project.hpp"
#include "graph/proof/kept_results.hpp"

namespace includelens::advice {

/// Each function takes the line of an include to remove, or line 0 for a split of the file.
class Refusals {
public:
  explicit Refusals(const Project& project) : project_(project) {}

  /// The result is empty unless the edit was refused.
  std::string reasonAgainst(NodeLine edit) const { return kept_.find(keyOf(edit)).value_or(""); }
  /// An empty reason lifts the refusal.
  void note(NodeLine edit, const std::string& reason);

private:
  std::string keyOf(NodeLine edit) const;

  const Project& project_;
  KeptResults kept_;
};

}  // namespace includelens::advice
