// What a compile command means to the preprocessor. The scanner knows nothing else of flags or compilers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/model/database.hpp"

namespace includelens {

enum class CompilerFamily : std::uint8_t { gcc, clang, msvc };

/// What a precompiled header costs, in percent of the cost of parsing the same headers.
struct PrecompilingOverhead {
  std::int64_t toBuild = 0;
  std::int64_t toLoad = 0;
};

inline PrecompilingOverhead precompilingOverheadOf(CompilerFamily family) {
  constexpr PrecompilingOverhead ofClang{130, 5};
  constexpr PrecompilingOverhead ofOthers{200, 15};
  return family == CompilerFamily::clang ? ofClang : ofOthers;
}

/// The language rules that a compiler applies under one set of flags.
struct Dialect {
  CompilerFamily family = CompilerFamily::gcc;
  bool cplusplus = true;
  bool assembly = false;
  bool rawStrings = true;
  bool digitSeparators = true;
  bool trigraphs = false;
  bool digraphs = true;
  bool lineComments = true;   ///< False in strict C89.
  bool elifdef = true;        ///< `#elifdef` and `#elifndef` are directives.
  bool trueIsOne = true;      ///< `true` is a keyword in conditions: C++ and C23.
  bool operatorNames = true;  ///< `and`, `not` and the like are operators.
  bool unsignedChar = false;
  bool unsignedWideChar = false;
  /// Decides whether `, ## __VA_ARGS__` drops its comma in a macro with no other parameter.
  bool strictIso = false;
  bool modules = false;  ///< `module` and `import` start directives.
  /// Backslashes in header names, `#pragma include_alias`, and suffixes such as `i64`.
  bool microsoftExtensions = false;
  /// The search through open includers, and those habits of cl's macros that Clang imitates.
  bool microsoftCompatibility = false;
  bool traditionalMacros = false;  ///< Macros expand as in cl without `/Zc:preprocessor`.

  bool operator==(const Dialect&) const = default;
};

/// A module of the standard library, such as `std`, which comes as a source for each build to compile.
struct StandardModule {
  std::string source;
  std::vector<std::string> systemFolders;  ///< Compiling it needs these on the search path.
};

/// One compiler under one set of relevant flags. Safe to use from any thread.
class Toolchain {
public:
  virtual ~Toolchain() = default;

  virtual const Dialect& dialect() const = 0;
  /// `#define` lines, without those that come from a forced include such as stdc-predef.h.
  virtual const std::string& predefinedMacros() const = 0;
  /// The operators that this compiler has, such as `__has_builtin`, `__is_identifier` and `__has_include`.
  virtual const std::vector<std::string>& operators() const = 0;

  /// The value of a query spelled without spaces, such as `__has_cpp_attribute(gnu::cold)` or
  /// `__has_warning("-Wall")`. Returns nothing until the compiler has answered it.
  virtual std::optional<std::int64_t> answer(const std::string& query) const = 0;
  /// Runs the compiler once, after which each of `queries` has an answer. Returns false if the compiler
  /// failed on some: those stay unanswered, and it is not run for them again.
  virtual bool ask(std::span<const std::string> queries) const = 0;
  /// Returns nothing unless the library has this module. The first call runs the compiler.
  virtual std::optional<StandardModule> standardModule(std::string_view /*name*/) const {
    return std::nullopt;
  }
};

/// From a header's name in lower case, to its path or to another name.
using HeaderMap = std::unordered_map<std::string, std::string>;

struct SearchFolder {
  std::string path;  ///< Absolute; `..` and links are left for the file system to resolve. It need not exist.
  bool system = false;
  bool holdsFrameworks = false;          ///< `<Foo/a.h>` is looked for as `Foo.framework/Headers/a.h`.
  std::shared_ptr<const HeaderMap> map;  ///< It is set if the path is a header map, and no folder.

  bool operator==(const SearchFolder&) const = default;
};

struct ForcedInclude {
  enum class Kind : std::uint8_t {
    include,     ///< `-include`: looked up in the entry's directory, then as a quoted include.
    macrosOnly,  ///< `-imacros`: the same, but its code is dropped.
    implicit,    ///< GCC's stdc-predef.h: looked up as an angled include, and may be missing.
  };
  std::string name;
  Kind kind = Kind::include;
};

struct PreprocessorSetup {
  std::shared_ptr<const Toolchain> toolchain;  ///< Never null.
  /// In search order, with the compiler's own folders, and duplicates dropped as that compiler drops them.
  std::vector<SearchFolder> searchPath;
  std::size_t firstAngled = 0;         ///< The folders before this one serve quoted includes only.
  bool searchesBesideIncluder = true;  ///< False after `-I-`.
  /// These three follow the command, so they hold for a compiler that stands in for cl too.
  bool searchesOpenIncluders = false;  ///< A quoted name is also looked for beside each includer's includers.
  bool takesMicrosoftNames = false;    ///< A name may have backslashes, or an alias.
  bool ignoresCase = false;            ///< Names match in any case, even on a volume where they would not.
  /// The header that `/Yc` or `/Yu` names, which the unit must include. `/Yu` skips all before that.
  std::string precompiledThrough;
  bool usesPrecompiled = false;
  /// `-D` and `-U` in order, each as a directive without a line end: `#define A 1`, `#undef B`.
  std::vector<std::string> macroDirectives;
  std::vector<ForcedInclude> forcedIncludes;  ///< In the order in which they are read.
  std::vector<std::string> embedFolders;      ///< Where `#embed` looks; absolute.
  /// The modules that the command names as compiled files, and the folders that hold others.
  std::vector<std::string> prebuiltModules;
  std::vector<std::string> prebuiltModuleFolders;
  bool preprocessed = true;  ///< False if the compiler obeys no directive in this source, as in a `.s` file.
  bool hasCompiler = true;   ///< False if neither the command's compiler nor a stand-in could be asked.
  /// Why the scan may differ from the real compiler, each with its remedy. Empty when it is exact.
  std::vector<std::string> inexactBecause;
};

struct VettedCommand;
/// Maps an absolute path to the path to use in its place.
using PathRewriter = std::function<std::string(const std::string&)>;

/// Turns entries into setups. Safe to use from any thread; the first use of a compiler runs it.
class SetupProvider {
public:
  virtual ~SetupProvider() = default;
  /// Never throws for a bad entry: `inexactBecause` says what is wrong.
  virtual PreprocessorSetup setupFor(const CompileEntry& entry) const = 0;
  /// The entry's own command, if it may be run. Given `rewrite`, the directory and each file or folder in the
  /// arguments is made absolute and passed through it.
  virtual VettedCommand vettedCommandFor(const CompileEntry& entry, const PathRewriter& rewrite = {}) const;
  /// Tells what comparing some units with their compiler has shown. It may throw InputError.
  virtual void noteVerified(std::span<const CompileEntry* const> /*equal*/,
                            std::span<const CompileEntry* const> /*different*/) const {}

  /// Whether a compiler has been installed, changed or removed since it was looked for. Only a new provider
  /// then gives the right answers.
  virtual bool isStale() const { return false; }
  /// The files to watch for that, whether or not they exist.
  virtual std::vector<std::string> inputs() const { return {}; }
};

}  // namespace includelens
