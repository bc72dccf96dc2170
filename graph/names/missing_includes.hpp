// The names that a file gets only by luck, so that it may fail to compile in another build.
#pragma once

#include <string>
#include <vector>

#include "graph/names/visibility.hpp"

namespace includelens {

struct MissingInclude {
  enum class Cause : std::uint8_t {
    leak,      ///< A library's header happens to bring the standard one.
    forcing,   ///< A precompiled or forced header brings it.
    order,     ///< The file's includer, or its neighbour in a unity build, has read it earlier.
    indirect,  ///< One of the project's headers brings it, which counts only if `isStrict`.
  };
  std::string name;
  std::uint32_t line = 0;
  Cause cause = Cause::leak;
  NodeId header = noFile;           ///< It has the name, unless that is standard.
  std::string_view standardHeader;  ///< It is spelled as this file should spell it.
  bool isConditional = false;       ///< The name is first used under a condition.
};

struct MissingIncludeQuery {
  const TokenizedText& tokens;
  std::vector<std::uint32_t> skippedBranches;  ///< Their code is not judged, since its headers may be unread.
  bool isC = false;
  bool isStrict = false;
};

/// Gives the first name for each header. A fragment, or a header that its provider includes, has none.
std::vector<MissingInclude> missingIncludesOf(const MissingIncludeQuery& query, const Visibility& visible);

}  // namespace includelens
