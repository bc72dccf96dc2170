#include "graph/build/compilers/driver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/added_flags.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens::driver {
namespace {

bool predefines(const Toolchain& toolchain, std::string_view macro) {
  return toolchain.predefinedMacros().find(fmt::format("#define {} ", macro)) != std::string::npos;
}

/// Returns 0 for another compiler.
std::uint32_t majorVersionOfClang(const Toolchain& toolchain) {
  constexpr std::string_view definition = "#define __clang_major__ ";
  const std::string_view macros = toolchain.predefinedMacros();
  const std::size_t start = macros.find(definition);
  if (start == macros.npos) return 0;
  const std::string_view value = macros.substr(start + definition.size());
  return parseUint32(value.substr(0, value.find('\n'))).value_or(0);
}

/// Leaves out the lines that repeat the user's own words, which could be anything.
bool compilerSays(std::string_view messages, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(splitLines(messages), [&](std::string_view line) {
    const auto has = [line](std::string_view words) { return line.find(words) != line.npos; };
    return !line.starts_with(' ') && std::ranges::any_of(phrases, has) && !has("#error") &&
           !has("warning: ") && !has("note: ") && !has("static assertion") && !has("static_assert");
  });
}

// The extra errors are for code that compiles without a declaration, and then does something else.
void addCheckingFlags(const Dialect& dialect, Arguments& arguments) {
  append(arguments, {"-fdiagnostics-color=never", "-fmessage-length=0",
                     dialect.family == CompilerFamily::gcc ? "-fmax-errors=20" : "-ferror-limit=20"});
  if (dialect.microsoftExtensions) arguments.emplace_back("-fdiagnostics-format=clang");
  if (dialect.assembly) return;
  // GCC gives this warning only in headers, and takes a copy of a source for one because of its `#line`.
  if (dialect.cplusplus && dialect.family == CompilerFamily::gcc)
    arguments.emplace_back("-Wno-subobject-linkage");
  arguments.emplace_back(dialect.cplusplus ? "-Werror=delete-incomplete"
                                           : "-Werror=implicit-function-declaration");
}

/// Makes the output reproducible, and puts each definition in a section of its own.
void addEmittingFlags(const Dialect& dialect, Arguments& arguments) {
  append(arguments, {"-S", "-g0", "-fno-lto", "-fno-verbose-asm", "-ffunction-sections", "-fdata-sections",
                     "-Wno-builtin-macro-redefined", R"(-D__DATE__="Jan  1 1970")",
                     R"(-D__TIME__="00:00:00")", R"(-D__TIMESTAMP__="Thu Jan  1 00:00:00 1970")"});
  // libstdc++'s harmless `static ios_base::Init __ioinit;` becomes an unused pointer.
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
  if (predefines(toolchain, "__FAST_MATH__")) arguments.emplace_back("-ffast-math");
  if (!predefines(toolchain, "__NO_INLINE__")) arguments.emplace_back("-U__NO_INLINE__");
}

// What `/clang:` passes follows all other flags, so the markers for cl's own flags are spelled as those are.
Arguments clangClProbeArguments(const std::string& language, const Arguments& flags, bool seesMarkers) {
  Arguments arguments = {"/E", "-v", "/I", marker::angled, "/external:I", marker::system};
  append(arguments, {"/imsvc", marker::msvc, "/D", marker::macro});
  Arguments gnu = {"-dD",        "-iquote",    marker::quoted, "-iquote", marker::quotedEnd,
                   "-idirafter", marker::after};
  if (seesMarkers) {
    append(arguments, {"/FI", marker::include});
    append(gnu, {"-imacros", marker::macros, "-imacros", marker::macrosEnd});
  }
  append(arguments, spelledFor(DriverStyle::clangCl, gnu));
  append(arguments, flags);
  append(arguments, {language == "c" ? "/TC" : "/TP", "-"});
  return arguments;
}

}  // namespace

std::string msvcSourceArgument(std::string_view language, std::string_view path) {
  return fmt::format("/T{}{}", language == "c" ? 'c' : 'p', path);
}

Arguments spelledFor(DriverStyle style, Arguments arguments) {
  if (style != DriverStyle::clangCl) return arguments;
  for (std::string& argument : arguments) argument.insert(0, "/clang:");
  return arguments;
}

// Only the conforming preprocessor can print macros.
Arguments clMacroArguments(const std::string& language, Arguments flags) {
  append(flags, {"/Zc:preprocessor", "/PD"});
  return probeArguments(DriverStyle::cl, language, flags, false);
}

Arguments probeArguments(DriverStyle style, const std::string& language, const Arguments& flags,
                         bool seesMarkers) {
  if (style == DriverStyle::clangCl) return clangClProbeArguments(language, flags, seesMarkers);
  if (style == DriverStyle::cl) {
    Arguments arguments = {"/nologo", "/EP"};
    append(arguments, flags);
    arguments.push_back(msvcSourceArgument(language, marker::input));
    return arguments;
  }
  Arguments arguments = {"-E", "-dD", "-v"};
  // `-iquote=/.` makes the compiler show its sysroot as a quoted folder.
  append(arguments, {"-iquote", marker::quoted, "-iquote=/.", "-iquote", marker::quotedEnd});
  append(arguments, {"-I", marker::angled, "-isystem", marker::system, "-idirafter", marker::after});
  append(arguments, {fmt::format("-Wp,-isystem,{}", marker::systemPassed), "-D", marker::macro});
  if (seesMarkers) {
    append(arguments, {"-imacros", marker::macros, "-include", marker::include});
    // What `-Wp,` passes follows all that the driver itself is given.
    arguments.push_back(fmt::format("-Wp,-imacros,{}", marker::macrosEnd));
  }
  append(arguments, flags);
  append(arguments, {"-x", language, "-"});
  return arguments;
}

// The folders of these variables follow those of all flags of their kind.
std::vector<std::string> probeVariables() {
  std::vector<std::string> variables;
  for (const std::string_view name : searchPathVariables)
    variables.push_back(fmt::format("{}={}", name, name == "CPATH" ? marker::angledEnd : marker::systemEnd));
  return variables;
}

Arguments fileSearchArguments(std::string_view name, const std::string& sysroot) {
  Arguments arguments = {fmt::format("-print-file-name={}", name)};
  if (!sysroot.empty()) arguments.push_back("--sysroot=" + sysroot);
  return arguments;
}

std::string moduleManifestArgument(const std::vector<std::string>& folders) {
  const bool libcxx =
      std::ranges::any_of(folders, [](const std::string& folder) { return folder.ends_with("/c++/v1"); });
  return fmt::format("-print-file-name={}.modules.json", libcxx ? "libc++" : "libstdc++");
}

void addPreprocessArguments(VettedCommand& command) {
  if (command.family == CompilerFamily::msvc) {
    // Without `/utf-8`, cl writes names in the user's code page. That flag conflicts with these two.
    std::erase_if(command.request.arguments, [](std::string_view argument) {
      return isAmong(argument.substr(0, argument.find(':')),
                     "/source-charset -source-charset /execution-charset -execution-charset");
    });
    return command.add({"/nologo", "/E", "/w", "/utf-8"});
  }
  command.add({"-E", "-w"});
  // A configuration file may ask for `#line`, which does not show that a file is entered.
  if (command.family == CompilerFamily::clang) command.add({"-fno-use-line-directives"});
}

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
    if (options.forcesOptimisation) append(arguments, optimisingArguments());
    if (options.isolatesFunctions && !emitsCoff(toolchain))
      append(arguments, {"-fPIC", "-fsemantic-interposition", "-fvisibility=default"});
    if (options.widensExceptionRegions) arguments.emplace_back("-fnon-call-exceptions");
  }
  for (const std::string& macro : options.macros) arguments.push_back("-D" + macro);
  if (!options.assemblyFile.empty()) append(arguments, {"-o", options.assemblyFile});
  return arguments;
}

Arguments optimisingArguments() { return {"-O2", "-finline"}; }

Arguments objectArguments(const std::string& objectFile) { return {"-w", "-c", "-o", objectFile}; }

Arguments headerArguments(CompilerFamily family, const std::string& header) {
  Arguments arguments = objectArguments(header + ".gch");
  // CMake passes this too.
  if (family == CompilerFamily::clang) arguments.emplace_back("-fpch-instantiate-templates");
  return arguments;
}

Arguments timingArguments(CompilerFamily family) {
  if (family == CompilerFamily::msvc) return {"/nologo", "/Zs", "/w"};
  return {"-fsyntax-only", "-w"};
}

// With `-fsyntax-only`, the driver does not pass its own `-ftime-trace` on.
Arguments tracingArguments(const Toolchain& toolchain, const std::string& traceFile) {
  Arguments arguments = timingArguments(CompilerFamily::clang);
  const std::uint32_t version = majorVersionOfClang(toolchain);
  Arguments inner = {"-ftime-trace-granularity=30"};
  // Before version 16, the trace is named after the output.
  append(inner,
         version >= 16 ? Arguments{"-ftime-trace=" + traceFile} : Arguments{"-ftime-trace", "-o", traceFile});
  // This makes it say where each instantiation of a function was asked for.
  if (version >= 20) inner.emplace_back("-ftime-trace-verbose");
  for (const std::string& argument : inner) append(arguments, {"-Xclang", argument});
  return arguments;
}

bool mayBeForGccAlone(const std::string& argument) {
  return (argument.starts_with("-f") || argument.starts_with("-m") || argument.starts_with("--param=")) &&
         !isAmong(argument, "-fexceptions -fno-exceptions -fno-rtti -fopenmp -m32 -march=native");
}

bool rejectsArgument(std::string_view messages) {
  return messages.find("error: unknown ") != messages.npos ||
         messages.find("error: unsupported ") != messages.npos;
}

bool reportsFullDisk(std::string_view messages) {
  return compilerSays(messages, {": No space left on device", ": no space on device", ": Disk quota exceeded",
                                 ": Disc quota exceeded", ": There is not enough space on the disk"});
}

bool reportsBreakdown(std::string_view messages) {
  return compilerSays(
      messages, {"internal compiler error", "signal terminated program", "cannot execute",
                 "unable to execute command", "frontend command failed", "error in backend", "out of memory",
                 "memory exhausted", "Cannot allocate memory", "Too many open files", "Input/output error",
                 "File too large", "Resource temporarily unavailable", "Permission denied"});
}

bool haveSameTarget(const Toolchain& one, const Toolchain& other) {
  return std::ranges::all_of(
      fieldsOf("__x86_64__ __i386__ __aarch64__ __arm__ __riscv __powerpc__ __mips__ __s390__ __loongarch__ "
               "__linux__ __ANDROID__ __APPLE__ __unix__ _WIN32 _MSC_VER",
               " "),
      [&](std::string_view macro) { return predefines(one, macro) == predefines(other, macro); });
}

bool emitsCoff(const Toolchain& toolchain) {
  return predefines(toolchain, "_WIN32") || predefines(toolchain, "__CYGWIN__");
}

bool optimises(const Toolchain& toolchain) { return predefines(toolchain, "__OPTIMIZE__"); }

// C compiles quickly, and its inline functions emit nothing unless they are inlined.
bool canSkipOptimisation(const Toolchain& toolchain) {
  return toolchain.dialect().cplusplus && predefines(toolchain, "__OPTIMIZE__") &&
         !predefines(toolchain, "__FAST_MATH__");
}

bool canWidenExceptionRegions(const Toolchain& toolchain) {
  return toolchain.dialect().family == CompilerFamily::gcc && predefines(toolchain, "__cpp_exceptions");
}

}  // namespace includelens::driver
