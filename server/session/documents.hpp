// A client's open documents: keeping them in step, and answering the requests about them.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "server/session/figure_keeper.hpp"
#include "server/session/link.hpp"
#include "server/session/slow_requests.hpp"

namespace includelens {

class Documents {
public:
  /// `onNewFigures` is called when names or history that were read in the background have more to say.
  Documents(Link& link, std::function<void()> onNewFigures)
      : link_(link), onNewFigures_(std::move(onNewFigures)), figures_(link, onNewFigures_) {}
  Documents(const Documents&) = delete;
  Documents& operator=(const Documents&) = delete;
  ~Documents() { stopReading_.request_stop(); }

  void open(const nlohmann::json& params);
  void change(const nlohmann::json& params);
  void close(const nlohmann::json& params);

  /// Whether `method` is hover, code lens, inlay hint, code action or `includelens/document`.
  static bool answers(std::string_view method);
  /// The answer is for the document as it is now, even if it has changed by the time of the reply.
  void answer(const std::string& method, const nlohmann::json& params, const View& view,
              SlowRequests::Reply reply);
  /// Starts on the figures of the document that was last opened or edited.
  void prepareFigures(const View& view);
  /// Calls `callback` once no figures or names are being worked out.
  void whenIdle(std::function<void()> callback) { figures_.whenIdle(std::move(callback)); }
  /// Call it after the settings or the chosen unit have changed.
  void forgetFigures() { figures_.forgetAll(); }

private:
  void publish(const std::string& realPath, std::shared_ptr<const std::string> text);
  void readHistoryInBackground(const View& view);

  Link& link_;
  std::function<void()> onNewFigures_;
  FigureKeeper figures_;
  std::string lastTouched_;
  std::stop_source stopReading_;
};

/// Returns the path in a `uri` field, or nothing if the document is not a file.
std::optional<std::string> pathInUri(const nlohmann::json& uri);

}  // namespace includelens
