#include "graph/project/project_options.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "graph/build/database/load_database.hpp"
#include "graph/project/project_file.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/spelling.hpp"

namespace includelens {
namespace {

/// The last four are tables, which have a reader of their own.
constexpr auto projectKeys = std::to_array<std::string_view>(
    {"maps", "compileCommands", "jobs", "pathMappings", "check", "rule", "budget", "advise"});

std::vector<std::string> stringsOf(const toml::node& value) {
  if (const auto* text = value.as_string()) return {text->get()};
  const toml::array* items = value.as_array();
  if (items == nullptr || (!items->empty() && !items->is_homogeneous(toml::node_type::string))) {
    throw InputError("must be a string or a list of strings");
  }
  std::vector<std::string> strings;
  for (const toml::node& item : *items) strings.push_back(item.as_string()->get());
  return strings;
}

void readProjectSetting(std::string_view key, const toml::node& value, ProjectOptions& options) {
  if (key == "maps") {
    for (const std::string& path : stringsOf(value)) options.maps.push_back(joinPath(options.root, path));
  } else if (key == "compileCommands") {
    for (const std::string& path : stringsOf(value))
      options.compileCommands.push_back(joinPath(options.root, path));
  } else if (key == "jobs") {
    const std::optional<unsigned> jobs = value.is_integer() ? value.value<unsigned>() : std::nullopt;
    if (!jobs) throw InputError("must be a whole number; 0 means every core");
    options.jobs = *jobs;
  } else if (key == "pathMappings") {
    for (const std::string& text : stringsOf(value))
      options.pathMappings.push_back(parsePathMapping(text, options.root));
  }
}

ProjectOptions readProjectFile(const FileSystem& disk, const std::string& root,
                               std::vector<Problem>& problems) {
  ProjectOptions options{.root = root};
  const std::string path = joinPath(root, projectFileName);
  if (!disk.exists(path)) return options;
  toml::table table;
  try {
    table = parseProjectFile(disk, path);
  } catch (const toml::parse_error& error) {
    problems.push_back(
        {path, error.source().begin.line, fmt::format("the file is ignored: {}", error.description())});
  } catch (const InputError& error) {
    problems.push_back({path, 0, error.what()});
  }
  for (const auto& [key, value] : table) {
    const std::uint32_t line = key.source().begin.line;
    if (std::ranges::find(projectKeys, key.str()) == projectKeys.end()) {
      problems.push_back({path, line, unknownSettingMessage(key.str(), projectKeys)});
      continue;
    }
    try {
      readProjectSetting(key.str(), value, options);
    } catch (const InputError& error) {
      problems.push_back({path, line, fmt::format("setting '{}': {}", key.str(), error.what())});
    }
  }
  return options;
}

}  // namespace

std::string unknownSettingMessage(std::string_view key, std::span<const std::string_view> known) {
  constexpr auto usersOwn = std::to_array<std::string_view>({"query-driver", "root", "socket", "log-file"});
  if (const auto misses = nearMisses(key, usersOwn); !misses.empty()) {
    return fmt::format("'{}' is ignored, since a project may not set it; pass --{} on the command line", key,
                       misses.front());
  }
  if (key == "database") return "unknown setting 'database'; did you mean 'compileCommands'?";
  return unknownNameMessage("setting", key, known);
}

ProjectOptions withGapsFilled(ProjectOptions given, ProjectOptions defaults) {
  if (given.maps.empty()) given.maps = std::move(defaults.maps);
  if (given.compileCommands.empty()) given.compileCommands = std::move(defaults.compileCommands);
  if (given.jobs == 0) given.jobs = defaults.jobs;
  if (given.pathMappings.empty()) given.pathMappings = std::move(defaults.pathMappings);
  return given;
}

ProjectOptions withProjectFile(ProjectOptions given, std::vector<Problem>& problems) {
  if (given.root.empty()) return given;
  ProjectOptions fromFile = readProjectFile(*given.disk, given.root, problems);
  if (!given.maps.empty()) fromFile.compileCommands.clear();  // The user asked for those maps alone.
  return withGapsFilled(std::move(given), std::move(fromFile));
}

}  // namespace includelens
