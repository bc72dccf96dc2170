// Finds the ends of comments, literals and splices in a text, as translation phases 1 to 3 would.
#pragma once

#include <string>
#include <string_view>

#include "graph/lex/byte_index.hpp"
#include "graph/lex/token.hpp"

namespace includelens::lex {

/// Each `after…` takes the position of a construct's first byte, and returns it unchanged if there is none.
class SourceText {
public:
  /// Rewrites `text` so that LF alone ends lines. Only trigraphs, when the rules have them, move bytes.
  SourceText(std::string& text, LexRules rules, ByteIndex& index);

  std::size_t size() const { return text_.size(); }
  /// The byte at `size()` is NUL.
  char operator[](std::size_t at) const { return text_[at]; }
  std::string_view slice(std::size_t begin, std::size_t end) const {
    return {text_.data() + begin, end - begin};
  }
  const ByteIndex& index() const { return index_; }

  std::size_t afterSplices(std::size_t at) const { return text_[at] == '\\' ? afterBackslash(at) : at; }
  /// A line comment ends before its newline.
  std::size_t afterComment(std::size_t slash);
  /// Passes a string or character literal, raw or not, or the rest of a number with digit separators.
  /// An unclosed literal ends before its newline.
  std::size_t afterQuote(std::size_t quote);
  /// How many splices the literal that `afterQuote` last passed holds.
  std::uint32_t splicesInLiteral() const { return splicesInLiteral_; }
  /// Passes `#` or `%:`.
  std::size_t afterHash(std::size_t at);

  /// Whether the rules have `rule`. Notes that the text depends on it.
  bool follows(LexRules rule) {
    sensitiveTo_ |= rule;
    return (rules_ & rule) != 0;
  }
  LexRules sensitiveTo() const { return sensitiveTo_; }
  /// Where a block comment starts that is never closed; npos if there is none.
  std::size_t unclosedComment() const { return unclosedComment_; }

private:
  void normalizeLineEnds();
  void replaceTrigraphs();
  std::size_t afterBackslash(std::size_t at) const;
  std::size_t beforeSplices(std::size_t at) const;
  std::size_t afterBlockComment(std::size_t slash, std::size_t star);
  std::size_t afterLiteral(std::size_t quote);
  std::string wordBefore(std::size_t at, bool withDots) const;
  bool isInsideNumber(std::size_t quote) const;

  std::string& text_;
  ByteIndex& index_;
  LexRules rules_;
  LexRules sensitiveTo_ = 0;
  std::uint32_t splicesInLiteral_ = 0;
  std::size_t unclosedComment_ = std::string::npos;
};

}  // namespace includelens::lex
