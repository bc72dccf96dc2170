// The workspace as one client sees it at one moment. A plain value, which any thread may keep and read.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// The id of the unit that a client chose for a header, by the header's real path.
using ChosenUnits = std::map<std::string, std::string, std::less<>>;

/// The step of indexing that is under way, once it has lasted long enough to be worth showing.
struct Activity {
  std::string name;  ///< It is empty if there is no such step.
  std::size_t done = 0;
  std::size_t total = 0;

  bool operator==(const Activity&) const = default;
};

struct View {
  /// The whole build with this client's buffers, fully computed. It is null until a load has succeeded.
  std::shared_ptr<const Snapshot> snapshot;
  /// A newer scan of a few units that read the files last edited. It is null unless the view is `stale`.
  std::shared_ptr<const Scan> preview;
  /// In a large project, this comes before the first `snapshot`. It has the build as it is on disk, and
  /// whoever asks it about unbuilt files has to wait for them.
  std::shared_ptr<const Snapshot> buildAlone;
  /// No buffer differs from what `buildAlone` has read, so its figures are final.
  bool isBuildAloneFresh = false;
  /// Some change is not in `snapshot` yet.
  bool stale = true;
  /// It changes whenever the snapshot or the preview is replaced.
  std::uint64_t revision = 0;
  std::size_t problems = 0;
  std::shared_ptr<const ChangeHistory> history;  ///< It is null until it has been read.
  Activity activity;
  /// What is wrong with the indexing or watching itself, if anything.
  std::string warning;

  /// Returns null until the build's figures are known.
  const std::shared_ptr<const Snapshot>& withBuild() const { return snapshot ? snapshot : buildAlone; }
  bool hasStaleFigures() const { return stale && !isBuildAloneFresh; }
};

}  // namespace includelens
