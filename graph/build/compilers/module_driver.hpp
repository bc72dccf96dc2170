// How GCC and Clang are told where compiled modules are, and to make one.
#pragma once

#include <map>
#include <string>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/vetted_command.hpp"

namespace includelens::driver {

/// The compiled file of each module, by the module's name.
using ModuleFiles = std::map<std::string, std::string>;

struct ModuleOptions {
  ModuleFiles imported;    ///< All that the unit imports, directly or not.
  std::string provided;    ///< The module that the source provides, if any.
  std::string outputFile;  ///< Where the compiler may write that module.
  std::string mapperFile;  ///< The caller writes `moduleMapperText` here.
};

std::string moduleMapperText(const ModuleOptions& options);

/// Makes a vetted command take its source for a module, whatever the extension.
void markAsModuleSource(VettedCommand& command);

/// Adds to a vetted command, so that it reads and writes compiled modules only where `options` says.
void addModuleArguments(const ModuleOptions& options, VettedCommand& command);

/// Append these after `compileArguments` with an assembly file, to make the compiled module and no code.
Arguments precompileArguments(CompilerFamily family, const ModuleOptions& options);

}  // namespace includelens::driver
