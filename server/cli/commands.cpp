#include "server/cli/commands.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

using Kind = Argument::Kind;

std::vector<Method> ownCommands() {
  return {
      {.command = "serve",
       .group = Method::Group::setup,
       .summary = "Run the language server",
       .details = "It speaks LSP on stdio, or serves many clients from one graph on the socket or pipe that "
                  "--socket names.",
       .examples = {"includelens serve --stdio", "includelens serve --socket /tmp/project.sock"}},
      {.command = "query",
       .summary = "Call any method, and print its result as JSON",
       .examples = {R"(includelens query whoIncludes '{"file": "Types.hpp"}')"},
       .arguments = {{"METHOD", "method", Kind::text, "Its name, with or without includelens/", true},
                     {"PARAMS_JSON", "params", Kind::text, "A JSON object, or - to read one from stdin"}}},
      {.command = "completions",
       .group = Method::Group::setup,
       .summary = "Print a shell's completion script",
       .examples = {"source <(includelens completions bash)"},
       .arguments = {{"SHELL", "shell", Kind::text, "The shell", true, false, {"bash", "zsh", "fish"}}}},
      {.command = "man",
       .group = Method::Group::setup,
       .summary = "Print the manual page",
       .details = "With --json, it describes each method, with its params and the shape of its result.",
       .examples = {"includelens man | man -l -"}},
  };
}

std::vector<Method> collectCommands() {
  // The others follow these in their group.
  static constexpr auto commonestFirst = std::to_array<std::string_view>(
      {"top", "cost", "what-if", "report", "speed-up", "advise", "split", "who", "includes", "why", "uses",
       "check", "diff", "query", "status", "serve"});
  std::vector<Method> commands = ownCommands();
  std::ranges::copy_if(allMethods(), std::back_inserter(commands),
                       [](const Method& method) { return !method.command.empty(); });
  std::ranges::stable_sort(commands, {}, [](const Method& method) {
    return std::pair(method.group, std::ranges::find(commonestFirst, method.command));
  });
  return commands;
}

}  // namespace

const std::vector<Method>& allCommands() {
  static const std::vector<Method> commands = collectCommands();
  return commands;
}

const std::vector<Argument>& commonArguments() {
  static const std::vector<Argument> arguments = {
      {"--json", "json", Kind::flag, "Print the method's result as JSON"},
      {"--root DIR", "root", Kind::file,
       "The project's folder (default: found from the current one, or from -p)"},
      {"-p,--compile-commands", "compileCommands", Kind::file,
       "The compile database or its folder, once for each configuration (default: searched for)", false,
       true},
      {"--maps", "maps", Kind::file, "Load these Doxygen maps (a file or folder), and no database without -p",
       false, true},
      {"--path-map FROM=TO", "pathMappings", Kind::text, "Rewrite paths in a database made elsewhere", false,
       true},
      {"--query-driver GLOB", "queryDrivers", Kind::text, "Also trust and run the compilers that match",
       false, true},
      {"-j,--jobs", "jobs", Kind::integer, "The number of threads (default: all cores)"},
      {"--socket", "socket", Kind::file, "Ask the daemon on this socket; with serve, listen on it"},
      {"--color",
       "colour",
       Kind::text,
       "When to use colour (default: auto, which honours NO_COLOR)",
       false,
       false,
       {"auto", "always", "never"}},
      {"--stdio", "stdio", Kind::flag, "Serve on stdin and stdout"},
      {"--log-file", "logFile", Kind::file, "Write the server's log to this file instead of stderr"},
      {"--verbose", "verbose", Kind::flag, "Log each of the server's messages and indexing steps"},
  };
  return arguments;
}

std::vector<std::string> spellingsOf(const Argument& argument) {
  if (!argument.name.starts_with('-')) return {};
  const std::string names = argument.name.substr(0, argument.name.find(' '));
  const std::vector<std::string_view> spellings = fieldsOf(names, ",");
  return {spellings.begin(), spellings.end()};
}

std::string placeholderOf(const Argument& argument) {
  if (const std::size_t space = argument.name.find(' '); space != std::string::npos)
    return argument.name.substr(space + 1);
  if (!argument.choices.empty()) return fmt::to_string(fmt::join(argument.choices, "|"));
  if (argument.kind == Kind::flag) return "";
  return argument.kind == Kind::integer ? "N" : argument.kind == Kind::text ? "TEXT" : "PATH";
}

std::string synopsisOf(const Method& command) {
  std::string synopsis = command.command;
  for (const Argument& argument : command.arguments) {
    if (argument.name.starts_with('-')) {
      if (argument.required) synopsis += ' ' + spellingsOf(argument).back() + ' ' + placeholderOf(argument);
    } else {
      const std::string words = argument.name + (argument.repeated ? "..." : "");
      synopsis += argument.required ? ' ' + words : " [" + words + ']';
    }
  }
  return synopsis;
}

}  // namespace includelens
