// What a program's name says that it is.
#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// The name without folder, target, version and `.exe`: `g++` for `/bin/arm-none-eabi-g++-12`.
std::string compilerStem(std::string_view program);

/// GCC, Clang, or one that takes their flags.
bool hasCompilerName(std::string_view program);
/// `cl` or `clang-cl`.
bool hasMsvcName(std::string_view program);
/// A program such as ccache, which runs the compiler named after it.
bool hasLauncherName(std::string_view program);

}  // namespace includelens
