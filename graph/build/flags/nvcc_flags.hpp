// nvcc's arguments, which differ from GCC's in their names and in taking lists.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// Those of nvcc's `arguments` that bear on preprocessing, as GCC would be given them.
std::vector<std::string_view> hostArgumentsOfNvcc(std::span<const std::string> arguments);

/// What `-ccbin` names; empty if there is none.
std::string_view hostCompilerOfNvcc(std::span<const std::string> arguments);

}  // namespace includelens
