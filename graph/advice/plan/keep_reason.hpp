// Why an include has to stay, whatever else changes.
#pragma once

#include "graph/advice/plan/needs.hpp"
#include "graph/names/obstacle.hpp"

namespace includelens::advice {

Obstacle obstacleToEditing(const Project& project, NodeId file);
/// Says what keeps the line, whether or not anything needs it.
Obstacle obstacleAt(const Project& project, NodeLine line);

/// This is true if the include has to stay, and then one of its fields says why.
struct KeepReason {
  std::vector<std::string> names;
  std::string_view reason;  ///< It is that of a need without names.
  Obstacle obstacle = Obstacle::none;

  explicit operator bool() const { return !names.empty() || !reason.empty() || obstacle != Obstacle::none; }
};
KeepReason reasonToKeep(const Project& project, const Needs& needs, NodeLine line, bool editsPublic);

}  // namespace includelens::advice
