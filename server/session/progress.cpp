#include "server/session/progress.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace includelens {

struct Progress::Bar {
  protocol::Peer& peer;
  nlohmann::json token;
  bool begun = false;
  bool ended = false;
  Activity shown;

  void send(const nlohmann::json& value) const {
    peer.notify("$/progress", {{"token", token}, {"value", value}});
  }
  void begin(const std::string& title) {
    begun = true;
    send({{"kind", "begin"}, {"title", title}, {"percentage", 0}});
  }
  void sendEnd() const { send({{"kind", "end"}}); }
};

Progress::Progress(Link& link, std::string title, Start start) {
  constexpr std::chrono::milliseconds slow(250);
  static std::uint64_t lastToken = 0;
  bar_ = std::make_shared<Bar>(Bar{link.peer, fmt::format("includelens/{}", ++lastToken)});
  if (!link.editor.capabilities.progress) return;
  const auto create = [bar = bar_, title = std::move(title)] {
    if (bar->ended) return;
    bar->peer.request("window/workDoneProgress/create", {{"token", bar->token}},
                      [bar, title](const nlohmann::json* consent) {
                        if (consent == nullptr) return;
                        bar->begin(title);
                        if (bar->ended) bar->sendEnd();
                      });
  };
  start == Start::atOnce ? create() : link.mailbox.postAfter(slow, create);
}

Progress::Progress(Link& link, const std::string& title, const nlohmann::json& token)
    : bar_(std::make_shared<Bar>(Bar{link.peer, token})) {
  bar_->begin(title);
}

Progress::~Progress() {  // NOLINT(bugprone-exception-escape): only misusing the JSON literal could throw.
  bar_->ended = true;
  if (bar_->begun) bar_->sendEnd();
}

void Progress::report(const Activity& activity) {
  if (!bar_->begun || activity.total == 0 || activity == bar_->shown) return;
  bar_->shown = activity;
  bar_->send({{"kind", "report"},
              {"message", fmt::format("{} {}/{}", activity.name, activity.done, activity.total)},
              {"percentage", activity.done * 100 / activity.total}});
}

}  // namespace includelens
