// What a text declares, as far as its tokens tell. Good for choosing edits, and never proof that one is safe.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

/// A name's hash. A collision can only keep an include that could go.
using NameKey = std::size_t;
inline NameKey keyOf(std::string_view name) { return std::hash<std::string_view>()(name); }

struct Declaration {
  enum class Kind : std::uint8_t {
    macro,
    type,  ///< The definition of a class or an enum.
    forward,
    specialisation,
    alias,
    prototype,
    function,
    value,  ///< A variable, an enumerator or a concept.
    member,
    space,  ///< A namespace.
    spaceAlias,
    macroArgument,  ///< Given to a macro at namespace scope, which may well declare it.
  };
  enum class ClassKey : std::uint8_t { none, classKey, structKey, unionKey };

  NameKey name = 0;
  NameKey aliased = 0;      ///< For an alias: the type that it stands for, without arguments.
  std::uint32_t scope = 0;  ///< Indexes `FileDeclarations::scopes`.
  FileId file{};            ///< Left for the index to fill.
  Kind kind = Kind::macro;
  ClassKey classKey = ClassKey::none;  ///< Set for a class that one plain line can declare.
  bool hasBases = false;
};

/// A declaration at namespace scope that may add to something which another file declares. Code can then
/// depend on it without naming it.
struct Extension {
  enum class Kind : std::uint8_t {
    specialisation,
    overload,    ///< Any function or operator.
    body,        ///< The definition of a member outside its class.
    invocation,  ///< Of a macro, which may expand to any of these.
    completion,  ///< The definition of a class.
  };
  Kind kind = Kind::overload;
  std::string name;
  std::vector<NameKey> subjects;  ///< The types that it is for.
  std::uint32_t scope = 0;
};

struct FileDeclarations {
  std::vector<Declaration> declarations;
  /// Each is the namespaces around a declaration, outermost first. The first is the global one.
  std::vector<std::vector<std::string>> scopes;
  std::vector<Extension> extensions;
  /// The functions that its templates call by a bare name, which later overloads can answer.
  std::vector<NameKey> templateCalls;
  // With any of these, it can matter to a unit that names nothing of it.
  bool definesObjects = false;
  bool usesNamespace = false;  ///< It has a `using namespace` at global scope.
  bool definesSymbols =
      false;  ///< Functions that are not inline or that an attribute keeps, or instantiations.
};

FileDeclarations declarationsOf(const TokenizedText& text);

}  // namespace includelens
