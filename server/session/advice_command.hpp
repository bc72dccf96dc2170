// The code actions that change an include or split a header: plan the edit, perhaps verify it, and have the
// editor apply it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/features/commands.hpp"
#include "server/session/slow_requests.hpp"

namespace includelens {

/// `argument` is `{file, position}`.
void applyAdvice(Link& link, SlowRequests& requests, const protocol::RequestId& id,
                 const nlohmann::json& argument, CommandKind kind);

}  // namespace includelens
