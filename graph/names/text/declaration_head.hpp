// The tokens that open a declaration, and what they show without knowing any name.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/names/text/declarations.hpp"

namespace includelens {

using Tokens = std::span<const CodeToken>;

bool looksLikeMacro(std::string_view name);
/// Returns the position after the bracket that closes the one at `open`.
std::size_t afterGroup(Tokens tokens, std::size_t open);
/// Returns the position after the function whose first brace is at `open`. That may start an initialiser, as
/// in `A() : a{1}, b{2} {}`.
std::size_t afterDefinition(Tokens code, std::size_t open);
/// Returns the position of the next token outside any brackets.
std::size_t nextOutside(Tokens tokens, std::size_t at);
/// Returns `vector` for `const std::vector<int> name`.
NameKey leadingType(Tokens tokens);
/// Returns the names that may be types, which are all but the names of parameters.
std::vector<NameKey> typeNamesIn(Tokens tokens);
/// Returns `T` for `template <class T> …`, where it hides any other `T`.
std::vector<std::string_view> templateParametersOf(Tokens tokens);

/// A head is the tokens of a declaration before its `;` or `{`. `keywords` are those outside its brackets.
struct Head {
  Tokens tokens;
  bool hasBody = false;
  std::vector<std::size_t> keywords;

  Head(Tokens headTokens, bool body);
  std::size_t find(std::string_view keyword) const;
  bool has(std::string_view keyword) const { return find(keyword) < tokens.size(); }
  Tokens after(std::string_view keyword) const { return tokens.subspan(find(keyword) + 1); }

  /// Returns `a::B<T>::` for the name in `void a::B<T>::f()`.
  Tokens qualifierBefore(std::size_t name) const;
  /// Whether many units may define the function whose name is at this position.
  bool mayBeInline(std::size_t name) const;
  /// Whether it is a template or has `auto`, so that its body decides what types it handles or returns.
  bool isGeneric() const;
  /// Whether its body is that of a namespace, or of `extern "C"`.
  bool opensNamespace() const;
  /// Whether its body is that of a class or an enum.
  bool definesType() const;
  /// Whether it is an explicit instantiation, such as `template class A<int>`.
  bool instantiates() const;
  /// Whether an attribute such as `constructor` or `used` gives it an effect although nothing names it.
  bool hasKeepingAttribute() const;
};

/// Reads from `at` up to the next `;` or brace, and leaves `at` there.
Head readHead(Tokens code, std::size_t& at);

/// The parts of what follows `#define`, which must not be empty.
struct MacroDefinition {
  Tokens parameters;  ///< They have their parentheses and commas.
  Tokens body;

  explicit MacroDefinition(Tokens tokens);
  bool pastes() const;
  bool hasParameter(std::string_view name) const;
};

struct ClassHead {
  std::string_view name;
  bool qualified = false;
  bool specialised = false;
  bool hasBases = false;
  std::size_t length = 0;  ///< This counts its tokens, without the bases.
};

/// Reads what follows a class key. Returns nothing if that is only the type of a function or a variable.
std::optional<ClassHead> readClassHead(Tokens tokens);

}  // namespace includelens
