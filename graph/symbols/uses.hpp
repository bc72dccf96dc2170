// The names that a text mentions, and how. Those in macros and in inactive branches count too.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"

namespace includelens {

/// A use sums up every mention of one name with one qualifier.
struct Use {
  std::string_view name;
  std::string_view qualifier;  ///< It is `b` for `a::b::name`, and `memberAccess` after `.` and `->`.
  bool onlyIndirect = true;    ///< As a class, it is used by pointer or reference alone.
  bool called = false;
  bool takesRange = false;    ///< It is called with `begin` in its first argument.
  bool declaredHere = false;  ///< Somewhere it looks like the name of a variable, parameter or function.
  bool conditional = false;   ///< Some mention is in code under a condition other than the guard.
};

inline constexpr std::string_view memberAccess = ".";

struct FileUses {
  std::vector<Use> uses;                     ///< They are in order of first mention.
  std::vector<std::string_view> openSpaces;  ///< It opens these or names them in `using namespace`.
  bool deletes = false;  ///< Deleting an object of an incomplete class compiles, and skips its destructor.
};

FileUses usesOf(const TokenizedText& text);

}  // namespace includelens
