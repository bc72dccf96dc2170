// Which of a text's declarations mention some names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/lex/code_tokens.hpp"

namespace includelens {

struct NeedingDeclaration {
  enum class Kind : std::uint8_t {
    privateMember,  ///< These two are data members.
    member,
    functionBody,  ///< It is no template, and only its body has the names.
    other,
  };
  std::string declaration;  ///< This is its name.
  std::uint32_t line = 0;
  Kind kind = Kind::other;
};

/// Each name may have one qualifier. The result is empty if more than `limit` declarations have them, or if a
/// macro or a condition does.
std::vector<NeedingDeclaration> declarationsNeeding(std::span<const std::string> names,
                                                    const TokenizedText& text, std::size_t limit);

/// Whether the text only declares things with this class, as in `void print(std::ostream& out);`. No code
/// mentions it, or a member or a function that has its type.
bool onlyDeclaresWith(std::string_view type, const TokenizedText& text);

}  // namespace includelens
