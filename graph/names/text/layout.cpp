#include "graph/names/text/layout.hpp"

#include <algorithm>
#include <map>

#include "graph/names/text/conditions.hpp"
#include "graph/names/text/iwyu_pragmas.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::uint32_t preambleEndOf(const TokenizedText& tokens) {
  // A module's includes follow `module;`.
  const std::size_t opening =
      tokens.code.size() > 1 && tokens.code[0].is("module") && tokens.code[1].is(';') ? 2 : 0;
  const std::uint32_t firstCode = tokens.code.size() == opening ? UINT32_MAX : tokens.code[opening].line;
  const Conditions conditions(tokens);
  const std::uint32_t guards = hasMacroGuard(tokens) ? 1 : 0;
  std::uint32_t afterInclude = 0;
  std::uint32_t afterGuard = 0;
  for (const CodeDirective& directive : tokens.directives) {
    if (directive.line > firstCode) break;
    if (directive.conditions != guards || conditions.surround(directive.line)) continue;
    if (directive.name == "include") afterInclude = directive.lastLine + 1;
    if (afterGuard == 0 && directive.name == (guards == 1 ? "define" : "pragma")) {
      afterGuard = directive.lastLine + 1;
    }
  }
  return std::max({afterInclude, afterGuard, opening == 0 ? 1 : tokens.code[1].line + 1});
}

bool mentions(std::string_view line, std::string_view words) { return line.find(words) != line.npos; }

void markIncludes(const std::vector<std::string_view>& lines, Layout& layout) {
  bool inKeptBlock = false;
  bool inExportedBlock = false;
  std::uint32_t read = 0;
  for (PlacedInclude& include : layout.includes) {
    if (include.line > lines.size()) break;
    for (; read < include.line; ++read) {
      const std::string_view pragma = pragmaIn(lines[read]);
      inKeptBlock = pragma.starts_with("begin_keep") || (inKeptBlock && !pragma.starts_with("end_keep"));
      inExportedBlock =
          pragma.starts_with("begin_exports") || (inExportedBlock && !pragma.starts_with("end_exports"));
    }
    const std::string_view line = lines[include.line - 1];
    include.isExported = inExportedBlock || pragmaIn(line).starts_with("export");
    include.markedToKeep = inKeptBlock || include.isExported || !pragmaIn(line).empty();
    include.sharesLine = mentions(line.substr(0, line.find('#')), "*/");
  }
}

// A header with code of its own is an umbrella too if most of its includes list one folder.
void markList(std::vector<PlacedInclude>& includes) {
  constexpr std::size_t shortestList = 16;
  constexpr std::size_t leastPercent = 75;
  const auto folderIn = [](const PlacedInclude& include) {
    return std::string_view(include.name).substr(0, include.name.rfind('/') + 1);
  };
  std::map<std::string_view, std::size_t> counts;
  for (const PlacedInclude& include : includes) ++counts[folderIn(include)];
  for (PlacedInclude& include : includes) {
    const std::size_t count = counts[folderIn(include)];
    include.isInList =
        !folderIn(include).empty() && count >= shortestList && 100 * count >= leastPercent * includes.size();
  }
}

// A header with macros of its own is an umbrella only if it has several includes.
bool onlyIncludes(const TokenizedText& tokens, std::size_t includes) {
  constexpr std::size_t fewestBesideMacros = 3;
  const auto macros = std::ranges::count(tokens.directives, "define", &CodeDirective::name);
  return tokens.code.empty() &&
         includes >= (macros > (hasMacroGuard(tokens) ? 1 : 0) ? fewestBesideMacros : 1);
}

}  // namespace

const PlacedInclude* Layout::includeAt(std::uint32_t line) const {
  const auto found = std::ranges::lower_bound(includes, line, {}, &PlacedInclude::line);
  return found != includes.end() && found->line == line ? &*found : nullptr;
}

Layout layoutOf(std::string_view text, const TokenizedText& tokens) {
  Layout layout{.preambleEnd = preambleEndOf(tokens), .hasCode = !tokens.code.empty()};
  const std::vector<ModuleLine> moduleLines = moduleLinesOf(text);
  const auto declaration = std::ranges::find(moduleLines, false, &ModuleLine::isImport);
  layout.declaresModule = declaration != moduleLines.end();
  const Conditions conditions(tokens);
  for (IncludeLine& include : includeLinesOf(text)) {
    include.conditional = include.conditional && conditions.surround(include.line);
    // An `#ifndef LITE` around the whole file is no condition for what stands within it.
    if (!include.conditional && (tokens.code.empty() || include.line < tokens.code[0].line))
      layout.preambleEnd = std::max(layout.preambleEnd, include.lastLine + 1);
    const bool inModule = layout.declaresModule && include.line > declaration->line;
    const auto directive =
        std::ranges::lower_bound(tokens.directives, include.line, {}, &CodeDirective::line);
    layout.includes.push_back(
        {std::move(include), inModule || directive == tokens.directives.end() || directive->inBraces});
  }
  const std::vector<std::string_view> lines = splitLines(text);
  markIncludes(lines, layout);
  markList(layout.includes);
  layout.onlyIncludes = onlyIncludes(tokens, layout.includes.size());
  if (!text.ends_with('\n') && !text.ends_with('\r')) layout.unendedLine = lines.size();
  if (!lines.empty() && lines[0].ends_with("\r\n")) layout.lineEnd = "\r\n";
  if (!lines.empty() && lines[0].ends_with('\r')) layout.lineEnd = "\r";
  return layout;
}

}  // namespace includelens
