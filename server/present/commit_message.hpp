// A piece of advice as a commit that `git am` applies.
#pragma once

#include <string>
#include <string_view>

#include "graph/advice/review/advice.hpp"

namespace includelens {

/// Returns a subject, a blank line and a body. The paths in `piece` are as users see them.
std::string commitMessageOf(const Advice& piece, const Size& build);
/// Returns one message of a mailbox, as `git format-patch` writes it.
std::string asMail(std::string_view message, std::string_view patch, std::size_t number, std::size_t total);

}  // namespace includelens
