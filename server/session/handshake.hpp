// What `initialize` and later settings say of a client, and what the server answers.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "server/features/editor.hpp"

namespace includelens {

struct Handshake {
  Editor editor;
  ProjectOptions project;
  std::vector<std::string> warnings;
};

/// `flags` come from the command line, and take precedence.
Handshake readHandshake(const ProjectOptions& flags, const nlohmann::json& params);
nlohmann::json initializeResult(const Editor& editor);
/// The params that ask a client to report changes on disk, which our own watches miss on a network disk.
nlohmann::json watcherRegistration();

/// Applies the settings that can change while the server runs, and returns warnings.
std::vector<std::string> changeSettings(EditorSettings& settings, const nlohmann::json& changes);

}  // namespace includelens
