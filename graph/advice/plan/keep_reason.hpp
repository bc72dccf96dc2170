// Why an include has to stay, whatever else changes.
#pragma once

#include "graph/advice/plan/needs.hpp"

namespace includelens::advice {

/// The file must not be `editable`.
std::string reasonNotToEdit(const Project& project, NodeId file);

/// This is true if the include has to stay, and then `names` or `reason` says why.
struct KeepReason {
  std::vector<std::string> names;
  std::string reason;

  explicit operator bool() const { return !names.empty() || !reason.empty(); }
};
KeepReason reasonToKeep(const Project& project, const Needs& needs, NodeLine line, bool editsPublic);

}  // namespace includelens::advice
