#include "server/features/features.hpp"
#include "server/features/labels.hpp"

namespace includelens {

std::vector<protocol::InlayHint> inlayHints(const FeatureContext& context, protocol::Range range) {
  std::vector<protocol::InlayHint> hints;
  if (context.editor.settings.lineFigures != EditorSettings::LineFigures::inlayHints) return hints;
  const auto isOutside = [&](const LineFigures& line) {
    return line.range.end < range.start || line.range.start > range.end;
  };
  for (const LineFigures& line : context.figures.lines) {
    if (line.trivial || isOutside(line)) continue;
    std::string label = shortLineLabel(context, line);
    if (!label.empty()) hints.push_back({line.range.end, std::move(label), lineLabel(context, line)});
  }
  for (const ImportFigures& import : context.figures.imports) {
    std::string label = importLabel(context.figures, import);
    if (label.empty() || isOutside(import)) continue;
    hints.push_back(
        {import.range.end, import.target.empty() ? label : "from " + briefName(import.target), label});
  }
  return hints;
}

}  // namespace includelens
