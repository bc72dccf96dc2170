#include "server/cli/parser.hpp"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "graph/support/spelling.hpp"
#include "server/cli/commands.hpp"

namespace includelens {
namespace {

void declareArguments(CLI::App& app, const std::vector<Argument>& arguments, ArgumentWords& words) {
  for (const Argument& argument : arguments) {
    const auto keep = [&words, &argument](const CLI::results_t& given) {
      words[argument.param] = given;
      return true;
    };
    if (argument.kind == Argument::Kind::flag) {
      app.add_flag_callback(argument.name, [keep] { keep({}); });
      continue;
    }
    // CLI11 allows fewer characters in a positional's name than `FILE:LINE` has.
    const bool positional = !argument.name.starts_with('-');
    CLI::Option* option =
        app.add_option(positional ? argument.param : argument.name.substr(0, argument.name.find(' ')),
                       CLI::callback_t(keep));
    if (argument.repeated)
      option->expected(1, -1)->allow_extra_args(positional || argument.takesFollowingWords)->take_all();
    if (!argument.repeated && !positional) option->take_last();
  }
}

[[noreturn]] void refuseExtraWord(const std::string& word, const Method* command) {
  std::vector<std::string> known{"--help"};
  if (word.starts_with('-')) {
    for (const auto& arguments :
         {commonArguments(), command != nullptr ? command->arguments : std::vector<Argument>()}) {
      for (const Argument& argument : arguments)
        std::ranges::move(spellingsOf(argument), std::back_inserter(known));
    }
  } else if (command == nullptr) {
    known.clear();
    for (const Method& each : allCommands()) known.push_back(each.command);
  } else {
    throw InputError(
        fmt::format("unexpected argument '{}'; usage: includelens {}", word, synopsisOf(*command)));
  }
  const std::vector<std::string_view> names(known.begin(), known.end());
  throw InputError(unknownNameMessage(word.starts_with('-') ? "option" : "command", word, names));
}

void requireArguments(const Invocation& invocation) {
  for (const Argument& argument : invocation.command->arguments) {
    if (argument.required && !invocation.arguments.contains(argument.param)) {
      throw InputError(fmt::format("{} is missing; usage: includelens {}", argument.name,
                                   synopsisOf(*invocation.command)));
    }
  }
}

}  // namespace

Invocation parseCommandLine(int argc, const char* const* argv) {
  Invocation invocation;
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->fallthrough()->require_subcommand(0, 1);
  app.add_flag_callback("-h,--help", [&] { invocation.wantsHelp = true; });
  app.add_flag_callback("--version", [&] { invocation.wantsVersion = true; });
  // VS Code's client passes this. The server ends with its input, so it has no use for it.
  app.add_option("--clientProcessId", CLI::callback_t([](const CLI::results_t&) { return true; }));
  declareArguments(app, commonArguments(), invocation.common);
  for (const Method& command : allCommands()) {
    CLI::App* subcommand = app.add_subcommand(command.command);
    subcommand->preparse_callback([&](std::size_t) { invocation.command = &command; });
    declareArguments(*subcommand, command.arguments, invocation.arguments);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  std::vector<std::string> extras = app.remaining(true);
  std::erase(extras, "--");
  if (!extras.empty() && extras.front() == "help") {
    invocation.wantsHelp = true;
  } else if (!extras.empty()) {
    refuseExtraWord(extras.front(), invocation.command);
  }
  if (invocation.command != nullptr && !invocation.wantsHelp && !invocation.wantsVersion)
    requireArguments(invocation);
  return invocation;
}

}  // namespace includelens
