// The ways to write an include of a header, in the order in which a project would choose them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

/// Returns the name with its quotes or angle brackets.
std::string delimited(std::string_view name, IncludeStyle style);

/// An include of the header that the project already has.
struct Precedent {
  std::string_view includer;
  std::string spelling;
};

/// The precedents come first, those nearest to `includer` and most frequent before the rest, and then ever
/// longer suffixes of the path. The last is the relative path, which always leads there.
std::vector<std::string> spellingsOf(const std::string& header, std::string_view includer,
                                     std::span<const Precedent> precedents, IncludeStyle style);

/// Returns the file that the spelling leads to from `includer`.
std::optional<std::string> resolveSpelling(const Scan::Resolver& resolver, std::string_view spelling,
                                           const std::string& includer);

}  // namespace includelens
