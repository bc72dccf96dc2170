// The `[advise]` table of .includelens.toml.
#pragma once

#include <array>

#include "graph/project/file_patterns.hpp"

namespace includelens {

enum class AdviceKind : std::uint8_t { remove, move, narrow, forwardDeclare };
/// In the order of `AdviceKind`.
inline constexpr std::array<std::string_view, 4> adviceKindNames = {"remove", "move", "narrow",
                                                                    "forwardDeclare"};

struct AdviceSettings {
  FilePatterns publicHeaders{{"**/include/**"}};
  FilePatterns ignore;
  std::uint32_t ignoreLine = 0;
  std::vector<AdviceKind> disabled;
};

}  // namespace includelens
