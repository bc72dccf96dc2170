#include "server/features/commands.hpp"
#include "server/features/features.hpp"
#include "server/features/labels.hpp"

namespace includelens {
namespace {

void addFileLenses(const FeatureContext& context, std::vector<protocol::CodeLens>& lenses) {
  const DocumentFigures& figures = context.figures;
  std::string label = fileLabel(figures);
  if (label.empty()) return;
  // Nothing includes a source file, so its costs are the better answer.
  const bool isSource = figures.unit && figures.includers.direct.empty();
  lenses.push_back(
      {{}, makeCommand(context, isSource ? CommandKind::cost : CommandKind::who, std::move(label))});
  if (figures.unit && figures.hasOtherUnits && !figures.lines.empty()) {
    lenses.push_back(
        {{}, makeCommand(context, CommandKind::chooseUnit, "as compiled in " + unitLabel(*figures.unit))});
  }
}

CommandKind commandBehind(const LineFigures& line) {
  if (line.target.empty()) return CommandKind::cost;
  const bool namesOtherRoute =
      line.scanned && !line.scanned->otherRoute.empty() && !(line.use && isNeeded(*line.use));
  return namesOtherRoute ? CommandKind::why : CommandKind::includes;
}

}  // namespace

std::vector<protocol::CodeLens> codeLenses(const FeatureContext& context) {
  const EditorSettings& settings = context.editor.settings;
  std::vector<protocol::CodeLens> lenses;
  if (settings.fileLens) addFileLenses(context, lenses);
  if (settings.lineFigures != EditorSettings::LineFigures::lenses) return lenses;
  for (const LineFigures& line : context.figures.lines) {
    std::string label = lineLabel(context, line);
    if (line.trivial || label.empty()) continue;
    const protocol::Position start = line.range.start;  // A lens may not span lines.
    lenses.push_back({{start, line.range.end.line == start.line ? line.range.end : start},
                      makeCommand(context, commandBehind(line), std::move(label), &line)});
  }
  for (const ImportFigures& import : context.figures.imports) {
    std::string label = importLabel(context.figures, import);
    if (label.empty()) continue;
    const CommandKind kind = import.target.empty() ? CommandKind::cost : CommandKind::who;
    lenses.push_back({import.range, makeCommand(context, kind, std::move(label), &import)});
  }
  return lenses;
}

}  // namespace includelens
