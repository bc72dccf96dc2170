// The names that a text mentions, and how. Those in macros and in inactive branches count too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/names/text/declaration_head.hpp"

namespace includelens {

/// A use sums up every mention of one name with one qualifier.
struct Use {
  std::string_view name;
  std::string_view qualifier;  ///< It is `b` for `a::b::name`, and `memberAccess` after `.` and `->`.
  std::uint32_t line = 0;      ///< This is the line of the first mention.
  bool onlyIndirect = true;    ///< As a class, it is used by pointer or reference alone.
  bool onlyPointedTo = true;   ///< Likewise, but a smart pointer counts as a pointer.
  bool called = false;         ///< It is called, or has template arguments, other than where it is declared.
  bool usedAsType = false;
  bool onlyQualifies = true;       ///< It always precedes `::` or follows `namespace`.
  bool onlyPassedToMacros = true;  ///< It is always the whole of a macro's first argument.
  bool followsTemplate = true;     ///< It is a member, and is always written as in `Box<T>::name`.
  bool takesRange = false;         ///< It is called with `begin` in its first argument.
  bool declaredHere = false;       ///< Somewhere it looks like the name of a variable, parameter or function.
  bool onlyDeclared = true;        ///< Every mention looks like that.

  /// Returns the name with its qualifier.
  std::string spelling() const;
};

inline constexpr std::string_view memberAccess = ".";

struct FileUses {
  std::vector<Use> uses;                       ///< They are in order of first mention.
  std::vector<std::string_view> openSpaces;    ///< It opens these or names them in `using namespace`.
  std::vector<std::string_view> spaceAliases;  ///< Those in function bodies are among them.
  bool pastes = false;                         ///< One of its macros has `##`.
  bool deletes = false;  ///< Deleting an object of an incomplete class compiles, and skips its destructor.
};

FileUses usesOf(const TokenizedText& text);

/// Returns `_kb` for `2_kb` and `sv` for `"a"sv`, but nothing for the language's own suffixes.
std::string_view literalSuffixAt(Tokens tokens, std::size_t at);

}  // namespace includelens
