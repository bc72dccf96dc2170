#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// The name without folder, target, version and `.exe`: `g++` for `/bin/arm-none-eabi-g++-12`.
std::string compilerStem(std::string_view program);

/// Replaces a program's short name on Windows, which hides what it is: `C:/bin/CLANG_~1.EXE` becomes
/// `C:/bin/clang++.exe`. Any other word stays as it is.
std::string withLongProgramName(std::string word);

/// Whether the name is that of GCC, Clang, or a compiler that takes their flags.
bool hasCompilerName(std::string_view program);
/// Whether the name is `cl` or `clang-cl`.
bool hasMsvcName(std::string_view program);
bool hasClangClName(std::string_view program);
/// Whether it is a program such as ccache, which runs the compiler named in its arguments.
bool hasLauncherName(std::string_view program);

}  // namespace includelens
