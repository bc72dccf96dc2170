// What a command and its standard library say of C++ modules, and of `#embed`.
#pragma once

#include <map>

#include "graph/build/flags/flags.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

/// Sets the prebuilt modules and the folders for `#embed`. `setup` must have its toolchain.
void applyModuleFlags(const std::vector<Flag>& flags, const std::string& directory, PreprocessorSetup& setup);

using StandardModules = std::map<std::string, StandardModule, std::less<>>;

/// Reads a library's `*.modules.json`. One that is missing or malformed lists no modules.
StandardModules readModuleManifest(const std::string& path);

}  // namespace includelens
