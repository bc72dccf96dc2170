// What the preprocessor needs of one file: its directives, and the size of the code between them.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/include_lines.hpp"
#include "graph/lex/token.hpp"
#include "graph/model/preprocessor_setup.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens::lex {

/// There is no `#endif`: a branch knows where it ends. Directives without effect on includes are dropped.
enum class DirectiveKind : std::uint8_t {
  define,
  undef,
  include,
  includeNext,
  import,
  ifExpression,
  ifDefined,
  ifUndefined,
  elifExpression,
  elifDefined,
  elifUndefined,
  elseBranch,
  pragmaOnce,
  pushMacro,
  popMacro,
  includeAlias,
  renumber,  ///< `#line`.
  embed,
  // These three are directives only in a dialect that has modules. Their lines count as code in any.
  moduleInterface,       ///< `export module`.
  moduleImplementation,  ///< `module` with a name.
  moduleImport,
  error,
  invalid,  ///< `body` says why.
  builtin,  ///< Stands in the macro table for `__LINE__`, `__has_include` and other built-in macros.
};

inline bool isInclude(DirectiveKind kind) {
  return kind >= DirectiveKind::include && kind <= DirectiveKind::import;
}
inline bool isModuleLine(DirectiveKind kind) {
  return kind >= DirectiveKind::moduleInterface && kind <= DirectiveKind::moduleImport;
}
inline bool isBranch(DirectiveKind kind) {
  return kind >= DirectiveKind::ifExpression && kind <= DirectiveKind::elseBranch;
}
inline bool isLaterBranch(DirectiveKind kind) {
  return isBranch(kind) && kind >= DirectiveKind::elifExpression;
}

/// A directive's body as tokens. For a macro, they are its replacement list.
struct ParsedBody {
  std::vector<Token> tokens;
  bool functionLike = false;
  bool variadic = false;
  std::uint32_t parameters = 0;  ///< The variadic one included.
};

struct Directive {
  DirectiveKind kind = DirectiveKind::invalid;
  LexRules rules = 0;
  IncludeStyle style = IncludeStyle::computed;
  bool hasLaterBranch : 1 = false;  ///< Then `next` is that branch.
  bool spansLines : 1 = false;      ///< This is set only for conditions.
  NameId name = noName;             ///< The macro or header that it names.
  std::uint32_t next = 0;           ///< For a branch, the first directive after its contents.
  std::uint32_t region = 0;         ///< The region that a branch opens, or that holds any other directive.
  std::uint32_t line = 0;
  std::uint32_t bodySize = 0;
  const char* bodyData = nullptr;

  /// The rest of the line after `name`, or after the keyword, less comments and splices.
  std::string_view body() const { return {bodyData, bodySize}; }
  /// Parsed on first use, from any thread: most macros are never expanded. Throws DirectiveError.
  const ParsedBody& parsed(NameTable& names) const;

private:
  friend struct SourceFile;
  mutable const ParsedBody* parsed_ = nullptr;  // Owned by the SourceFile; accessed through atomic_ref.
};

/// Region 0 is the file's top level; each conditional branch is a further one.
struct Region {
  std::uint32_t codeBytes = 0;  ///< This excludes the regions nested in it.
  std::uint32_t directive = 0;
  std::uint32_t parent = 0;
  std::uint32_t earlierBranch = 0;  ///< The region before it in its `#if` group, or 0.
  /// A macro that the branch defines and that its `#if` group tests, so that a second reading skips it.
  NameId ownGuard = noName;

  bool operator==(const Region&) const = default;
};

struct LineProblem {
  std::uint32_t line = 0;
  std::string message;

  bool operator==(const LineProblem&) const = default;
};

/// Immutable once lexed.
struct SourceFile {
  std::vector<Directive> directives;
  std::vector<Region> regions{1};
  std::vector<char> bodies;
  /// Faults that hold in every unit, such as an unclosed `#if`.
  std::vector<LineProblem> problems;
  /// While this macro is defined, reading the file has no effect.
  NameId guard = noName;
  bool hasPragmaOnce = false;
  LexRules sensitiveTo = 0;  ///< The rules under which it would lex differently.

  /// Why the file could not be read; empty if it could.
  std::string failure;
  platform::FileStamp stamp;    ///< For a replaced text, only its size.
  std::size_t contentHash = 0;  ///< This is set only if `hasPragmaOnce` is.

  SourceFile() = default;
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile();

  /// Whether any unit would take the same path through both. Lines and sizes may differ.
  bool preprocessesLike(const SourceFile& other) const;
  /// Whether the two also agree in every line number and size.
  bool measuresLike(const SourceFile& other) const;
  /// Files that `#pragma once` treats as one have equal identities. Returns 0 if no other can equal this one.
  std::size_t onceIdentity(CompilerFamily family) const;
  /// A branch's directive as text, such as `#ifdef NDEBUG`.
  std::string spellingOfBranch(std::uint32_t region, const NameTable& names) const;
};

}  // namespace includelens::lex
