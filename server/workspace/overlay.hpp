// One client's buffers, laid over the base snapshot.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// Returns the changes that turn the replacements `from` into `to`.
InputChanges changesBetween(const ReplacedTexts& from, const ReplacedTexts& to);

class Overlay {
public:
  /// This is the base itself while no buffer differs from the disk, and null before the first `update`.
  const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }
  bool isBehind(const std::shared_ptr<const Snapshot>& base) const {
    return base != base_ || !changedOnDisk_.empty();
  }

  /// An unsaved include can lead to a file that the base never read, and whose changes the base ignores.
  void noteChangesOnDisk(const std::set<std::string>& paths);
  /// Leaves everything as it was if it throws, as on cancellation.
  void update(const std::shared_ptr<const Snapshot>& base, const ReplacedTexts& buffers,
              const TaskControl& control);

private:
  ReplacedTexts buffersThatMatter(const std::shared_ptr<const Snapshot>& base,
                                  const ReplacedTexts& buffers) const;

  std::shared_ptr<const Snapshot> base_;
  std::shared_ptr<const Snapshot> snapshot_;
  ReplacedTexts buffers_;
  std::set<std::string> changedOnDisk_;
};

}  // namespace includelens
