// What flags ask of the preprocessor, apart from the search path.
#pragma once

#include "graph/build/compilers/compiler_toolchain.hpp"
#include "graph/build/flags/flags.hpp"

namespace includelens {

/// The flags to query the compiler with. Commands that differ only in irrelevant flags give the same list.
std::vector<ForwardedFlag> forwardedFlags(const std::vector<Flag>& flags, const std::string& directory);

std::vector<std::string> macroDirectivesOf(const std::vector<Flag>& flags);

/// The header that an `-include-pch` stands for, if no `-include` names it and it lies beside its PCH.
std::optional<std::string> headerOfPch(const Flag& precompiled, const std::vector<Flag>& flags,
                                       const std::string& directory);

std::vector<ForcedInclude> forcedIncludesOf(const std::vector<Flag>& flags, const std::string& directory,
                                            const ToolchainFacts& facts);

/// Follows `/Yc` and `/Yu`.
void applyPrecompiledFlags(const std::vector<Flag>& flags, PreprocessorSetup& setup);

/// A reason for each flag whose effect we cannot follow.
std::vector<std::string> unfollowedFlags(const std::vector<Flag>& flags, const std::string& directory);

/// A reason for each folder that the toolchain adds in `directory`, at a place that the probe cannot show.
std::vector<std::string> unfollowedFolders(const ToolchainFacts& facts, const std::vector<Flag>& flags,
                                           const std::string& directory);

}  // namespace includelens
