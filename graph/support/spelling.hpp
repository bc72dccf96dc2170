#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// The few `known` names of which `typed` could be a misspelling, best first.
std::vector<std::string_view> nearMisses(std::string_view typed, std::span<const std::string_view> known);

/// "unknown KIND 'typed'; did you mean 'known'?", or a list of the known names if none is near.
std::string unknownNameMessage(std::string_view kind, std::string_view typed,
                               std::span<const std::string_view> known);

}  // namespace includelens
