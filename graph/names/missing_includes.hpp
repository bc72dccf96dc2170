// The names that a file gets only by luck, so that it may fail to compile in another build.
#pragma once

#include <string>
#include <vector>

#include "graph/names/references.hpp"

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

/// The names in the branches of a file that its unit takes. The others are not judged, since their headers
/// may be unread. The tokens and the visibility must outlive it.
struct CompiledNames {
  CompiledNames(const TokenizedText& text, std::vector<std::uint32_t> skipped, const Visibility& visibility);
  CompiledNames(const CompiledNames&) = delete;
  CompiledNames& operator=(const CompiledNames&) = delete;

  const TokenizedText& tokens;
  std::vector<std::uint32_t> skippedBranches;
  const Visibility& visible;
  FileUses uses;
  std::vector<Reference> references;
};

struct MissingIncludeQuery {
  bool isC = false;
  bool isStrict = false;
};

/// Gives the first name for each header. A fragment, or a header that its provider includes, has none.
std::vector<MissingInclude> missingIncludesOf(const CompiledNames& names, const MissingIncludeQuery& query);

}  // namespace includelens
