#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "graph/names/include_uses.hpp"

namespace includelens {

/// An editor has no flags, so its users are told of settings.
enum class Reader : std::uint8_t { shell, editor };

/// The result is a clause, and is empty for `Obstacle::none`.
std::string obstacleText(Obstacle obstacle, Reader reader = Reader::shell);
/// Says why an include that no name needs may be needed all the same. It is empty if nothing suggests so.
std::string keptBecause(const IncludeUse& use);
/// Returns a clause such as "needed only by the private member `start`". `quoted` marks a name as code.
std::string neededOnlyByText(std::span<const NeedingDeclaration> declarations,
                             const std::function<std::string(std::string_view)>& quoted = {});
/// Returns the usual way to free an include that only these declarations need, as a command.
std::string_view remedyFor(std::span<const NeedingDeclaration> declarations);

}  // namespace includelens
