// One client's line to the server, as the parts of its session share it. For the loop's thread only.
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
  Workspace::ClientId client = 0;  ///< Zero until it has joined the workspace.

  Workspace& workspace() const { return *host.workspace; }
  View view() const { return workspace().viewOf(client); }
  /// `text` may hold file names, which stay text.
  void showMessage(protocol::MessageType type, std::string_view text) const;
};

}  // namespace includelens
