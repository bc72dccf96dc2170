#include "graph/build/compilers/module_driver.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace includelens::driver {

std::string moduleMapperText(const ModuleOptions& options) {
  std::string text;
  for (const auto& [name, file] : options.imported) text += fmt::format("{} {}\n", name, file);
  if (!options.provided.empty()) text += fmt::format("{} {}\n", options.provided, options.outputFile);
  return text;
}

// A language applies only to the inputs after it. GCC's commands name theirs.
void markAsModuleSource(VettedCommand& command) {
  if (command.family != CompilerFamily::clang) return;
  Arguments& arguments = command.request.arguments;
  if (command.style == DriverStyle::gnu) {
    arguments.insert(arguments.begin() + 1, {"-x", "c++-module"});
    return;
  }
  // `/Tp` fixes the language as plain C++, so clang-cl is given the source in Clang's own way.
  const std::string prefix = msvcSourceArgument("c++", "");
  const auto source = std::ranges::find_if(
      arguments, [&](const std::string& argument) { return argument.starts_with(prefix); });
  if (source == arguments.end()) return;
  const std::string path = source->substr(prefix.size());
  arguments.erase(source);
  command.add({"-xc++-module", path});
}

void addModuleArguments(const ModuleOptions& options, VettedCommand& command) {
  if (command.family == CompilerFamily::gcc) {
    // Without a mapper, GCC would write into the folder of the build.
    return command.add({"-fmodule-mapper=" + options.mapperFile});
  }
  for (const auto& [name, file] : options.imported)
    command.add({fmt::format("-fmodule-file={}={}", name, file)});
  if (!options.provided.empty()) markAsModuleSource(command);
}

// The unit's own check gives its warnings.
Arguments precompileArguments(CompilerFamily family, const ModuleOptions& options) {
  if (family == CompilerFamily::gcc) return {"-w", "-fmodule-only"};
  return {"-w", "--precompile", "-o", options.outputFile};
}

}  // namespace includelens::driver
