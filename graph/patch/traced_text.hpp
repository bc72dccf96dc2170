// A text that is edited in several steps, and knows where each of its lines came from.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/patch/line_edit.hpp"

namespace includelens {

struct TracedLine {
  std::string text;
  std::uint32_t origin = 0;  ///< This is its line in the first text, or 0 if it is new.
  bool isTemporary = false;
};

using TracedText = std::vector<TracedLine>;

TracedText traced(std::string_view text);
std::string joinedLines(const TracedText& lines);
/// The sorted `edits` refer to the lines as they are now.
void applyEdits(TracedText& lines, std::span<const LineEdit> edits);
/// Returns the edits that turn the first text, which had `lineCount` lines, into this one.
std::vector<LineEdit> editsLeadingTo(const TracedText& lines, std::size_t lineCount, const std::string& path);

}  // namespace includelens
