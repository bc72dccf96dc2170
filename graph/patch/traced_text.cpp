#include "graph/patch/traced_text.hpp"

#include <ranges>
#include <utility>

#include "graph/support/words.hpp"

namespace includelens {

TracedText traced(std::string_view text) {
  TracedText lines;
  for (const std::string_view line : splitLines(text))
    lines.push_back({std::string(line), static_cast<std::uint32_t>(lines.size() + 1)});
  return lines;
}

std::string joinedLines(const TracedText& lines) {
  std::string text;
  for (const TracedLine& line : lines) text += line.text;
  return text;
}

void applyEdits(TracedText& lines, std::span<const LineEdit> edits) {
  for (const LineEdit& edit : std::views::reverse(edits)) {
    TracedText inserted;
    for (const std::string_view line : splitLines(edit.insert)) inserted.push_back({std::string(line)});
    const auto start = lines.begin() + edit.line - 1;
    lines.insert(lines.erase(start, start + edit.remove), inserted.begin(), inserted.end());
  }
}

std::vector<LineEdit> editsLeadingTo(const TracedText& lines, std::size_t lineCount,
                                     const std::string& path) {
  std::vector<LineEdit> edits;
  std::uint32_t next = 1;
  std::string inserted;
  const auto arriveAt = [&](std::uint32_t origin) {
    if (origin > next || !inserted.empty())
      edits.push_back({path, next, origin - next, std::exchange(inserted, {})});
    next = origin + 1;
  };
  for (const TracedLine& line : lines) {
    if (line.origin == 0) {
      inserted += line.text;
    } else {
      arriveAt(line.origin);
    }
  }
  arriveAt(static_cast<std::uint32_t>(lineCount + 1));
  return edits;
}

}  // namespace includelens
