#include "graph/crosscheck/line_markers.hpp"

#include <charconv>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string unescapedName(std::string_view text) {
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      name += text[at];
      continue;
    }
    const std::string_view digits = text.substr(++at, 3);
    unsigned octal = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), octal, 8).ptr;
    if (end != digits.data()) {
      name += static_cast<char>(octal);
      at += end - digits.data() - 1;
    } else {
      name += text[at] == 'n' ? '\n' : text[at] == 't' ? '\t' : text[at];
    }
  }
  return name;
}

}  // namespace

void LineMarkerReader::read(std::string_view piece) {
  constexpr std::size_t maxMarkerLength = 1 << 15;
  for (std::size_t end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
    readLine(unfinished_.empty() ? piece.substr(0, end) : unfinished_.append(piece, 0, end));
    unfinished_.clear();
    piece.remove_prefix(end + 1);
  }
  if (unfinished_.size() < maxMarkerLength) unfinished_ += piece;
}

/// A marker is `# 1 "name" 1`, perhaps with further flags. cl writes `#line 1 "name"`, perhaps indented.
void LineMarkerReader::readLine(std::string_view line) {
  const std::string_view start = isCl_ ? "#line 1 \"" : "# 1 \"";
  if (isCl_) line = withoutBlanks(line);
  if (!line.starts_with(start)) return;
  line.remove_prefix(start.size());
  const std::size_t close = line.rfind('"');
  if (close == std::string_view::npos || !(isCl_ || line.substr(close).starts_with("\" 1"))) return;
  entered_.insert(unescapedName(line.substr(0, close)));
}

}  // namespace includelens
