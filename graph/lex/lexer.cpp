#include "graph/lex/lexer.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "graph/lex/source_builder.hpp"
#include "graph/lex/source_text.hpp"

namespace includelens::lex {
namespace {

std::optional<DirectiveKind> includeKindOf(std::string_view keyword) {
  if (keyword == "include") return DirectiveKind::include;
  if (keyword == "include_next") return DirectiveKind::includeNext;
  if (keyword == "import") return DirectiveKind::import;
  return std::nullopt;
}

std::string_view withoutTrailingBlanks(std::string_view text) {
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

/// Whether `text` ends with `name` and an opening bracket.
bool endsWithCallOf(std::string_view text, std::string_view name) {
  text = withoutTrailingBlanks(text);
  return text.ends_with('(') && withoutTrailingBlanks(text.substr(0, text.size() - 1)).ends_with(name);
}

/// In `__has_include(<a//b>)` the slashes start no comment.
bool endsInsideHeaderName(std::string_view condition) {
  constexpr std::size_t maxHeaderNameLength = 4096;
  condition.remove_prefix(condition.size() - std::min(condition.size(), maxHeaderNameLength));
  const std::size_t angle = condition.find_last_of("<>");
  if (angle == std::string_view::npos || condition[angle] != '<') return false;
  const std::string_view before = condition.substr(0, angle);
  return endsWithCallOf(before, "__has_include") || endsWithCallOf(before, "__has_include_next") ||
         endsWithCallOf(before, "__has_embed");
}

/// Removes `word` and the blanks after it from the front of `line`, if that starts with the whole word.
bool takeWord(std::string_view& line, std::string_view word) {
  if (!line.starts_with(word) || (line.size() > word.size() && isNameByte(line[word.size()]))) return false;
  line.remove_prefix(word.size());
  while (!line.empty() && isBlank(line.front())) line.remove_prefix(1);
  return true;
}

/// Leaves the directive's operand in `line`. `module;` and `module :private;` name nothing, and are left out.
std::optional<DirectiveKind> moduleKindOf(std::string_view& line) {
  const bool exported = takeWord(line, "export");
  const auto startsName = [&] { return !line.empty() && isNameByte(line.front()) && !isDigit(line.front()); };
  if (takeWord(line, "module")) {
    if (!startsName()) return std::nullopt;
    return exported ? DirectiveKind::moduleInterface : DirectiveKind::moduleImplementation;
  }
  if (!takeWord(line, "import")) return std::nullopt;
  const bool namesHeader =
      line.starts_with('"') || (line.starts_with('<') && !line.starts_with("<<") && !line.starts_with("<="));
  const bool namesPartition = line.starts_with(':') && !line.starts_with("::");
  return startsName() || namesHeader || namesPartition ? std::optional(DirectiveKind::moduleImport)
                                                       : std::nullopt;
}

class Lexer {
public:
  Lexer(LexBuffers& buffers, LexRules rules, NameTable& names, SourceFile& file,
        std::vector<IncludeLine>* includes)
      : text_(buffers.text, rules, buffers.index),
        builder_(file, rules, names),
        file_(file),
        includes_(includes) {}

  void run() {
    for (std::size_t at = text_.index().nextSpecial(0); at < text_.size();) {
      at = text_.index().nextSpecial(std::max(passConstruct(at), at + 1));
    }
    endCodeAt(text_.size());
    if (text_.unclosedComment() != std::string::npos) {
      builder_.addProblem(text_.index().lineAt(text_.unclosedComment()), "this comment is never closed");
    }
    builder_.finish();
    file_.sensitiveTo |= text_.sensitiveTo();
  }

private:
  /// Returns the end of what starts at `at`, or `at` if that is an ordinary byte after all.
  std::size_t passConstruct(std::size_t at) {
    switch (text_[at]) {
      case '/':
        return passBlank(at, text_.afterComment(at));
      case '\\':
        return passBlank(at, text_.afterSplices(at));
      case '"':
      case '\'':
        return passQuote(at);
      case '#':
      case '%':
        return startsLine(at) ? passDirective(at) : at;
      default:
        if (startsLine(at)) noteModuleLine(at);
        return at;
    }
  }

  /// Passes a comment or splice, which is not code and leaves the state of the line as it was.
  std::size_t passBlank(std::size_t begin, std::size_t end) {
    if (end == begin) return begin;
    codeStartsLine_ = startsLine(begin);
    endCodeAt(begin);
    if (codeStartsLine_) {
      std::size_t word = end;
      while (word < text_.size() && isBlank(text_[word])) ++word;
      if (startsLikeModuleKeyword(text_.slice(word, text_.size()))) noteModuleLine(word);
    }
    return codeBegin_ = end;
  }

  /// The line is only looked at, since the compiler also reads it as code.
  void noteModuleLine(std::size_t word) {
    if (std::exchange(lastModuleLine_, word) == word) return;
    keyword_.clear();
    readRestOfLine(word);
    std::string_view operand = withoutTrailingBlanks(rest_);
    if (const auto kind = moduleKindOf(operand))
      builder_.addModuleLine(text_.index().lineAt(word), *kind, operand);
  }

  std::size_t passQuote(std::size_t quote) {
    const std::size_t end = text_.afterQuote(quote);
    splicesInCode_ += text_.splicesInLiteral();
    const std::string_view literal = text_.slice(quote, end);
    const bool namesPragma =
        literal == "\"once\"" || literal.starts_with("\"push_macro") || literal.starts_with("\"pop_macro");
    if (namesPragma && endsWithCallOf(text_.slice(codeBegin_, quote), "_Pragma")) {
      builder_.addDirective(text_.index().lineAt(quote), "pragma", literal.substr(1));
    }
    return end;
  }

  bool isCondition() const { return keyword_ == "if" || keyword_ == "elif"; }

  bool startsLine(std::size_t at) const {
    while (at > codeBegin_ && isBlank(text_[at - 1])) --at;
    return at == codeBegin_ ? codeStartsLine_ : text_[at - 1] == '\n';
  }

  void endCodeAt(std::size_t end) {
    builder_.addCode(text_.index().nonBlankBetween(codeBegin_, end) - std::exchange(splicesInCode_, 0));
  }

  std::size_t passDirective(std::size_t hash) {
    std::size_t at = text_.afterHash(hash);
    if (at == hash || text_.follows(rule::noDirectives)) return hash;
    endCodeAt(hash);
    keyword_.clear();
    for (at = afterBlanks(at); isNameByte(text_[at]); at = text_.afterSplices(at + 1)) keyword_ += text_[at];
    at = afterBlanks(at);

    const std::uint32_t line = text_.index().lineAt(hash);
    if (const auto kind = includeKindOf(keyword_)) return codeBegin_ = readInclude(line, *kind, at);
    at = readRestOfLine(at);
    builder_.addDirective(line, keyword_, withoutTrailingBlanks(rest_));
    if (isCondition() && !file_.directives.empty() && file_.directives.back().line == line) {
      file_.directives.back().spansLines = text_.index().nextNewline(hash) != at;
    }
    return codeBegin_ = at;
  }

  std::size_t readInclude(std::uint32_t line, DirectiveKind kind, std::size_t begin) {
    IncludeLine include{
        .line = line, .style = IncludeStyle::computed, .next = kind == DirectiveKind::includeNext};
    std::size_t nameEnd = begin;
    if (text_[begin] == '"' || text_[begin] == '<') {
      const char closer = text_[begin] == '<' ? '>' : '"';
      nameEnd = text_.afterSplices(begin + 1);
      for (; nameEnd < text_.size() && text_[nameEnd] != closer && text_[nameEnd] != '\n';
           nameEnd = text_.afterSplices(nameEnd + 1)) {
        include.name += text_[nameEnd];
      }
      if (text_[nameEnd] == closer)
        include.style = closer == '>' ? IncludeStyle::angled : IncludeStyle::quoted;
    }
    const bool computed = include.style == IncludeStyle::computed;
    const std::size_t end = readRestOfLine(computed ? begin : nameEnd + 1);
    if (computed) {
      include.name = withoutTrailingBlanks(rest_);
      nameEnd = std::min(begin + include.name.size(), end);
    }
    builder_.addInclude(line, kind, include.style, include.name);
    if (includes_ != nullptr) {
      include.lastLine = text_.index().lineAt(end);
      include.nameBegin = static_cast<std::uint32_t>(computed ? begin : begin + 1);
      include.nameEnd = static_cast<std::uint32_t>(nameEnd);
      includes_->push_back(std::move(include));
    }
    return end;
  }

  std::size_t afterBlanks(std::size_t at) {
    while (at < text_.size()) {
      const char c = text_[at];
      const std::size_t next = isBlank(c) ? at + 1
                               : c == '/' ? text_.afterComment(at)
                                          : text_.afterSplices(at);
      if (next == at) break;
      at = next;
    }
    return at;
  }

  /// Copies the logical line into `rest_`, with a blank for each comment, and returns where it ends.
  std::size_t readRestOfLine(std::size_t at) {
    rest_.clear();
    while (true) {
      const std::size_t stop = text_.index().nextSpecialOrNewline(at);
      rest_ += text_.slice(at, stop);
      const char c = text_[stop];
      if (stop == text_.size() || c == '\n') return stop;
      if (c == '"' || c == '\'') {
        at = text_.afterQuote(stop);
        for (std::size_t i = stop; i < at; i = text_.afterSplices(i + 1)) rest_ += text_[i];
      } else if (c == '/' && !(isCondition() && endsInsideHeaderName(rest_))) {
        at = text_.afterComment(stop);
        if (at != stop) rest_ += ' ';
      } else {
        at = text_.afterSplices(stop);
      }
      if (at == stop) rest_ += text_[at++];
    }
  }

  SourceText text_;
  SourceBuilder builder_;
  SourceFile& file_;
  std::vector<IncludeLine>* includes_;
  std::size_t codeBegin_ = 0;        ///< Code from here on is not counted yet.
  bool codeStartsLine_ = true;       ///< Only blanks and comments precede `codeBegin_` on its logical line.
  std::uint32_t splicesInCode_ = 0;  ///< The line splices seen since `codeBegin_`.
  std::size_t lastModuleLine_ = std::string::npos;
  std::string keyword_;
  std::string rest_;
};

}  // namespace

void lexSource(LexBuffers& buffers, LexRules rules, NameTable& names, SourceFile& file,
               std::vector<IncludeLine>* includes) {
  Lexer(buffers, rules, names, file, includes).run();
}

}  // namespace includelens::lex
