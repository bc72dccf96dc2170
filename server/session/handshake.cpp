#include "server/session/handshake.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "graph/build/database/load_database.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"
#include "protocol/rpc_error.hpp"
#include "protocol/uri.hpp"
#include "server/features/commands.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {

using nlohmann::json;
using protocol::fieldAt;

namespace {

using LineFiguresSetting = EditorSettings::LineFigures;

/// One bad setting leaves the others in force.
void readSettings(EditorSettings& settings, const json& values, std::vector<std::string>& warnings) {
  if (!values.is_object()) return;
  const Params params(values);
  const auto read = [&](std::string_view key, const auto& assign) {
    try {
      if (params.has(key)) assign(key);
    } catch (const InputError& error) {
      warnings.push_back(std::string("A setting was ignored: ") + error.what());
    }
  };
  const auto flag = [&](bool& setting) { return [&](std::string_view key) { setting = params.flag(key); }; };
  read("lineFigures", [&](std::string_view key) {
    const std::string choice = params.choice(key, {"lenses", "inlayHints", "off"});
    settings.lineFigures = choice == "lenses" ? LineFiguresSetting::lenses
                           : choice == "off"  ? LineFiguresSetting::off
                                              : LineFiguresSetting::inlayHints;
  });
  read("trivialBytes", [&](std::string_view key) {
    settings.trivialBytes = static_cast<std::int64_t>(*params.optionalCount(key));
  });
  read("fileLens", flag(settings.fileLens));
  read("diagnostics", flag(settings.diagnostics));
  read("hoverLinks", flag(settings.hoverLinks));
  read("showDocument", flag(settings.showDocument));
  read("ownNotifications", flag(settings.ownNotifications));
  read("clientCommands", flag(settings.clientCommands));
  read("readsDocuments", flag(settings.readsDocuments));
  read("commandSuffix", [&](std::string_view key) { settings.commandSuffix = params.text(key); });
}

std::vector<std::string> oneOrMoreTexts(const json& options, const std::string& key) {
  std::vector<std::string> texts =
      options.at(key).is_string() ? std::vector{Params(options).text(key)} : Params(options).texts(key);
  std::erase(texts, "");
  return texts;
}

std::string settingPath(const std::string& root, const std::string& text) {
  std::string path = joinPath(root, pathOrName(text));
  return isAbsolutePath(path) ? path : platform::realPath(path);
}

void readProjectSetting(const json& options, const std::string& key, ProjectOptions& into) {
  if (key == "maps" || key == "compileCommands") {
    std::vector<std::string>& paths = key == "maps" ? into.maps : into.compileCommands;
    for (const std::string& text : oneOrMoreTexts(options, key))
      paths.push_back(settingPath(into.root, text));
  } else if (key == "jobs") {
    into.jobs = static_cast<unsigned>(*Params(options).optionalCount(key));
  } else if (key == "pathMappings") {
    for (const std::string& text : oneOrMoreTexts(options, key))
      into.pathMappings.push_back(parsePathMapping(text, into.root));
  }
}

/// A workspace can supply these options, so they can set neither the root nor the query drivers. An unknown
/// key or a mistyped value adds a warning.
ProjectOptions readProjectSettings(const std::string& root, const json& options,
                                   std::vector<std::string>& warnings) {
  static const std::vector<std::string_view> known = fieldsOf(
      "maps compileCommands jobs pathMappings lineFigures trivialBytes fileLens diagnostics hoverLinks "
      "clientCommands commandSuffix showDocument ownNotifications readsDocuments",
      " ");
  ProjectOptions project{.root = root};
  if (!options.is_object()) {
    // Lua cannot tell an empty object from an empty array.
    if (!options.empty()) warnings.emplace_back("initializationOptions must be an object");
    return project;
  }
  for (const auto& [key, value] : options.items()) {
    try {
      if (std::ranges::find(known, key) == known.end()) throw InputError(unknownSettingMessage(key, known));
      if (!value.is_null()) readProjectSetting(options, key, project);
    } catch (const InputError& error) {
      warnings.push_back(std::string("initializationOptions: ") + error.what());
    }
  }
  return project;
}

/// Returns an empty string if the client has no folder on this machine.
std::string workspaceFolderOf(const json& params) {
  const json& folders = fieldAt(params, {"workspaceFolders"});
  const json& uri =
      folders.is_array() && !folders.empty() ? folders[0].at("uri") : fieldAt(params, {"rootUri"});
  const json& path = fieldAt(params, {"rootPath"});
  const std::string folder = !uri.is_null()     ? protocol::pathOfUri(uri.get<std::string>()).value_or("")
                             : path.is_string() ? path.get<std::string>()
                                                : "";
  return isAbsolutePath(folder) ? normalPath(folder) : "";
}

}  // namespace

Handshake readHandshake(const ProjectOptions& flags, const json& params) {
  if (!params.is_object()) {
    throw protocol::RpcError(protocol::ErrorCode::invalidParams,
                             "the params of 'initialize' must be an object");
  }
  Handshake handshake{.project = flags};
  Editor& editor = handshake.editor;
  editor.spelledRoot = workspaceFolderOf(params);
  const std::string& root = flags.root.empty() ? editor.spelledRoot : flags.root;
  if (!root.empty()) editor.root = handshake.project.root = platform::realPath(root);

  fieldAt(params, {"capabilities"}).get_to(editor.capabilities);
  if (editor.capabilities.inlayHint && !editor.capabilities.codeLens) {
    editor.settings.lineFigures = LineFiguresSetting::inlayHints;
  }
  editor.settings.showDocument = editor.capabilities.showDocument;
  const json& options = fieldAt(params, {"initializationOptions"});
  readSettings(editor.settings, options, handshake.warnings);
  handshake.project =
      withGapsFilled(handshake.project, readProjectSettings(editor.root, options, handshake.warnings));
  return handshake;
}

std::vector<std::string> changeSettings(EditorSettings& settings, const json& changes) {
  std::vector<std::string> warnings;
  EditorSettings changed = settings;
  readSettings(changed, changes, warnings);
  readProjectSettings("", changes, warnings);  // This only checks the keys.
  // The client has registered the commands by now.
  changed.clientCommands = settings.clientCommands;
  changed.commandSuffix = settings.commandSuffix;
  settings = std::move(changed);
  return warnings;
}

json initializeResult(const Editor& editor) {
  json result = json::parse(R"({
    "serverInfo": {"name": "includelens"},
    "capabilities": {
      "textDocumentSync": {"openClose": true, "change": 2, "save": true},
      "hoverProvider": true,
      "codeLensProvider": {"resolveProvider": false},
      "inlayHintProvider": true,
      "codeActionProvider": true,
      "workspace": {
        "fileOperations": {"willRename": {"filters": [{"scheme": "file", "pattern": {"glob": "**/*"}}]}}
      }
    }
  })");
  result["serverInfo"]["version"] = INCLUDELENS_VERSION;
  json& capabilities = result["capabilities"];
  capabilities["positionEncoding"] = editor.capabilities.positionEncoding;
  capabilities["executeCommandProvider"]["commands"] = serverCommandIds(editor.settings);
  return result;
}

// A pattern for every file would report each object file that a build writes.
json watcherRegistration() {
  return json::parse(R"({"registrations": [{
    "id": "includelens/files",
    "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [
      {"globPattern": "**/*.{h,hh,hpp,hxx,h++,H,cuh,inc,inl,ipp,tpp,tcc,txx,def,moc}"},
      {"globPattern": "**/*.{c,cc,cpp,cxx,c++,C,m,mm,cu,S,cppm,ccm,cxxm,ixx,mpp}"},
      {"globPattern": "**/include/**"},
      {"globPattern": "**/{compile_commands.json,compile_flags.txt,.includelens.toml,.clangd,.gitignore}"},
      {"globPattern": "**/*__incl.*"},
      {"globPattern": "**/*", "kind": 4}
    ]}
  }]})");
}

}  // namespace includelens
