// What Microsoft's cl can be made to tell of itself, and what its documentation says of the rest.
#pragma once

#include "graph/build/compilers/probe.hpp"

namespace includelens {

/// `macros` is the output of `driver::clMacroArguments`, and `experiments` that of `dialectProbe`. Returns
/// nothing unless both are as cl gives them.
std::optional<ToolchainFacts> readClProbe(std::string_view macros, std::string_view experiments,
                                          std::span<const std::string> flags);

/// The folders that a developer prompt would put in INCLUDE for this compiler, with the newest Windows SDK.
std::vector<std::string> foldersInstalledWithCl(const std::string& compiler);
/// Whether a value of INCLUDE names the library and the SDK of `foldersInstalledWithCl`.
bool namesInstallationOfCl(const std::string& compiler, std::string_view includeVariable);

}  // namespace includelens
