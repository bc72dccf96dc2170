// What a text declares, judged by its tokens alone. This guides the choice of edits, but proves none safe.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

/// A key is a name's hash. A collision can only keep an include that could be removed.
using NameKey = std::size_t;
inline NameKey keyOf(std::string_view name) { return std::hash<std::string_view>()(name); }

struct Declaration {
  enum class Kind : std::uint8_t {
    macro,
    type,  ///< It defines a class or an enum.
    forward,
    specialisation,
    alias,
    prototype,
    function,
    value,  ///< It is a variable, an enumerator or a concept.
    member,
    space,  ///< It is a namespace.
    spaceAlias,
    macroArgument,  ///< It is passed to a macro at namespace scope, which may declare it.
  };
  enum class ClassKey : std::uint8_t { none, classKey, structKey, unionKey };

  NameKey name = 0;
  NameKey aliased = 0;      ///< An alias stands for this type, without template arguments.
  std::uint32_t scope = 0;  ///< This indexes `FileDeclarations::scopes`.
  FileId file{};            ///< The caller fills this in.
  Kind kind = Kind::macro;
  ClassKey classKey = ClassKey::none;  ///< It is set if one plain line can forward-declare the class.
  bool hasBases = false;
};

/// An extension is a declaration at namespace scope that may add to what another file declares. Code can then
/// depend on it without naming it.
struct Extension {
  enum class Kind : std::uint8_t {
    specialisation,
    overload,    ///< It is any function or operator.
    body,        ///< It defines a member outside its class.
    invocation,  ///< It invokes a macro, which may expand to any of these.
    completion,  ///< It defines a class.
  };
  Kind kind = Kind::overload;
  std::string name;
  std::vector<NameKey> subjects;  ///< It applies to these types.
  std::uint32_t scope = 0;
};

struct FileDeclarations {
  std::vector<Declaration> declarations;
  /// Each is the namespaces around a declaration, outermost first. The first is the global one.
  std::vector<std::vector<std::string>> scopes;
  std::vector<Extension> extensions;
  /// Its templates call these functions by an unqualified name, so later overloads can be chosen.
  std::vector<NameKey> templateCalls;
  // With any of these, the file can matter to a unit that uses none of its names.
  bool definesObjects = false;
  bool usesNamespace = false;  ///< It has a `using namespace` at global scope.
  /// It has an explicit instantiation, or a function that is not inline or that an attribute keeps.
  bool definesSymbols = false;
};

FileDeclarations declarationsOf(const TokenizedText& text);

}  // namespace includelens
