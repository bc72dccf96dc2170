// Commands for the builds that users make but have not loaded, each derived from a command that is loaded.
// A result is an entry like any other, so its compiler and flags are vetted before they run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/build/flags/precompiled_flags.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

bool definesNdebug(const PreprocessorSetup& setup);
CompileEntry withNdebug(const CompileEntry& entry, bool isDefined);

/// Returns nothing unless the command forces in a precompiled header. `compiledHeaders` are the sorted real
/// paths of those that the build has entries for. Other forced includes stay.
std::optional<CompileEntry> withoutPrecompiledHeader(const CompileEntry& entry,
                                                     const std::vector<std::string>& compiledHeaders);

/// The neighbour's command for another file, which also searches `folders`.
CompileEntry borrowedCommand(const CompileEntry& neighbour, const std::string& file,
                             const std::vector<std::string>& folders);

/// What decides which code a compiler accepts, and which headers its library leaks.
struct Implementation {
  CompilerFamily family = CompilerFamily::gcc;
  bool usesLibcxx = false;

  bool operator==(const Implementation&) const = default;
};

Implementation implementationOf(const PreprocessorSetup& setup);

/// Finds the installed and trusted compiler that differs most from a command's own, for the same target.
class SecondCompilers {
public:
  explicit SecondCompilers(const SetupProvider& setups) : setups_(setups) {}

  struct Command {
    std::string name;  ///< Such as "clang++-19 with libc++".
    CompileEntry entry;
  };
  /// The result is fit only for checking syntax.
  std::optional<Command> commandFor(const CompileEntry& entry);

private:
  struct Candidate {
    std::string program;
    bool asksForLibcxx = false;
  };

  std::vector<Candidate> candidatesFor(const PreprocessorSetup& own);
  const std::string& newest(const std::string& program);

  const SetupProvider& setups_;
  std::map<std::string, std::string> newest_;
};

}  // namespace includelens
