#include "graph/build/compilers/driver.hpp"

#include <fmt/core.h>

#include "graph/support/sorted.hpp"

namespace includelens::driver {
namespace {

bool predefines(const Toolchain& toolchain, std::string_view macro) {
  return toolchain.predefinedMacros().find(fmt::format("#define {} ", macro)) != std::string::npos;
}

// The extra errors are for code that compiles without a declaration, and then does something else.
void addCheckingFlags(const Dialect& dialect, Arguments& arguments) {
  append(arguments, {"-fdiagnostics-color=never", "-fmessage-length=0",
                     dialect.family == CompilerFamily::gcc ? "-fmax-errors=20" : "-ferror-limit=20"});
  if (dialect.assembly) return;
  arguments.emplace_back(dialect.cplusplus ? "-Werror=delete-incomplete"
                                           : "-Werror=implicit-function-declaration");
}

/// Makes the output reproducible, and puts each definition in a section of its own.
void addEmittingFlags(const Dialect& dialect, Arguments& arguments) {
  append(arguments, {"-S", "-g0", "-fno-lto", "-fno-verbose-asm", "-ffunction-sections", "-fdata-sections",
                     "-Wno-builtin-macro-redefined", R"(-D__DATE__="Jan  1 1970")",
                     R"(-D__TIME__="00:00:00")", R"(-D__TIMESTAMP__="Thu Jan  1 00:00:00 1970")"});
  // The one harmless initialiser: libstdc++'s `static ios_base::Init __ioinit;` becomes an unused pointer.
  // It cannot be left out afterwards, since GCC puts all of a unit's initialisers into one function.
  if (dialect.cplusplus) arguments.emplace_back("-D__ioinit=*__ioinit __attribute__((__unused__))");
  if (dialect.family == CompilerFamily::gcc) {
    // Reordering makes GCC drop unused variables even at -O0.
    append(arguments, {"-ftoplevel-reorder", "-fno-section-anchors", "-frandom-seed=0"});
  } else {
    // These need link-time optimisation.
    append(arguments, {"-fno-whole-program-vtables", "-fno-sanitize=cfi"});
  }
}

/// The macros keep the values of the unit's own -O level, so that the same branches are compiled.
void skipOptimisation(const Toolchain& toolchain, Arguments& arguments) {
  append(arguments, {"-O0", "-D__OPTIMIZE__=1"});
  if (predefines(toolchain, "__OPTIMIZE_SIZE__")) arguments.emplace_back("-D__OPTIMIZE_SIZE__=1");
  if (!predefines(toolchain, "__NO_INLINE__")) arguments.emplace_back("-U__NO_INLINE__");
}

}  // namespace

// `-iquote=/.` makes the compiler show its sysroot as a quoted folder.
Arguments probeArguments(const std::string& language, const Arguments& flags) {
  Arguments arguments = {"-E", "-dD", "-v", "-iquote=/."};
  append(arguments, flags);
  append(arguments, {"-x", language, "-"});
  return arguments;
}

Arguments preprocessArguments() { return {"-E", "-w"}; }

Arguments compileArguments(const Toolchain& toolchain, const CompileOptions& options) {
  const Dialect& dialect = toolchain.dialect();
  Arguments arguments;
  if (options.toleratesWarnings) arguments.emplace_back("-Wno-error");
  addCheckingFlags(dialect, arguments);
  append(arguments, {"-MD", "-MF", options.ruleFile});
  // Without this, GCC does not list the files within a precompiled header.
  if (dialect.family == CompilerFamily::gcc) arguments.emplace_back("-fpch-deps");
  if (dialect.assembly) {
    append(arguments, {"-E", "-P"});
  } else if (options.assemblyFile.empty()) {
    arguments.emplace_back("-fsyntax-only");
  } else {
    addEmittingFlags(dialect, arguments);
    if (options.skipsOptimisation) skipOptimisation(toolchain, arguments);
  }
  if (!options.assemblyFile.empty()) append(arguments, {"-o", options.assemblyFile});
  return arguments;
}

// C compiles quickly, and its inline functions emit nothing unless they are inlined.
bool canSkipOptimisation(const Toolchain& toolchain) {
  return toolchain.dialect().cplusplus && predefines(toolchain, "__OPTIMIZE__") &&
         !predefines(toolchain, "__FAST_MATH__");
}

}  // namespace includelens::driver
