// Tells an editor how its view has changed: status, progress, warnings, and when to ask for figures again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/session/link.hpp"
#include "server/session/progress.hpp"

namespace includelens {

class StatusReporter {
public:
  /// Construct it only once the client is initialized.
  explicit StatusReporter(Link& link);

  void update(const View& view);
  /// Figures that were marked stale must be asked for again, even if nothing turns out to have changed.
  void noteAnswer(const View& view) { hasShownStale_ = hasShownStale_ || view.stale; }
  /// Call it for a change outside the workspace, such as a setting.
  void refresh();

private:
  void reportStatus(const View& view);
  void reportTroubles(const View& view);
  void sendRefresh();

  Link& link_;
  std::optional<Progress> progress_;
  std::string status_;
  std::string warning_;
  std::string notice_;
  std::vector<Problem> inputProblems_;
  std::uint64_t revision_ = 0;
  bool hasShownStale_ = false;
  bool refreshedStale_ = false;
  /// Refreshes are spaced out, since each makes the editor ask about every visible file.
  bool isResting_ = false;
  bool refreshIsDue_ = false;
};

}  // namespace includelens
