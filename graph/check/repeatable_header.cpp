#include "graph/check/repeatable_header.hpp"

#include <algorithm>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool changesPreprocessorState(const CodeDirective& directive) {
  return directive.name == "undef" ||
         (directive.name == "pragma" && std::ranges::any_of(directive.tokens, [](const CodeToken& token) {
            return isAmong(token.text, "push pop push_macro pop_macro");
          }));
}

/// Returns the macros defined between the include on `line` and the code or include before it.
std::vector<std::string_view> macrosDefinedAbove(const TokenizedText& text, std::uint32_t line) {
  const auto codeBelow = std::ranges::lower_bound(text.code, line, {}, &CodeToken::line);
  const std::uint32_t lastCodeLine = codeBelow == text.code.begin() ? 0 : codeBelow[-1].line;
  std::vector<std::string_view> macros;
  for (const CodeDirective& directive : text.directives) {
    if (directive.line <= lastCodeLine || directive.line >= line) continue;
    if (directive.name == "include") macros.clear();
    if (directive.name == "define" && !directive.tokens.empty()) macros.push_back(directive.tokens[0].text);
  }
  return macros;
}

bool mentionsMacro(const TokenizedText& text, std::string_view macro) {
  const auto isIn = [&](const std::vector<CodeToken>& tokens) {
    return std::ranges::find(tokens, macro, &CodeToken::text) != tokens.end();
  };
  return isIn(text.code) || isIn(text.otherCode) ||
         std::ranges::any_of(text.directives, isIn, &CodeDirective::tokens);
}

}  // namespace

bool isMeantToRepeat(std::string_view header, std::string_view includer, std::uint32_t line) {
  for (const std::string_view phrase :
       {"multiple times", "ultiply-included", "no-include-guard", "X-macro", "X macro"}) {
    if (header.find(phrase) != std::string_view::npos) return true;
  }
  const TokenizedText tokens = tokenizeCode(header);
  return std::ranges::any_of(tokens.directives, changesPreprocessorState) ||
         std::ranges::any_of(macrosDefinedAbove(tokenizeCode(includer), line),
                             [&](std::string_view macro) { return mentionsMacro(tokens, macro); });
}

}  // namespace includelens
