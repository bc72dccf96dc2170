// The commands that lenses and code actions carry.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/figures.hpp"

namespace includelens {

enum class CommandKind : std::uint8_t {
  who,
  includes,
  why,
  cost,
  chooseUnit,
  advise,
  adviseVerified,
  split,
  splitVerified,
  addInclude
};

/// Returns the ids of the commands that the server runs for this client.
std::vector<std::string> serverCommandIds(const EditorSettings& settings);
std::optional<CommandKind> commandWithId(const EditorSettings& settings, std::string_view id);
/// Returns the method that answers the command, or nothing if the command does more than show an answer.
std::string_view methodOf(CommandKind kind);

/// The command is about the header that `line` includes or, without a line, about the document.
protocol::Command makeCommand(const FeatureContext& context, CommandKind kind, std::string title,
                              const LineFigures* line = nullptr);

}  // namespace includelens
