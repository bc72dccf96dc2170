// Implements `helpText`, `manPage` and `manualAsJson`.

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/cli/commands.hpp"
#include "server/cli/manuals.hpp"

namespace includelens {
namespace {

/// Breaks lines at spaces. The first line is taken to start at `indent` already.
std::string wrappedText(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 100;
  std::string wrapped;
  while (indent + text.size() > width) {
    const std::size_t space = text.rfind(' ', width - indent);
    if (space == std::string_view::npos) break;
    wrapped.append(text.substr(0, space)).append("\n").append(indent, ' ');
    text.remove_prefix(space + 1);
  }
  return wrapped.append(text).append("\n");
}

std::string helpRow(const std::string& term, std::string_view meaning) {
  constexpr std::size_t column = 31;
  const std::string start = "  " + term;
  return (start.size() + 2 > column ? start + '\n' + std::string(column, ' ')
                                    : fmt::format("{:<{}}", start, column)) +
         wrappedText(meaning, column);
}

std::string termFor(const Argument& argument) {
  std::string term;
  for (const std::string& spelling : spellingsOf(argument)) term += (term.empty() ? "" : ", ") + spelling;
  if (term.empty())
    return argument.choices.empty() ? argument.name : argument.name + ": " + placeholderOf(argument);
  return argument.kind == Argument::Kind::flag ? term : term + ' ' + placeholderOf(argument);
}

std::string meaningOf(const Argument& argument) {
  return argument.help + (argument.repeated && argument.name.starts_with('-') ? "; repeatable" : "");
}

std::string helpSection(std::string_view heading, const std::vector<Argument>& arguments) {
  std::string section = arguments.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const Argument& argument : arguments) section += helpRow(termFor(argument), meaningOf(argument));
  return section;
}

std::string_view headingOf(Method::Group group) {
  static constexpr std::string_view headings[] = {"See what includes cost", "Make the build faster",
                                                  "Find who includes what", "Guard it in CI",
                                                  "Feed a script",          "Set up and diagnose"};
  return headings[fmt::underlying(group)];
}

std::string programHelp() {
  std::string help = fmt::format("{}.\n\nUsage: includelens COMMAND [ARGS] [OPTIONS]\n", programSummary);
  std::optional<Method::Group> group;
  for (const Method& command : allCommands()) {
    if (std::exchange(group, command.group) != command.group)
      help += fmt::format("\n{}:\n", headingOf(command.group));
    help += helpRow(synopsisOf(command), command.summary);
  }
  help += helpSection("Options", commonArguments());
  help += helpRow("-h, --help", "Show this help, or a command's arguments and examples");
  help += helpRow("--version", "Show the version");
  return help + fmt::format("\n{}\nExit status: {}\n", fileArgumentHelp, exitStatusHelp);
}

std::string asRoff(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    roff += letter == '\\'   ? "\\e"
            : letter == '-'  ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '`'  ? "\\(ga"
                             : std::string(1, letter);
  }
  return roff + '\n';
}

std::string roffArguments(const std::vector<Argument>& arguments) {
  std::string roff;
  for (const Argument& argument : arguments)
    roff += ".TP\n.B " + asRoff(termFor(argument)) + asRoff(meaningOf(argument) + '.');
  return roff;
}

nlohmann::json argumentsAsJson(const std::vector<Argument>& arguments) {
  using enum Argument::Kind;
  nlohmann::json list = nlohmann::json::array();
  for (const Argument& one : arguments) {
    const std::string type = one.kind == flag ? "boolean" : one.kind == integer ? "number" : "string";
    list.push_back({{"term", termFor(one)},
                    {"param", one.kind == outputFile ? "" : one.param},
                    {"type", one.repeated ? '[' + type + ']' : type},
                    {"help", meaningOf(one)},
                    {"required", one.required}});
  }
  return list;
}

}  // namespace

std::string helpText(const Method* command) {
  if (command == nullptr) return programHelp();
  std::string help = wrappedText(command->summary + '.', 0);
  help += fmt::format("\nUsage: includelens {} [OPTIONS]\n", synopsisOf(*command));
  if (!command->details.empty()) help += '\n' + wrappedText(command->details, 0);
  help += helpSection("Arguments", command->arguments) + helpSection("Common options", commonArguments());
  if (!command->examples.empty()) help += "\nExamples:\n";
  for (const std::string& example : command->examples) help += "  " + example + '\n';
  return help;
}

std::string manualAsJson() {
  nlohmann::json manual{{"summary", programSummary}, {"options", argumentsAsJson(commonArguments())}};
  for (const Method& one : allCommands()) {
    nlohmann::json& entry =
        manual["commands"].emplace_back(nlohmann::json{{"command", one.command},
                                                       {"method", one.name},
                                                       {"group", headingOf(one.group)},
                                                       {"synopsis", synopsisOf(one)},
                                                       {"summary", one.summary},
                                                       {"details", one.details},
                                                       {"examples", one.examples},
                                                       {"arguments", argumentsAsJson(one.arguments)}});
    if (one.resultShape != nullptr) entry["result"] = one.resultShape();
  }
  return manual.dump(2) + '\n';
}

std::string manPage() {
  std::string page =
      ".TH INCLUDELENS 1 \"\" \"includelens " INCLUDELENS_VERSION "\" \"User Commands\"\n.SH NAME\n";
  page += fmt::format("includelens \\- {}\n", programSummary);
  page += ".SH SYNOPSIS\n.B includelens\n.I command\n.RI [ args ]\n.RI [ options ]\n.SH DESCRIPTION\n";
  page += asRoff(
      "includelens builds a project's include graph from its compile database, from Doxygen's maps or from "
      "its text, and answers from a shell, a script or any editor that speaks LSP.");
  page += asRoff(fileArgumentHelp) + ".SH COMMANDS\n";
  for (const Method& command : allCommands()) {
    page += ".SS " + asRoff(synopsisOf(command)) + asRoff(command.summary + '.');
    if (!command.details.empty()) page += asRoff(command.details);
    page += roffArguments(command.arguments);
    if (command.examples.empty()) continue;
    page += ".PP\n.RS\n.EX\n";
    for (const std::string& example : command.examples) page += asRoff(example);
    page += ".EE\n.RE\n";
  }
  page += ".SH OPTIONS\n" + roffArguments(commonArguments());
  page += ".SH FILES\n.TP\n.I " + asRoff(projectFileName);
  page +=
      asRoff("This file in the root sets compileCommands, maps, pathMappings, jobs, and the rules of check.");
  return page + ".SH EXIT STATUS\n" + asRoff(exitStatusHelp);
}

}  // namespace includelens
