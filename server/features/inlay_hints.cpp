#include "server/features/features.hpp"
#include "server/features/labels.hpp"

namespace includelens {

std::vector<protocol::InlayHint> inlayHints(const FeatureContext& context, protocol::Range range) {
  std::vector<protocol::InlayHint> hints;
  if (context.editor.settings.lineFigures != EditorSettings::LineFigures::inlayHints) return hints;
  for (const LineFigures& line : context.figures.lines) {
    if (line.trivial || line.range.end < range.start || line.range.start > range.end) continue;
    std::string label = shortLineLabel(context, line);
    if (!label.empty()) hints.push_back({line.range.end, std::move(label), lineLabel(context, line)});
  }
  return hints;
}

}  // namespace includelens
