#include "graph/lex/source_text.hpp"

#include <algorithm>

namespace includelens::lex {

SourceText::SourceText(std::string& text, LexRules rules, ByteIndex& index)
    : text_(text), index_(index), rules_(rules) {
  if (text_.starts_with("\xEF\xBB\xBF")) text_.replace(0, 3, 3, ' ');
  normalizeLineEnds();
  replaceTrigraphs();
  index_.build(text_);
}

// CRLF becomes a blank and LF. A backslash before it still splices, as both compilers allow blanks there.
void SourceText::normalizeLineEnds() {
  for (std::size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at)) {
    text_[at] = text_[at + 1] == '\n' ? ' ' : '\n';
  }
}

void SourceText::replaceTrigraphs() {
  constexpr std::string_view thirds = "=/'()!<>-";
  constexpr std::string_view meanings = "#\\^[]|{}~";
  std::string replaced;
  std::size_t copied = 0;
  for (std::size_t at = text_.find("??"); at != std::string::npos; at = text_.find("??", at + 1)) {
    const std::size_t which = thirds.find(text_[at + 2]);
    if (which == std::string_view::npos) continue;
    if (!follows(rule::trigraphs)) return;
    (replaced += slice(copied, at)) += meanings[which];
    copied = at + 3;
  }
  if (copied != 0) text_.replace(0, copied, replaced);
}

std::size_t SourceText::afterBackslash(std::size_t at) const {
  while (text_[at] == '\\') {
    std::size_t end = at + 1;
    while (text_[end] == ' ' || text_[end] == '\t') ++end;
    if (text_[end] != '\n') break;
    at = end + 1;
  }
  return at;
}

std::size_t SourceText::beforeSplices(std::size_t at) const {
  while (at > 0 && text_[at - 1] == '\n') {
    std::size_t start = at - 1;
    while (start > 0 && (text_[start - 1] == ' ' || text_[start - 1] == '\t')) --start;
    if (start == 0 || text_[start - 1] != '\\') break;
    at = start - 1;
  }
  return at;
}

std::size_t SourceText::afterComment(std::size_t slash) {
  const std::size_t second = afterSplices(slash + 1);
  if (text_[second] == '*') return afterBlockComment(slash, second);
  if (text_[second] != '/') return slash;
  // Valid C89 has two slashes in code only before a star; in system headers the compilers let the rest pass.
  if (text_[afterSplices(second + 1)] == '*' && follows(rule::noLineComments)) return slash;
  for (std::size_t from = second;;) {
    const std::size_t newline = index_.nextNewline(from);
    std::size_t last = newline - 1;
    while (text_[last] == ' ' || text_[last] == '\t') --last;
    if (newline == size() || text_[last] != '\\') return newline;
    from = newline + 1;
  }
}

std::size_t SourceText::afterBlockComment(std::size_t slash, std::size_t star) {
  for (std::size_t at = index_.nextSpecial(star); at < size(); at = index_.nextSpecial(at + 1)) {
    if (text_[at] != '/') continue;
    const std::size_t before = beforeSplices(at) - 1;
    if (before > star && text_[before] == '*') return at + 1;
  }
  unclosedComment_ = slash;
  return size();
}

std::size_t SourceText::afterLiteral(std::size_t quote) {
  for (std::size_t at = quote + 1;;) {
    at = index_.nextSpecialOrNewline(at);
    if (at == size() || text_[at] == '\n') return at;
    if (text_[at] == text_[quote]) return at + 1;
    if (text_[at] != '\\') {
      ++at;
    } else if (const std::size_t spliced = afterSplices(at); spliced != at) {
      splicesInLiteral_ += index_.nonBlankBetween(at, spliced);
      at = spliced;
    } else {
      at = afterSplices(at + 1);
      if (at < size() && text_[at] != '\n') ++at;
    }
  }
}

std::string SourceText::wordBefore(std::size_t at, bool withDots) const {
  std::string word;
  for (at = beforeSplices(at); at > 0; at = beforeSplices(at - 1)) {
    const char c = text_[at - 1];
    if (!isNameByte(c) && !(withDots && c == '.')) break;
    word += c;
  }
  std::ranges::reverse(word);
  return word;
}

bool SourceText::isInsideNumber(std::size_t quote) const {
  const std::string word = wordBefore(quote, /*withDots=*/true);
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (isDigit(word[i]) && (i == 0 || word[i - 1] == '.')) return isNameByte(text_[afterSplices(quote + 1)]);
  }
  return false;
}

std::size_t SourceText::afterQuote(std::size_t quote) {
  splicesInLiteral_ = 0;
  const std::size_t start = beforeSplices(quote);
  const char before = start == 0 ? ' ' : text_[start - 1];
  if (text_[quote] == '"') {
    if (before == 'R' && isRawPrefix(wordBefore(quote, /*withDots=*/false)) && !follows(rule::noRawStrings)) {
      const std::size_t end = endOfRawString(text_, quote);
      if (end != std::string::npos) return end;
    }
  } else if (isNameByte(before) && isInsideNumber(quote) && !follows(rule::noDigitSeparators)) {
    std::size_t at = quote;
    while (isNameByte(text_[at]) || text_[at] == '.' ||
           (text_[at] == '\'' && isNameByte(text_[afterSplices(at + 1)]))) {
      at = afterSplices(at + 1);
    }
    return at;
  }
  return afterLiteral(quote);
}

std::size_t SourceText::afterHash(std::size_t at) {
  const std::size_t second = afterSplices(at + 1);
  if (text_[at] == '#') return text_[second] == '#' ? at : second;
  return text_[second] == ':' && !follows(rule::noDigraphs) ? second + 1 : at;
}

}  // namespace includelens::lex
