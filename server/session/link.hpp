// The state that all parts of one client's session share. Only the event loop's thread may use it.
#pragma once

#include <string_view>

#include "protocol/peer.hpp"
#include "server/features/editor.hpp"
#include "server/session/host.hpp"

namespace includelens {

struct Link {
  Host& host;
  protocol::Peer& peer;
  Mailbox mailbox;
  Editor editor;
  Workspace::ClientId client = 0;  ///< It is zero until the client has joined the workspace.

  Workspace& workspace() const { return *host.workspace; }
  View view() const { return workspace().viewOf(client); }
  /// `text` may hold file names, which must not turn into links.
  void showMessage(protocol::MessageType type, std::string_view text) const;
  /// Sends a notification that LSP does not define, unless the client has turned those off.
  void notifyOwn(std::string_view method, const nlohmann::json& params) const {
    if (editor.settings.ownNotifications) peer.notify(method, params);
  }
};

}  // namespace includelens
