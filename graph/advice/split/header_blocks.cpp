#include "graph/advice/split/header_blocks.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "graph/advice/split/block_comments.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/names/text/declaration_head.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

/// Returns 1 for a word that opens a region, as in `QT_BEGIN_NAMESPACE`, -1 for one that closes it, or 0.
int regionStepOf(std::string_view name) {
  for (const std::string_view word : fieldsOf(name, "_")) {
    if (isAmong(word, "BEGIN START PUSH push begin")) return 1;
    if (isAmong(word, "END POP pop end")) return -1;
  }
  return 0;
}

class BlockReader {
public:
  explicit BlockReader(HeaderBlocks& header)
      : header_(header), code_(header.tokens.code), comments_(header) {}

  void run() {
    while (at_ < code_.size()) {
      readScope(0);
      // A stray brace closes something that a macro or another file has opened.
      if (at_ < code_.size()) header_.blocks.push_back({{1, code_[at_++].line}, true});
    }
    readDirectives();
    for (Block& block : header_.blocks) block.lines = comments_.withTrailing(block.lines);
    for (Frame& frame : header_.frames)
      frame = {comments_.withTrailing(frame.opening), comments_.withTrailing(frame.closing)};
    do {
      joinOverlapping();
    } while (absorbFrames());
    comments_.attachLeading(header_);
    fixRegions();
  }

private:
  static constexpr int deepestFrame = 100;

  /// Stops at the closing brace.
  void readScope(int depth) {
    while (at_ < code_.size() && !code_[at_].is('}')) {
      const CodeToken& first = code_[at_];
      if (readRegionMacro()) continue;
      const Head head = readHead(code_, at_);
      if (opensFrame(head) && depth < deepestFrame) {
        readFrame(first.line, depth);
      } else {
        finishDeclaration(head);
        header_.blocks.push_back({{first.line, code_[at_ - 1].line}});
      }
    }
  }

  bool readRegionMacro() {
    const CodeToken& name = code_[at_];
    if (!name.isName() || !looksLikeMacro(name.text) || regionStepOf(name.text) == 0) return false;
    at_ = at_ + 1 < code_.size() && code_[at_ + 1].is('(') ? afterGroup(code_, at_ + 1) : at_ + 1;
    header_.blocks.push_back({{name.line, code_[at_ - 1].line}, true});
    regionSteps_.emplace_back(name.line, regionStepOf(name.text));
    return true;
  }

  static bool opensFrame(const Head& head) {
    if (!head.hasBody || head.tokens.size() < 2) return false;
    if (head.tokens[0].is("extern")) return head.tokens.back().kind == CodeToken::Kind::literal;
    return head.tokens[head.tokens[0].is("inline") ? 1 : 0].is("namespace") && head.tokens.back().isName();
  }

  void readFrame(std::uint32_t firstLine, int depth) {
    const LineRange opening{firstLine, code_[at_++].line};
    readScope(depth + 1);
    if (at_ == code_.size()) return header_.blocks.push_back({{firstLine, code_.back().line}, true});
    const std::uint32_t brace = code_[at_++].line;
    if (at_ < code_.size() && code_[at_].is(';')) ++at_;
    header_.frames.push_back({opening, {brace, code_[at_ - 1].line}});
  }

  // Only a function or an anonymous namespace ends with a brace, and the next token shows whether it has.
  void finishDeclaration(Head head) {
    while (head.hasBody) {
      const bool continues =
          head.definesType() || (!head.tokens.empty() && head.tokens.back().is("requires"));
      at_ = afterGroup(code_, at_);
      if (at_ == code_.size()) return;
      const CodeToken& next = code_[at_];
      const bool startsAnother =
          next.kind == CodeToken::Kind::mark ? isAmong(next.text, "} :: [") : !next.is("catch");
      if (startsAnother && !continues) return;
      head = readHead(code_, at_);
    }
    if (at_ < code_.size() && code_[at_].is(';')) ++at_;
  }

  void readDirectives() {
    std::span<const CodeDirective> directives = header_.tokens.directives;
    bool seeksGuard = hasMacroGuard(header_.tokens);
    std::vector<std::uint32_t> openGroups;
    for (std::size_t at = 0; at < directives.size(); ++at) {
      const CodeDirective& directive = directives[at];
      const LineRange lines = comments_.withTrailing({directive.line, directive.lastLine});
      if (directive.name == "pragma" && !directive.tokens.empty() && directive.tokens[0].is("once")) {
        if (openGroups.empty()) header_.guardOpening.push_back(lines);
      } else if (directive.name.starts_with("if") && std::exchange(seeksGuard, false)) {
        const CodeDirective& definition = directives[++at];
        header_.guardOpening.push_back(comments_.withTrailing({directive.line, definition.lastLine}));
        header_.guardMacro = definition.tokens[0].text;
      } else if (directive.name.starts_with("if")) {
        openGroups.push_back(directive.line);
      } else if (directive.name == "endif" && openGroups.empty()) {
        header_.guardClosing = directive.line;
        if (!code_.empty() && code_.back().line > directive.line)
          header_.blocks.push_back({{1, code_.back().line}, true});
      } else if (directive.name == "endif") {
        readGroup({openGroups.back(), lines.last});
        openGroups.pop_back();
      } else {
        readDirective(directive, lines, !openGroups.empty());
      }
    }
  }

  void readDirective(const CodeDirective& directive, LineRange lines, bool isConditional) {
    const bool includes = directive.name.starts_with("include") || directive.name == "import";
    if (includes) {
      const auto precedes = [&](const Block& block) { return block.lines.first < lines.first; };
      const bool opensFile = !isConditional && !directive.inBraces && directive.name == "include" &&
                             (code_.empty() || code_[0].line > lines.last);
      header_.hasOtherIncludes |= !opensFile || std::ranges::any_of(header_.blocks, precedes);
      // A macro above an include may configure it.
      macrosFixedAbove_ = lines.first;
      if (opensFile) return header_.openingIncludes.push_back(lines);
    }
    if (isAmong(directive.name, "pragma line")) {
      int step = 1;
      for (const CodeToken& token : directive.tokens) step = regionStepOf(token.text) < 0 ? -1 : step;
      const bool isSetting = std::ranges::none_of(
          directive.tokens, [](const CodeToken& token) { return regionStepOf(token.text) != 0; });
      regionSteps_.emplace_back(lines.first, isSetting ? 0 : step);
    }
    header_.blocks.push_back({lines, includes || isAmong(directive.name, "pragma line undef")});
  }

  // C headers put each brace of `extern "C"` under a condition of its own.
  void readGroup(LineRange group) {
    const auto holdsOnly = [&](LineRange part) {
      return group.first + 1 == part.first && part.last + 1 == group.last;
    };
    for (Frame& frame : header_.frames) {
      for (LineRange* part : {&frame.opening, &frame.closing}) {
        if (!holdsOnly(*part)) continue;
        *part = group;
        return;
      }
    }
    header_.blocks.push_back({group});
  }

  void joinOverlapping() {
    std::ranges::sort(header_.blocks, {}, [](const Block& block) { return block.lines.first; });
    std::vector<Block> joined;
    for (const Block& block : header_.blocks) {
      if (joined.empty() || !joined.back().lines.meets(block.lines)) joined.push_back(block);
      joined.back().lines.last = std::max(joined.back().lines.last, block.lines.last);
      joined.back().isFixed |= block.isFixed;
    }
    header_.blocks = std::move(joined);
  }

  /// A frame that shares a line with a block becomes part of it. Returns whether any did.
  bool absorbFrames() {
    return std::erase_if(header_.frames, [&](const Frame& frame) {
             const bool shares = std::ranges::any_of(header_.blocks, [&](const Block& block) {
               return block.lines.meets(frame.opening) || block.lines.meets(frame.closing);
             });
             if (shares) header_.blocks.push_back({{frame.opening.first, frame.closing.last}});
             return shares;
           }) > 0;
  }

  // A pragma outside any push and pop lasts to the end of the file. Without a guard to copy, nothing moves.
  void fixRegions() {
    std::ranges::sort(regionSteps_);
    int depth = 0;
    auto step = regionSteps_.begin();
    for (Block& block : header_.blocks) {
      block.isFixed |= depth > 0 || header_.guardOpening.empty() || block.lines.first < macrosFixedAbove_;
      for (; step != regionSteps_.end() && step->first <= block.lines.last; ++step)
        depth = std::max(depth + step->second, step->second == 0 ? 1 : 0);
    }
  }

  HeaderBlocks& header_;
  Tokens code_;
  std::size_t at_ = 0;
  BlockComments comments_;
  /// Each is a line, with 1 if a region opens there, -1 if one closes, and 0 for any other pragma.
  std::vector<std::pair<std::uint32_t, int>> regionSteps_;
  std::uint32_t macrosFixedAbove_ = 0;
};

}  // namespace

HeaderBlocks::HeaderBlocks(std::string headerText)
    : text(std::move(headerText)), lines(splitLines(text)), tokens(tokenizeCode(text)) {
  BlockReader(*this).run();
}

TokenizedText HeaderBlocks::tokensOf(const Block& block) const {
  const auto within = [&]<class Item>(const std::vector<Item>& items) {
    return std::vector<Item>(std::ranges::lower_bound(items, block.lines.first, {}, &Item::line),
                             std::ranges::upper_bound(items, block.lines.last, {}, &Item::line));
  };
  return {within(tokens.code), within(tokens.otherCode), within(tokens.directives)};
}

std::set<std::uint32_t> HeaderBlocks::linesOf(const BlockSet& chosen) const {
  std::set<std::uint32_t> result;
  const auto add = [&](LineRange range) {
    for (std::uint32_t line = range.first; line <= range.last; ++line) result.insert(line);
  };
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    if (chosen[at]) add(blocks[at].lines);
  }
  for (const Heading& heading : headings) {
    const auto blocksBelow =
        std::ranges::subrange(chosen.begin() + static_cast<std::ptrdiff_t>(heading.firstBlock),
                              chosen.begin() + static_cast<std::ptrdiff_t>(heading.endBlock));
    if (std::ranges::count(blocksBelow, false) == 0) add(heading.lines);
  }
  // A frame that shares a line with a needed one is needed too.
  for (std::size_t known = 0; std::exchange(known, result.size()) != result.size();) {
    for (const Frame& frame : frames) {
      const auto inside = result.lower_bound(frame.opening.first);
      if (inside == result.end() || *inside > frame.closing.last) continue;
      add(frame.opening);
      add(frame.closing);
    }
  }
  return result;
}

bool HeaderBlocks::isBlank(std::uint32_t line) const {
  return line > 0 && line <= lines.size() && withoutBlanks(lines[line - 1]).empty();
}

}  // namespace includelens::advice
