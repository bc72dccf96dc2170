#include "server/session/link.hpp"

#include <nlohmann/json.hpp>

namespace includelens {

void Link::showMessage(protocol::MessageType type, std::string_view text) const {
  // VS Code makes a link of `[text](target)` in a message, even of one that runs a command.
  std::string message(text);
  for (std::size_t at = 0; (at = message.find("](", at)) != std::string::npos;) message.insert(++at, " ");
  peer.notify("window/showMessage", {{"type", static_cast<int>(type)}, {"message", message}});
}

}  // namespace includelens
