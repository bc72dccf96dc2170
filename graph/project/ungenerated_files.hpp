// The missing files that a build will probably generate. They are one fact to tell, and not many errors.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "graph/project/snapshot.hpp"

namespace includelens {

class UngeneratedFiles {
public:
  /// The snapshot must have a scan.
  UngeneratedFiles(const Snapshot& snapshot, const TaskControl& control);

  /// Whether the include on this line names one of them. Line 0 stands for a unit's missing source.
  bool isMissingAt(const std::string& path, std::uint32_t line) const {
    return places_.contains({path, line});
  }
  /// Says which they are and how to make them, unless there are none.
  const std::optional<Problem>& notice() const { return notice_; }

private:
  std::set<std::pair<std::string, std::uint32_t>> places_;
  std::optional<Problem> notice_;
};

}  // namespace includelens
