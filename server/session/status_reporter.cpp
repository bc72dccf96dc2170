#include "server/session/status_reporter.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <nlohmann/json.hpp>

#include "graph/unbuilt/resolved_doxygen_graph.hpp"
#include "protocol/json_text.hpp"
#include "server/present/wording.hpp"

namespace includelens {

using protocol::MessageType;

namespace {

const char* evidenceOf(const Snapshot& snapshot) {
  if (snapshot.scan()) return "scan";
  if (snapshot.maps().loaded()->maps > 0) return "map";
  return snapshot.indexesWorkspace() ? "text" : "none";
}

}  // namespace

StatusReporter::StatusReporter(Link& link) : link_(link) {
  progress_.emplace(link_, "Indexing includes");
  update(link_.view());
}

void StatusReporter::update(const View& view) {
  const bool isBusy = view.stale && (!view.snapshot || !view.activity.name.empty());
  const bool turnedBusy = isBusy && !progress_;
  if (turnedBusy) progress_.emplace(link_, "Updating includes");
  if (isBusy) progress_->report(view.activity);
  if (!view.stale) progress_.reset();

  reportStatus(view);
  reportTroubles(view);
  // A long update is worth a refresh at its start too, which marks the figures on screen as stale.
  if (std::exchange(revision_, view.revision) != view.revision || turnedBusy ||
      (hasShownStale_ && !view.stale)) {
    hasShownStale_ = false;
    // The final figures of an edit do not wait behind the refresh for its preview.
    const bool settles = std::exchange(refreshedStale_, view.stale) && !view.stale;
    if (settles && isResting_) {
      refreshIsDue_ = false;
      sendRefresh();
    } else {
      refresh();
    }
  }
}

void StatusReporter::reportStatus(const View& view) {
  const Snapshot* snapshot = view.snapshot.get();
  const Scan* scan = snapshot != nullptr ? snapshot->scan().get() : nullptr;
  nlohmann::json status = {{"state", !view.stale           ? "ready"
                                     : snapshot != nullptr ? "updating"
                                                           : "indexing"},
                           {"evidence", snapshot != nullptr ? evidenceOf(*snapshot) : "none"},
                           {"units", scan != nullptr ? scan->unitCount() : 0},
                           {"problems", view.problems}};
  if (!link_.editor.root.empty()) status["root"] = link_.editor.root;
  if (snapshot != nullptr && snapshot->maps().mapCount() > 0) status["maps"] = snapshot->maps().mapCount();
  if (scan != nullptr) status["database"] = scan->database().path;
  const std::string notice = snapshot != nullptr ? snapshot->approximationNotice() : "";
  if (!notice.empty()) status["notice"] = notice;

  if (std::exchange(notice_, notice) != notice && !notice.empty()) {
    link_.peer.notify("window/logMessage",
                      {{"type", static_cast<int>(MessageType::info)}, {"message", notice}});
  }
  std::string text = protocol::toText(status);
  if (text != status_) link_.notifyOwn("includelens/statusChanged", status);
  status_ = std::move(text);
}

void StatusReporter::reportTroubles(const View& view) {
  if (std::exchange(warning_, view.warning) != view.warning && !warning_.empty()) {
    link_.showMessage(MessageType::warning, printable(warning_));
  }
  if (!view.snapshot || view.snapshot->inputProblems() == inputProblems_) return;
  const std::set<Problem> told(inputProblems_.begin(), inputProblems_.end());
  inputProblems_ = view.snapshot->inputProblems();
  const auto isNew = [&](const Problem& problem) { return !told.contains(problem); };
  const auto first = std::ranges::find_if(inputProblems_, isNew);
  if (first == inputProblems_.end()) return;

  std::string message = problemText({link_.editor.shownPath(first->path), first->line, first->message});
  if (const auto more = std::ranges::count_if(inputProblems_, isNew) - 1; more > 0) {
    message += " (`includelens status` lists " + counted(more, "more problem") + ")";
  }
  link_.showMessage(MessageType::warning, printable(message));
}

void StatusReporter::refresh() {
  constexpr std::chrono::milliseconds rest(25);
  refreshIsDue_ = isResting_;
  if (isResting_) return;
  sendRefresh();
  isResting_ = true;
  link_.mailbox.postAfter(rest, [this] {
    isResting_ = false;
    if (refreshIsDue_) refresh();
  });
}

void StatusReporter::sendRefresh() {
  const protocol::ClientCapabilities& capabilities = link_.editor.capabilities;
  link_.notifyOwn("includelens/figuresChanged", nlohmann::json::object());
  if (capabilities.codeLensRefresh) link_.peer.request("workspace/codeLens/refresh", nullptr);
  if (capabilities.inlayHintRefresh) link_.peer.request("workspace/inlayHint/refresh", nullptr);
}

}  // namespace includelens
