// The command line as data, from which the parser, the man page and the completions are all made.
#pragma once

#include "server/methods/method.hpp"

namespace includelens {

inline constexpr std::string_view programSummary =
    "Shows what each C++ #include pulls in, why, and what it costs";
inline constexpr std::string_view fileArgumentHelp =
    "A file is named by a path, a file: URI or a unique suffix (Types.hpp, vector).";
inline constexpr std::string_view exitStatusHelp =
    "0 for an answer, 1 if a check failed, 2 for bad usage or no usable input.";

/// The methods that have a command, and those that the command line serves itself, which have no `handle`.
/// They are sorted by group, and the commonest of a group come first.
const std::vector<Method>& allCommands();
/// These options are accepted before and after any command.
const std::vector<Argument>& commonArguments();

/// Gives `-n` and `--limit` for `-n,--limit`, and nothing for a positional argument.
std::vector<std::string> spellingsOf(const Argument& argument);
/// The word that stands for an option's value in help. A flag has none.
std::string placeholderOf(const Argument& argument);
/// An example is `why FROM TO`.
std::string synopsisOf(const Method& command);

}  // namespace includelens
