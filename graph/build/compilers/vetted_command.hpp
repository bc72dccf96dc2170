// An entry's own command, in a form that is safe to run.
#pragma once

#include <string>

#include "graph/build/flags/flags.hpp"
#include "graph/model/preprocessor_setup.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens {

struct VettedCommand {
  /// The trusted compiler and the entry's arguments, its source among them, less the action (`-c`) and all
  /// that writes a file. Add `-E` or `-fsyntax-only`, and set the limits.
  platform::ProcessRequest request;
  CompilerFamily family = CompilerFamily::gcc;
  /// Why the command may not be run, in which case `request` is empty.
  std::string refusal;
  DriverStyle style = DriverStyle::gnu;

  /// Appends the results of `driver`'s functions.
  void add(std::vector<std::string> arguments);
};

/// A vetted command has no `/Yu`, since that needs a build.
inline constexpr std::string_view whyPrecompiledSkipIsUnchecked =
    "/Yu skips the directives before its header, which a run without the precompiled header would not";

struct ToolchainFacts;

/// The part of `SetupProvider::vettedCommandFor` that concerns the arguments. `compiler` must be trusted.
VettedCommand vetArguments(const CompileEntry& entry, const std::vector<Flag>& flags,
                           const std::string& compiler, const ToolchainFacts& facts,
                           const PathRewriter& rewrite);

}  // namespace includelens
