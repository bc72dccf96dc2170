#include "graph/advice/split/block_comments.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

/// Says for each line whether it has more than a comment.
std::vector<bool> takenLinesOf(const HeaderBlocks& header) {
  std::vector<bool> isTaken(header.lines.size() + 2);
  const auto take = [&](LineRange lines) {
    std::fill(isTaken.begin() + lines.first, isTaken.begin() + lines.last + 1, true);
  };
  isTaken[0] = true;
  for (const Block& block : header.blocks) take(block.lines);
  for (const LineRange lines : header.openingIncludes) take(lines);
  for (const LineRange lines : header.guardOpening) take(lines);
  for (const Frame& frame : header.frames) {
    take(frame.opening);
    take(frame.closing);
  }
  return isTaken;
}

/// The result is empty if the comment is about the whole file, or opens or closes one of Doxygen's groups.
std::string_view commentAt(const HeaderBlocks& header, LineRange lines) {
  if (lines.first >= lines.last) return {};
  const std::string_view text(std::to_address(header.lines[lines.first - 1].begin()),
                              std::to_address(header.lines[lines.last - 1].begin()));
  const auto isIn = [&](std::string_view word) { return text.find(word) != text.npos; };
  return std::ranges::any_of(fieldsOf("@file \\file @{ @} Copyright", " "), isIn) ? "" : withoutBlanks(text);
}

}  // namespace

// Comments lie between the tokens of code, where only a directive can hold anything else.
BlockComments::BlockComments(const HeaderBlocks& header)
    : header_(header), startsInComment_(header.lines.size() + 2) {
  const std::vector<CodeToken>& code = header.tokens.code;
  const std::string_view text = header_.text;
  const auto lineAt = [&](const char* place) {
    return std::ranges::upper_bound(header_.lines, place, {}, &std::string_view::data) -
           header_.lines.begin();
  };
  const char* start = text.data();
  for (std::size_t next = 0; next <= code.size(); ++next) {
    const char* end = next < code.size() ? code[next].text.data() : text.data() + text.size();
    const std::string_view gap(start, end - start);
    for (std::size_t at = gap.find('/'); at < gap.size(); at = gap.find('/', at + 1)) {
      if (gap.substr(at, 2) == "//") {
        at = std::min(gap.find_first_of("\r\n", at), gap.size());
      } else if (gap.substr(at, 2) == "/*") {
        const auto opens = lineAt(&gap[at]);
        at = std::min(gap.find("*/", at + 2), gap.size() - 2) + 1;
        std::fill(startsInComment_.begin() + opens + 1, startsInComment_.begin() + lineAt(&gap[at]) + 1,
                  true);
      }
    }
    if (next < code.size()) start = end + code[next].text.size();
  }
}

LineRange BlockComments::withTrailing(LineRange lines) const {
  const auto trails = [&](std::uint32_t line) {
    const std::string_view text = withoutBlanks(header_.lines[line - 1]);
    return startsInComment_[line] || isAmong(text.substr(0, 4), "///< //!< /**< /*!<");
  };
  // A directive with an unended literal runs past the last line.
  lines.last = std::min(lines.last, static_cast<std::uint32_t>(header_.lines.size()));
  while (lines.last < header_.lines.size() && trails(lines.last + 1)) ++lines.last;
  return lines;
}

void BlockComments::attachLeading(HeaderBlocks& header) const {
  const std::vector<bool> isTaken = takenLinesOf(header);
  const auto startOfComment = [&](std::uint32_t line) {
    while (!isTaken[line - 1] && (startsInComment_[line] || !header.isBlank(line - 1))) --line;
    return line;
  };
  std::vector<Block> blocks;
  bool continuesList = false;
  bool continuesHeading = false;
  for (Block block : header.blocks) {
    std::uint32_t& first = block.lines.first;
    const std::uint32_t declaration = std::exchange(first, startOfComment(first));
    const bool hasComment = first != declaration;
    const bool isBraceless = std::ranges::none_of(header.tokensOf(block).code,
                                                  [](const CodeToken& token) { return token.is('{'); });
    // A comment above a list of prototypes is about them all.
    if (continuesList && !hasComment && isBraceless && blocks.back().lines.last + 1 == first) {
      blocks.back() = {{blocks.back().lines.first, block.lines.last}, blocks.back().isFixed || block.isFixed};
      continue;
    }
    continuesList = hasComment && isBraceless;
    const LineRange apart{isTaken[first - 1] ? first : startOfComment(first - 1), first - 1};
    continuesHeading &= !hasComment;
    if (const std::string_view comment = commentAt(header, apart); !comment.empty()) {
      // Doxygen gives a comment to the next declaration even across a blank line.
      continuesHeading = hasComment || !isAmong(withoutBlanks(comment.substr(0, 4)), "/// //! /** /*!");
      if (continuesHeading) {
        header.headings.push_back({apart, blocks.size()});
      } else {
        first = apart.first;
      }
    }
    blocks.push_back(block);
    if (continuesHeading) header.headings.back().endBlock = blocks.size();
  }
  header.blocks = std::move(blocks);
}

}  // namespace includelens::advice
