#include "graph/symbols/layout.hpp"

#include <algorithm>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::uint32_t preambleEndOf(const TokenizedText& tokens) {
  // A module's includes follow `module;`.
  const std::size_t opening =
      tokens.code.size() > 1 && tokens.code[0].is("module") && tokens.code[1].is(';') ? 2 : 0;
  const std::uint32_t firstCode = tokens.code.size() == opening ? UINT32_MAX : tokens.code[opening].line;
  const std::uint32_t guards = hasMacroGuard(tokens) ? 1 : 0;
  std::uint32_t afterInclude = 0;
  std::uint32_t afterGuard = 0;
  for (const CodeDirective& directive : tokens.directives) {
    if (directive.line > firstCode) break;
    if (directive.conditions != guards) continue;
    if (directive.name == "include") afterInclude = directive.lastLine + 1;
    if (afterGuard == 0 && directive.name == (guards == 1 ? "define" : "pragma")) {
      afterGuard = directive.lastLine + 1;
    }
  }
  return std::max({afterInclude, afterGuard, opening == 0 ? 1 : tokens.code[1].line + 1});
}

bool mentions(std::string_view line, std::string_view words) { return line.find(words) != line.npos; }

void markIncludes(const std::vector<std::string_view>& lines, Layout& layout) {
  bool inMarkedBlock = false;
  std::uint32_t read = 0;
  for (PlacedInclude& include : layout.includes) {
    if (include.line > lines.size()) break;
    for (; read < include.line; ++read) {
      if (mentions(lines[read], "IWYU pragma: begin_")) inMarkedBlock = true;
      if (mentions(lines[read], "IWYU pragma: end_")) inMarkedBlock = false;
    }
    const std::string_view line = lines[include.line - 1];
    include.markedToKeep = inMarkedBlock || mentions(line, "IWYU pragma:");
    include.sharesLine = mentions(line.substr(0, line.find('#')), "*/");
  }
}

}  // namespace

const PlacedInclude* Layout::includeAt(std::uint32_t line) const {
  const auto found = std::ranges::lower_bound(includes, line, {}, &PlacedInclude::line);
  return found != includes.end() && found->line == line ? &*found : nullptr;
}

bool hasMacroGuard(const TokenizedText& tokens) {
  const auto opening =
      std::ranges::find_if(tokens.directives, [](const CodeDirective& d) { return d.name != "pragma"; });
  if (tokens.directives.end() - opening < 3 || !opening->name.starts_with("if")) return false;
  const auto closing = std::find_if(opening, tokens.directives.end(),
                                    [](const CodeDirective& d) { return d.conditions == 0; });
  const CodeDirective& definition = opening[1];
  return tokens.directives.end() - closing == 1 && definition.name == "define" &&
         !definition.tokens.empty() &&
         std::ranges::find(opening->tokens, definition.tokens[0].text, &CodeToken::text) !=
             opening->tokens.end() &&
         (tokens.code.empty() || tokens.code.back().line < closing->line);
}

Layout layoutOf(std::string_view text, const TokenizedText& tokens) {
  Layout layout{.preambleEnd = preambleEndOf(tokens), .hasCode = !tokens.code.empty()};
  const std::vector<ModuleLine> moduleLines = moduleLinesOf(text);
  const auto declaration = std::ranges::find(moduleLines, false, &ModuleLine::isImport);
  layout.declaresModule = declaration != moduleLines.end();
  for (IncludeLine& include : includeLinesOf(text)) {
    const bool inModule = layout.declaresModule && include.line > declaration->line;
    const auto directive =
        std::ranges::lower_bound(tokens.directives, include.line, {}, &CodeDirective::line);
    layout.includes.push_back(
        {std::move(include), inModule || directive == tokens.directives.end() || directive->inBraces});
  }
  const std::vector<std::string_view> lines = splitLines(text);
  markIncludes(lines, layout);
  if (!text.ends_with('\n') && !text.ends_with('\r')) layout.unendedLine = lines.size();
  if (!lines.empty() && lines[0].ends_with("\r\n")) layout.lineEnd = "\r\n";
  if (!lines.empty() && lines[0].ends_with('\r')) layout.lineEnd = "\r";
  return layout;
}

}  // namespace includelens
