// The text of a file that compiling the loaded build does not vouch for, and all that it mentions.
//
// That is its inactive branches, its templates and inline functions, its macros and what it passes to macros,
// and all of it if it is unbuilt or moc reads it. In a function that is always emitted, such a statement
// brings those with it that declare its locals. Macros count with every definition that they have.
#pragma once

#include <set>
#include <string>

#include "graph/names/visibility.hpp"

namespace includelens {

struct GuardedText {
  enum class Extent : std::uint8_t {
    unchecked,
    allCode,  ///< The functions that the build emits count too, for an answer that no compiler will check.
    unbuilt,  ///< No compiler reads any of it.
  };
  const TokenizedText& tokens;
  Extent extent = Extent::unchecked;
  std::vector<std::uint32_t> skippedBranches;  ///< These are the sorted lines of their directives.
  bool isFragment = false;  ///< It may be inserted anywhere, so it need not consist of declarations.
  bool isC = false;         ///< Then `bool` and `wchar_t` come from headers.
};

struct UncheckedName {
  std::string_view name;
  std::string_view qualifier;  ///< It is as for a `Use`, but `::` for `::name`.
  bool isCalled = false;
  bool isUnseen = false;       ///< No compiler has looked it up, so it may be declared nowhere here.
  bool isDeclaredHere = true;  ///< Each text or macro that has it seems to declare it too.
};

struct UncheckedText {
  struct Statement {
    std::vector<std::uint32_t> names;     ///< These index `UncheckedText::names`.
    std::vector<std::string_view> signs;  ///< These are its runs of punctuation, and `new` and `delete`.
    std::vector<std::uint32_t> sources;   ///< These are as for `includelens::Statement`.
    /// The first so many names decide the type of what it declares. With `auto`, that is all of them.
    std::size_t typeNames = SIZE_MAX;
    bool isOfMacro = false;
    bool callsOwnMacro = false;
    bool callsOtherMacro = false;  ///< It is a library's, or unknown, and may do anything with its arguments.
  };

  std::vector<UncheckedName> names;
  std::vector<Statement> statements;
  std::set<std::string> madeNames;  ///< Macros paste these together, or literals call them.
};

/// The result points into the texts and into the index of names.
UncheckedText uncheckedTextOf(std::span<const GuardedText> texts, const Visibility& visible,
                              NameLookup& lookup);

}  // namespace includelens
