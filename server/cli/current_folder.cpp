#include "server/cli/current_folder.hpp"

#include <nlohmann/json.hpp>

#include "graph/build/database/project_root.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/places.hpp"

namespace includelens {
namespace {

/// The name may end in a line, as `a.h:12` does, or in a unit's target, as `a.cpp#app` does.
bool namesFileIn(const std::string& folder, std::string_view name) {
  for (const std::size_t end : {name.size(), name.rfind(':'), name.rfind('#')}) {
    const std::string path = joinPath(folder, name.substr(0, end));
    // A program called `vector` must not hide the header.
    if ((looksLikeCode(path) || !extensionOf(path).empty()) && realFileSystem().isFile(path)) return true;
  }
  return false;
}

void respellName(nlohmann::json& value, const CommonOptions& options, NameSource source) {
  if (value.is_object() && value.contains("file")) return respellName(value["file"], options, source);
  if (value.is_array()) {
    for (nlohmann::json& item : value) respellName(item, options, source);
  }
  if (!value.is_string()) return;
  const std::string name = value;
  if (isAbsolutePath(name) || !namesFileIn(options.startFolder, name)) return;
  if (source == NameSource::piped && !name.starts_with("./") && namesFileIn(options.project.root, name))
    return;
  value = displayPath(options.project.root, joinPath(options.startFolder, name));
}

}  // namespace

void findRootFromCurrentFolder(CommonOptions& options) {
  ProjectOptions& project = options.project;
  const std::string current = platform::realPath(".");
  project.root = current;
  if (!project.maps.empty() && project.compileCommands.empty()) return;
  std::string home = platform::homeFolder();
  if (!home.empty()) home = platform::realPath(home);
  FoundRoot found = findProjectRoot(
      *project.disk, {current, home, projectFileName, project.compileCommands, project.pathMappings});
  if (found.root == current) return;
  project.root = std::move(found.root);
  if (!found.database.empty()) project.compileCommands = {std::move(found.database)};
  options.startFolder = current;
  if (!isTooWideForRoot(current, home)) project.untrustedFolders = {current};
}

void respellFromRoot(nlohmann::json& params, const Method& method, const CommonOptions& options,
                     NameSource source) {
  if (options.startFolder.empty()) return;
  for (const Argument& argument : method.arguments) {
    if (argument.kind == Argument::Kind::file && params.contains(argument.param))
      respellName(params[argument.param], options, source);
  }
}

}  // namespace includelens
