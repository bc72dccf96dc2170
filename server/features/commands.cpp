#include "server/features/commands.hpp"

#include <array>

namespace includelens {
namespace {

struct CommandInfo {
  CommandKind kind;
  std::string_view id;
  std::string_view method;
  bool clientMayRun = true;
};

/// The rows follow the order of CommandKind.
constexpr std::array<CommandInfo, 10> commandTable{{
    {CommandKind::who, "includelens.who", "whoIncludes"},
    {CommandKind::includes, "includelens.includes", "includes"},
    {CommandKind::why, "includelens.why", "why"},
    {CommandKind::cost, "includelens.cost", "cost"},
    {CommandKind::chooseUnit, "includelens.chooseUnit", ""},
    {CommandKind::advise, "includelens.applyAdvice", "", false},
    {CommandKind::adviseVerified, "includelens.verifyAndApplyAdvice", "", false},
    {CommandKind::split, "includelens.applySplit", "", false},
    {CommandKind::splitVerified, "includelens.verifyAndApplySplit", "", false},
    {CommandKind::addInclude, "includelens.addInclude", "", false},
}};

const CommandInfo& infoOf(CommandKind kind) { return commandTable[static_cast<std::size_t>(kind)]; }

bool runsOnClient(const EditorSettings& settings, const CommandInfo& info) {
  return settings.clientCommands && info.clientMayRun;
}

std::string idOf(const EditorSettings& settings, const CommandInfo& info) {
  return std::string(info.id) + (runsOnClient(settings, info) ? "" : settings.commandSuffix);
}

/// If the header is also included by a route that avoids this file, only the unit's source sees both routes.
const std::string& startOfWhy(const FeatureContext& context, const LineFigures& line) {
  const std::string& file = context.document.path;
  const bool arrivesElsewhere =
      line.scanned && !line.scanned->otherRoute.empty() && line.scanned->otherRoute.front().path != file;
  return arrivesElsewhere ? context.figures.unit->source : file;
}

}  // namespace

std::vector<std::string> serverCommandIds(const EditorSettings& settings) {
  std::vector<std::string> ids;
  for (const CommandInfo& info : commandTable) {
    if (!runsOnClient(settings, info)) ids.push_back(idOf(settings, info));
  }
  return ids;
}

std::optional<CommandKind> commandWithId(const EditorSettings& settings, std::string_view id) {
  for (const CommandInfo& info : commandTable) {
    if (id == idOf(settings, info)) return info.kind;
  }
  return std::nullopt;
}

std::string_view methodOf(CommandKind kind) { return infoOf(kind).method; }

protocol::Command makeCommand(const FeatureContext& context, CommandKind kind, std::string title,
                              const LineFigures* line) {
  protocol::Command command{std::move(title), idOf(context.editor.settings, infoOf(kind))};
  auto& argument = command.argument;
  argument["uri"] = context.document.uri;
  argument["position"] = line != nullptr ? line->range.start : protocol::Position();
  if (kind == CommandKind::why) {
    argument["from"] = startOfWhy(context, *line);
    argument["to"] = line->target;
  } else {
    const bool isAboutHeader = line != nullptr && (kind == CommandKind::who || kind == CommandKind::includes);
    argument["file"] = isAboutHeader ? line->target : context.document.path;
  }
  const bool liesInUnit =
      kind == CommandKind::includes || kind == CommandKind::why || kind == CommandKind::cost;
  if (liesInUnit && context.figures.unit) argument["unit"] = context.figures.unit->id;
  return command;
}

}  // namespace includelens
