#include "server/cli/options.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/build/database/load_database.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/terminal.hpp"
#include "graph/support/spelling.hpp"
#include "graph/support/words.hpp"
#include "server/cli/commands.hpp"

namespace includelens {
namespace {

using nlohmann::json;

std::string fromCurrentFolder(std::string_view path) { return joinPath(platform::realPath("."), path); }

std::uint32_t numberFrom(const Argument& argument, const std::string& word) {
  if (const std::optional<std::uint32_t> number = parseUint32(word)) return *number;
  throw InputError(fmt::format("{} needs a whole number, not '{}'",
                               argument.name.starts_with('-') ? spellingsOf(argument).back() : argument.name,
                               word));
}

json valueOfWord(const Argument& argument, const std::string& word) {
  if (!argument.choices.empty() && std::ranges::find(argument.choices, word) == argument.choices.end()) {
    const std::vector<std::string_view> choices(argument.choices.begin(), argument.choices.end());
    throw InputError(unknownNameMessage(argument.param, word, choices));
  }
  if (argument.kind == Argument::Kind::integer) return numberFrom(argument, word);
  if (argument.kind == Argument::Kind::inputPath) return fromCurrentFolder(word);
  if (argument.kind != Argument::Kind::file) return word;
  const std::string path = inOwnSpelling(word);
  return path.starts_with("./") || path.starts_with("../") ? fromCurrentFolder(path) : path;
}

json valuesOfWords(const std::vector<Argument>& arguments, const ArgumentWords& words) {
  json values = json::object();
  for (const Argument& argument : arguments) {
    const auto given = words.find(argument.param);
    if (given == words.end() || argument.kind == Argument::Kind::outputFile) continue;
    json& value = values[argument.param];
    if (argument.kind == Argument::Kind::flag) {
      value = true;
    } else if (!argument.repeated) {
      value = valueOfWord(argument, given->second.back());
    } else {
      for (const std::string& word : given->second) value.push_back(valueOfWord(argument, word));
    }
  }
  return values;
}

bool wantsColour(const std::string& choice) {
  if (choice != "auto") return choice == "always";
  return platform::isCapableTerminal(stdout) &&
         platform::environmentVariable("NO_COLOR").value_or("").empty();
}

}  // namespace

CommonOptions commonOptionsOf(const Invocation& invocation) {
  const json values = valuesOfWords(commonArguments(), invocation.common);
  const Params params(values);
  const auto path = [&](const char* name) {
    return params.has(name) ? fromCurrentFolder(params.text(name)) : "";
  };
  const auto list = [&](const char* name) {
    return params.has(name) ? params.texts(name) : std::vector<std::string>();
  };

  ProjectOptions project{.root = path("root"),
                         .jobs = static_cast<unsigned>(params.optionalCount("jobs").value_or(0)),
                         .queryDrivers = list("queryDrivers")};
  if (!project.root.empty()) {
    if (!realFileSystem().isFolder(project.root)) {
      throw InputError(fmt::format("--root: '{}' is not a folder", params.text("root")));
    }
    project.root = platform::realPath(project.root);
  }
  for (const std::string& database : list("compileCommands"))
    project.compileCommands.push_back(fromCurrentFolder(database));
  for (const std::string& map : list("maps")) project.maps.push_back(fromCurrentFolder(map));
  for (const std::string& mapping : list("pathMappings")) {
    project.pathMappings.push_back(parsePathMapping(mapping, platform::realPath(".")));
  }
  // A socket's path may be too long for the system once it is absolute.
  const auto socket = invocation.common.find("socket");
  return {.project = std::move(project),
          .socket = socket != invocation.common.end() ? socket->second.back() : "",
          .logFile = path("logFile"),
          .json = params.flag("json"),
          .stdio = params.flag("stdio"),
          .verbose = params.flag("verbose"),
          .coloured = wantsColour(params.choice("colour", {"auto", "always", "never"}))};
}

json paramsOf(const Invocation& invocation) {
  return valuesOfWords(invocation.command->arguments, invocation.arguments);
}

std::string outputFileOf(const Invocation& invocation) {
  for (const Argument& argument : invocation.command->arguments) {
    const auto given = invocation.arguments.find(argument.param);
    if (argument.kind == Argument::Kind::outputFile && given != invocation.arguments.end()) {
      return given->second.back() == "-" ? "" : given->second.back();
    }
  }
  return {};
}

}  // namespace includelens
