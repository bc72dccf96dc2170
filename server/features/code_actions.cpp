#include <algorithm>

#include "graph/advice/line_adviser.hpp"
#include "graph/project/check_settings.hpp"
#include "server/features/commands.hpp"
#include "server/features/features.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

void addQuestions(const FeatureContext& context, const LineFigures& line,
                  std::vector<protocol::CodeAction>& actions) {
  const auto offer = [&](CommandKind kind, const char* title) {
    actions.push_back({makeCommand(context, kind, title, &line)});
  };
  if (!line.target.empty()) {
    offer(CommandKind::who, "Who pulls this in?");
    offer(CommandKind::why, "Why is this here?");
    offer(CommandKind::includes, "What does this pull in?");
  }
  if (!context.figures.unit) return;
  offer(CommandKind::cost, "What do this file's includes cost?");
  if (context.figures.hasOtherUnits)
    offer(CommandKind::chooseUnit, "Choose the translation unit for this file…");
}

constexpr std::string_view editKind = "refactor.rewrite";

void addEdits(const FeatureContext& context, const LineFigures& line,
              std::vector<protocol::CodeAction>& actions) {
  if (!context.editor.capabilities.applyEdit || !context.view.snapshot || line.indexedLine == 0 ||
      line.target.empty())
    return;
  const LineOffer offer =
      context.adviser.offerFor(context.view.snapshot, context.document.path, line.indexedLine);
  const auto add = [&](std::string_view title, CommandKind verified, CommandKind unverified) {
    for (const auto& [kind, note] :
         {std::pair(verified, " (compile first, then apply)"), std::pair(unverified, " (unverified)")})
      actions.push_back(
          {makeCommand(context, kind, std::string(title) + note, &line), std::string(editKind)});
  };
  if (offer.possible) add(titleOf(offer.kind), CommandKind::adviseVerified, CommandKind::advise);
  if (offer.maySplit && context.editor.capabilities.createsFiles)
    add("Split this header", CommandKind::splitVerified, CommandKind::split);
}

constexpr std::string_view fixKind = "quickfix";

void addFixes(const FeatureContext& context, const std::set<std::pair<std::string, std::uint32_t>>& findings,
              std::vector<protocol::CodeAction>& actions) {
  for (const auto& [rule, line] : findings) {
    const bool isMissing = rule == nameOf(CheckKind::missingInclude);
    if (!context.editor.capabilities.applyEdit || (!isMissing && rule != nameOf(CheckKind::unusedInclude)))
      continue;
    protocol::Command command = isMissing
                                    ? makeCommand(context, CommandKind::addInclude, "Add the missing include")
                                    : makeCommand(context, CommandKind::advise, "Remove the unused include");
    command.argument["position"] = protocol::Position{line};
    actions.push_back({std::move(command), std::string(fixKind)});
  }
}

}  // namespace

std::vector<protocol::CodeAction> codeActions(
    const FeatureContext& context, protocol::Range range, const std::vector<std::string>& only,
    const std::set<std::pair<std::string, std::uint32_t>>& findings) {
  std::vector<protocol::CodeAction> actions;
  // Kinds form a hierarchy, so asking for the empty kind asks for all of them.
  const auto isWanted = [&](std::string_view kind) {
    return only.empty() || std::ranges::any_of(only, [&](const std::string& asked) {
             return asked.empty() || kind == asked || kind.starts_with(asked + '.');
           });
  };
  if (isWanted(fixKind)) addFixes(context, findings, actions);
  const ImportFigures* import = context.figures.importAt(range.start.line);
  if (import != nullptr && import->rebuilt > 0 && isWanted(""))
    actions.push_back({makeCommand(context, CommandKind::who, "Who pulls this in?", import)});
  const LineFigures* line = context.figures.at(range.start.line);
  if (line == nullptr) return actions;
  if (isWanted("")) addQuestions(context, *line, actions);
  if (isWanted(editKind)) addEdits(context, *line, actions);
  return actions;
}

}  // namespace includelens
