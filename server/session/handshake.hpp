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

/// `flags` are the command line's, and win.
Handshake readHandshake(const ProjectOptions& flags, const nlohmann::json& params);
nlohmann::json initializeResult(const EditorSettings& settings);

/// Takes those of `changes` that can change while the server runs, and returns warnings.
std::vector<std::string> changeSettings(EditorSettings& settings, const nlohmann::json& changes);

}  // namespace includelens
