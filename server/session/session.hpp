// One client's conversation: its lifecycle, and which part of the server answers each message.
#pragma once

#include <memory>

#include "protocol/connection.hpp"
#include "server/session/host.hpp"

namespace includelens {

std::shared_ptr<protocol::Receiver> startSession(Host& host,
                                                 std::shared_ptr<protocol::Connection> connection);

}  // namespace includelens
