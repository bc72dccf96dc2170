// What a text declares, judged by its tokens alone. This guides the choice of edits, but proves none safe.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

/// A key is a name's hash. A collision can only keep an include that could be removed.
using NameKey = std::size_t;
inline NameKey keyOf(std::string_view name) { return std::hash<std::string_view>()(name); }

/// Every output operator names a stream, so that says nothing of the code that uses one.
inline bool isStream(NameKey name) {
  return name == keyOf("ostream") || name == keyOf("istream") || name == keyOf("basic_ostream") ||
         name == keyOf("basic_istream");
}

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
  NameKey owner = 0;        ///< A member belongs to the class of this name.
  std::uint32_t scope = 0;  ///< This indexes `FileDeclarations::scopes`.
  NodeId file{};            ///< The caller fills this in.
  std::uint32_t line = 0;
  std::uint32_t firstType = 0;  ///< This and the counts are for `FileDeclarations::typesOf` and `relatedTo`.
  std::uint32_t firstRelated = 0;
  std::uint16_t relatedCount = 0;
  std::uint8_t typeCount : 6 = 0;
  bool hasBases : 1 = false;
  bool takesArguments : 1 = false;  ///< It is a function-like macro.
  bool pastes : 1 = false;          ///< It is a macro with `##`.
  bool isGeneric : 1 = false;       ///< It is a template, or part of one.
  bool isNestedClass : 1 = false;
  bool isQualified : 1 = false;    ///< It defines a class that another class declares, as in `struct A::B {`.
  bool isConditional : 1 = false;  ///< It is under a condition other than the include guard.
  Kind kind = Kind::macro;
  ClassKey classKey = ClassKey::none;  ///< It is set if one plain line can forward-declare the class.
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
  std::vector<NameKey> related;  ///< These are the names in the body of a member of a template.
};

/// Libraries call such a function on their users' types, and find it through the arguments.
bool isCustomisationPoint(std::string_view function);

/// A place where a text opens a namespace that any other text can open by the same name.
struct NamespaceOpening {
  std::uint32_t scope = 0;
  std::uint32_t line = 0;
  std::uint32_t braceLine = 0;
};

struct FileDeclarations {
  std::vector<Declaration> declarations;
  /// Each is the namespaces around a declaration, outermost first. The first is the global one.
  std::vector<std::vector<std::string>> scopes;
  std::vector<NamespaceOpening> openings;
  std::vector<NameKey> typeNames;
  std::vector<Extension> extensions;
  /// Its templates call these functions by an unqualified name, so later overloads can be chosen.
  std::vector<NameKey> templateCalls;
  /// These are the macros that it invokes outside functions, and their arguments. Any name may come of them.
  std::vector<NameKey> macroWords;
  std::vector<NameKey> elaboratedNames;  ///< They are sorted. It points to them as in `struct Node* next`.
  std::vector<NameKey> qualifiers;       ///< They are sorted. It has each before `::` or after `namespace`.
  std::vector<std::string> usedSpaces;   ///< These are inline, or its using-directives name them.
  // With any of these, the file can matter to a unit that uses none of its names.
  bool definesObjects = false;
  bool usesNamespace = false;  ///< It has a `using namespace` at global scope.
  /// It has an explicit instantiation, or a function that is not inline or that an attribute keeps.
  bool definesSymbols = false;

  /// Returns the names in a class's bases, an alias's target, a variable's type or a function's result.
  std::span<const NameKey> typesOf(const Declaration& declaration) const {
    return std::span(typeNames).subspan(declaration.firstType, declaration.typeCount);
  }
  /// Returns the names that code can come to use through the declaration, besides its types: those of a
  /// function's parameters, of a template's or a macro's body, and of what a class destroys. A template
  /// that writes `<<` has `<<` among them.
  std::span<const NameKey> relatedTo(const Declaration& declaration) const {
    return std::span(typeNames).subspan(declaration.firstRelated, declaration.relatedCount);
  }
};

/// A library's declarations have no related names, which would take too much memory.
FileDeclarations declarationsOf(const TokenizedText& text, bool isLibrary = false);

}  // namespace includelens
