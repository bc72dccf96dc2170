#include "server/session/settings.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "graph/build/database/load_database.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

std::vector<std::string> oneOrMoreTexts(const nlohmann::json& options, const std::string& key) {
  std::vector<std::string> texts =
      options.at(key).is_string() ? std::vector{Params(options).text(key)} : Params(options).texts(key);
  std::erase(texts, "");
  return texts;
}

std::string settingPath(const std::string& root, const std::string& text) {
  std::string path = joinPath(root, pathOrName(text));
  return isAbsolutePath(path) ? path : platform::realPath(path);
}

void readEditorSetting(const nlohmann::json& options, const std::string& key, ProjectOptions& into) {
  if (key == "maps") {
    for (const std::string& text : oneOrMoreTexts(options, key))
      into.maps.push_back(settingPath(into.root, text));
  } else if (key == "compileCommands") {
    if (const std::string text = Params(options).text(key); !text.empty())
      into.compileCommands = settingPath(into.root, text);
  } else if (key == "jobs") {
    into.jobs = static_cast<unsigned>(*Params(options).optionalCount(key));
  } else if (key == "pathMappings") {
    for (const std::string& text : oneOrMoreTexts(options, key))
      into.pathMappings.push_back(parsePathMapping(text, into.root));
  }
}

}  // namespace

ProjectOptions withInitializationOptions(ProjectOptions flags, const nlohmann::json& options,
                                         const std::vector<std::string_view>& otherKeys,
                                         std::vector<std::string>& warnings) {
  if (!options.is_object()) {
    // Lua cannot tell an empty object from an empty array.
    if (!options.empty()) warnings.emplace_back("initializationOptions must be an object");
    return flags;
  }
  std::vector<std::string_view> known = {"maps", "compileCommands", "jobs", "pathMappings"};
  known.insert(known.end(), otherKeys.begin(), otherKeys.end());
  ProjectOptions fromEditor{.root = flags.root};
  for (const auto& [key, value] : options.items()) {
    try {
      if (std::ranges::find(known, key) == known.end()) throw InputError(unknownSettingMessage(key, known));
      if (!value.is_null()) readEditorSetting(options, key, fromEditor);
    } catch (const InputError& error) {
      warnings.push_back(std::string("initializationOptions: ") + error.what());
    }
  }
  return withGapsFilled(std::move(flags), std::move(fromEditor));
}

}  // namespace includelens
