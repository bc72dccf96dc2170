// Implements `completionScript`. Where a script offers nothing, the shell completes file names.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/support/sorted.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/manuals.hpp"

namespace includelens {
namespace {

std::string spaced(const std::vector<std::string>& words) { return fmt::to_string(fmt::join(words, " ")); }

/// All three shells read single quotes alike, as long as there is no backslash inside.
std::string shellQuoted(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? R"('"'"')" : std::string(1, letter);
  return quoted + '\'';
}

std::string optionWords(const std::vector<Argument>& arguments) {
  std::vector<std::string> words;
  for (const Argument& argument : arguments) append(words, spellingsOf(argument));
  return spaced(words);
}

/// The `case` branches that offer an argument's choices after the word before it.
std::string bashChoices(const std::string& command, const std::vector<Argument>& arguments) {
  std::string branches;
  for (const Argument& argument : arguments) {
    if (argument.choices.empty()) continue;
    for (const std::string& before :
         argument.name.starts_with('-') ? spellingsOf(argument) : std::vector{command}) {
      branches += fmt::format("    {}:{}) words='{}' ;;\n", command, before, spaced(argument.choices));
    }
  }
  return branches;
}

std::string bashCompletions() {
  std::vector<std::string> names;
  std::string options;
  std::string choices = bashChoices("*", commonArguments());
  for (const Method& command : allCommands()) {
    names.push_back(command.command);
    options += fmt::format("      {}) words='{}' ;;\n", command.command, optionWords(command.arguments));
    choices += bashChoices(command.command, command.arguments);
  }
  return fmt::format(R"script(# bash completion for includelens
_includelens() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} words=
  [[ $COMP_CWORD == 1 ]] && words='{}'
  case $command:${{COMP_WORDS[COMP_CWORD-1]}} in
{}  esac
  if [[ $current == -* ]]; then
    case $command in
{}    esac
    words+=' {} --help'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _includelens includelens
)script",
                     spaced(names), choices, options, optionWords(commonArguments()));
}

std::string zshSpecifications(const std::vector<Argument>& arguments) {
  std::string specifications;
  for (const Argument& argument : arguments) {
    std::string action =
        argument.kind == Argument::Kind::text || argument.kind == Argument::Kind::integer ? " " : "_files";
    if (!argument.choices.empty()) action = '(' + spaced(argument.choices) + ')';
    const std::string value =
        argument.kind == Argument::Kind::flag ? "" : fmt::format(":{}:{}", argument.param, action);
    const std::string repeat = argument.repeated ? "*" : "";
    std::string help = argument.help;
    std::erase_if(help, [](char letter) { return letter == '[' || letter == ']'; });
    if (!argument.name.starts_with('-')) specifications += " \\\n      " + shellQuoted(repeat + value);
    for (const std::string& spelling : spellingsOf(argument)) {
      specifications += " \\\n      " + shellQuoted(fmt::format("{}{}[{}]{}", repeat, spelling, help, value));
    }
  }
  return specifications;
}

std::string zshCompletions() {
  std::string names;
  std::string branches;
  for (const Method& command : allCommands()) {
    names += "    " + shellQuoted(command.command + ':' + command.summary) + '\n';
    branches += fmt::format("    {}) _arguments $common{} ;;\n", command.command,
                            zshSpecifications(command.arguments));
  }
  return fmt::format(R"script(#compdef includelens
local -a names common
names=(
{})
common=({})
if (( CURRENT == 2 )); then
  _describe command names
else
  shift words
  (( CURRENT-- ))
  case $words[1] in
{}  esac
fi
)script",
                     names, zshSpecifications(commonArguments()), branches);
}

std::string fishOptions(const std::string& start, const std::vector<Argument>& arguments) {
  std::string lines;
  for (const Argument& argument : arguments) {
    std::string line;
    for (const std::string& spelling : spellingsOf(argument)) {
      line += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
    }
    if (!line.empty() && argument.kind != Argument::Kind::flag) line += " -r";
    if (!argument.choices.empty()) line += " -f -a " + shellQuoted(spaced(argument.choices));
    if (!line.empty()) lines += fmt::format("{}{} -d {}\n", start, line, shellQuoted(argument.help));
  }
  return lines;
}

std::string fishCompletions() {
  const std::string start = "complete -c includelens";
  std::string script = "# fish completion for includelens\n" + fishOptions(start, commonArguments());
  for (const Method& command : allCommands()) {
    script += fmt::format("{} -n __fish_use_subcommand -f -a {} -d {}\n", start, command.command,
                          shellQuoted(command.summary));
    script += fishOptions(fmt::format("{} -n '__fish_seen_subcommand_from {}'", start, command.command),
                          command.arguments);
  }
  return script;
}

}  // namespace

std::string completionScript(std::string_view shell) {
  return shell == "bash" ? bashCompletions() : shell == "zsh" ? zshCompletions() : fishCompletions();
}

}  // namespace includelens
