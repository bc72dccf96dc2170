#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// The name without folder, target, version and `.exe`: `g++` for `/bin/arm-none-eabi-g++-12`.
std::string compilerStem(std::string_view program);

/// Whether the name is that of GCC, Clang, or a compiler that takes their flags.
bool hasCompilerName(std::string_view program);
/// Whether the name is `cl` or `clang-cl`.
bool hasMsvcName(std::string_view program);
bool hasClangClName(std::string_view program);
/// Whether it is a program such as ccache, which runs the compiler named in its arguments.
bool hasLauncherName(std::string_view program);

}  // namespace includelens
