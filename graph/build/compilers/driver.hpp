// How compilers are told to do each job that we run them for. No other file spells out these flags.
#pragma once

#include <string>
#include <vector>

#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens::driver {

using Arguments = std::vector<std::string>;

/// Preprocesses the standard input under `flags`, and shows the predefined macros and the search path.
/// A compiler that cannot see the markers would fail at those that are files.
/// cl shows neither: it only preprocesses `marker::input`.
Arguments probeArguments(DriverStyle style, const std::string& language, const Arguments& flags,
                         bool seesMarkers);
/// Makes cl print the macros that are defined at the end of `marker::input`.
Arguments clMacroArguments(const std::string& language, Arguments flags);
/// The probe's environment must hold these too.
std::vector<std::string> probeVariables();

/// Prints the path at which the compiler finds a file such as specs. `sysroot` may be empty.
Arguments fileSearchArguments(std::string_view name, const std::string& sysroot);

/// Prints the path of the module manifest of the standard library that lies in one of these search folders.
std::string moduleManifestArgument(const std::vector<std::string>& folders);

/// The flag that names a source to cl or clang-cl. Without it, `/Users/a.cpp` would read as `/U`.
std::string msvcSourceArgument(std::string_view language, std::string_view path);
/// Respells the results below for the driver that is to get them.
Arguments spelledFor(DriverStyle style, Arguments arguments);

/// Makes the command print the preprocessed unit with its line markers, whose names are then in UTF-8.
void addPreprocessArguments(VettedCommand& command);

struct CompileOptions {
  std::string assemblyFile;  ///< If it is empty, only the syntax is checked.
  std::string ruleFile;      ///< Receives the files that were read, as a Make rule.
  bool skipsOptimisation = false;
  bool toleratesWarnings = false;
  bool forcesOptimisation = false;
  bool widensExceptionRegions = false;
  /// No code then depends on whether a function that it calls is defined in the same unit.
  bool isolatesFunctions = false;
  std::vector<std::string> macros;  ///< These are defined too.
};

/// Append these to a vetted command to compile it so that equal programs give equal assembly. cl has no
/// such flags.
Arguments compileArguments(const Toolchain& toolchain, const CompileOptions& options);

/// These are what `forcesOptimisation` adds.
Arguments optimisingArguments();

/// Append these to a vetted command of GCC's or Clang's to compile it as its build does.
Arguments objectArguments(const std::string& objectFile);
/// The same for a command whose source is a header. `-include HEADER` then finds the result.
Arguments headerArguments(CompilerFamily family, const std::string& header);

/// Append these to a vetted command to run its front end alone.
Arguments timingArguments(CompilerFamily family);
/// The same for a command of Clang's, which then writes a time trace. The file's name must end in `.json`.
Arguments tracingArguments(const Toolchain& toolchain, const std::string& traceFile);
/// Whether Clang may reject this argument of GCC's, and would parse the unit much the same without it.
bool mayBeForGccAlone(const std::string& argument);
/// Whether Clang's messages say that it does not take one of its arguments.
bool rejectsArgument(std::string_view messages);

/// Whether a compiler's messages, or ours, say that something could not be written for want of room.
bool reportsFullDisk(std::string_view messages);
/// Whether a compiler's messages say that it broke down, which shows nothing about the code.
bool reportsBreakdown(std::string_view messages);

/// Whether the two compile for the same kind of processor and system.
bool haveSameTarget(const Toolchain& one, const Toolchain& other);

/// Whether the toolchain's assembly is for the object files of Windows.
bool emitsCoff(const Toolchain& toolchain);

bool optimises(const Toolchain& toolchain);

/// Whether the toolchain optimises, and compiling without that would show the same differences sooner.
bool canSkipOptimisation(const Toolchain& toolchain);

/// Whether GCC writes exception tables. It lists the end of a `catch` in them unless some earlier code, used
/// or not, showed it that the caught type's destructor cannot throw. Wider regions cover the call either way.
bool canWidenExceptionRegions(const Toolchain& toolchain);

}  // namespace includelens::driver
