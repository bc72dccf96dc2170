#pragma once

#include <cstdint>
#include <string>

#include "graph/names/include_uses.hpp"

namespace includelens {

/// An editor has no flags, so its users are told of settings.
enum class Reader : std::uint8_t { shell, editor };

/// The result is a clause, and is empty for `Obstacle::none`.
std::string obstacleText(Obstacle obstacle, Reader reader = Reader::shell);
/// Says why an include that no name needs may be needed all the same. It is empty if nothing suggests so.
std::string keptBecause(const IncludeUse& use);

}  // namespace includelens
