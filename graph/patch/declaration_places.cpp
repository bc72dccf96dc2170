// Where a FileOutline puts a forward declaration, and how it writes the namespaces around one.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/names/text/conditions.hpp"
#include "graph/patch/file_outline.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Declarations follow every group of includes.
constexpr int declarationRank = 10;

/// Returns `Name` if the line is just `class Name;`, and otherwise nothing.
std::string_view classDeclaredBy(std::string_view line) {
  const std::vector<CodeToken> tokens = tokenizeCode(line).code;
  const bool declares =
      tokens.size() == 3 && isAmong(tokens[0].text, "class struct union") && tokens[2].is(';');
  return declares ? tokens[1].text : "";
}

}  // namespace

void FileOutline::readDeclarations(const TokenizedText& tokens) {
  const Conditions conditions(tokens);
  for (const CodeToken& token : tokens.code) {
    if (token.isName()) firstMentions_.try_emplace(token.text, token.line);
  }
  for (const NamespaceOpening& opening : names_.declared.openings) {
    const std::vector<CodeToken> braceLine = tokenizeCode(trimmed(opening.braceLine)).code;
    const auto isLastOnLine = [&](const NamespaceOpening& other) {
      return other.braceLine != opening.braceLine || other.scope <= opening.scope;
    };
    if (!conditions.surround(opening.line) && !braceLine.empty() && braceLine.back().is('{') &&
        std::ranges::all_of(names_.declared.openings, isLastOnLine) &&
        std::ranges::count_if(braceLine, [](const CodeToken& token) {
          return isAmong(token.text, "} class struct enum extern");
        }) == 0)
      openings_.push_back(opening);
  }
  // An unnamed namespace has the global one's scope, so only what precedes every brace is known to be global.
  const auto firstBrace =
      std::ranges::find_if(tokens.code, [](const CodeToken& token) { return token.is('{'); });
  for (const Declaration& declaration : names_.declared.declarations) {
    const bool isPlaced =
        declaration.scope == 0
            ? firstBrace == tokens.code.end() || declaration.line < firstBrace->line
            : std::ranges::count(openings_, declaration.scope, &NamespaceOpening::scope) > 0;
    if (declaration.kind == Declaration::Kind::forward && isPlaced &&
        !conditions.surround(declaration.line) && !classDeclaredBy(trimmed(declaration.line)).empty() &&
        !trimmed(declaration.line - 1).ends_with('>'))
      forwards_.push_back({declaration.line, &names_.scopeOf(declaration)});
  }
  std::ranges::sort(forwards_, {}, &Forward::line);
}

std::string FileOutline::indentOf(std::uint32_t line) const {
  const std::string_view text = line <= lineCount() ? lines_[line - 1] : "";
  return std::string(text.substr(0, text.find_first_not_of(" \t")));
}

std::string FileOutline::indentInside(const NamespaceOpening& opening) const {
  std::uint32_t line = opening.braceLine + 1;
  while (line <= lineCount() && (!holdsTokens_[line] || trimmed(line).starts_with('#'))) ++line;
  return indentOf(line);
}

DeclarationPlace FileOutline::placeOf(const NewDeclaration& declaration) const {
  const auto mention = firstMentions_.find(declaration.name);
  const std::uint32_t firstUse = mention == firstMentions_.end() ? anyLine : mention->second;

  const auto sibling = std::ranges::find_if(
      forwards_, [&](const Forward& one) { return *one.scope == declaration.scope && one.line < firstUse; });
  if (sibling != forwards_.end()) {
    std::uint32_t line = sibling->line;
    while (std::ranges::count(forwards_, line, &Forward::line) > 0 &&
           classDeclaredBy(trimmed(line)) < declaration.name)
      ++line;
    return {{line, declarationRank}, indentOf(sibling->line), {}};
  }

  const NamespaceOpening* best = nullptr;
  std::size_t depth = 0;
  for (const NamespaceOpening& opening : openings_) {
    const std::vector<std::string>& scope = names_.declared.scopes[opening.scope];
    if (opening.braceLine >= firstUse || scope.size() <= depth || scope.size() > declaration.scope.size() ||
        !std::equal(scope.begin(), scope.end(), declaration.scope.begin()))
      continue;
    best = &opening;
    depth = scope.size();
  }
  std::vector toOpen(declaration.scope.begin() + static_cast<std::ptrdiff_t>(depth), declaration.scope.end());
  if (best == nullptr)
    return {{opening_.end, declarationRank, opening_.setsBlocksApart, opening_.setsBlocksApart},
            {},
            std::move(toOpen)};
  const std::uint32_t line = best->braceLine + (isBlank(best->braceLine + 1) ? 2 : 1);
  return {{line, declarationRank, false, opening_.setsBlocksApart}, indentInside(*best), std::move(toOpen)};
}

std::vector<std::string> FileOutline::inNamespaces(const std::vector<std::string>& namespaces,
                                                   std::vector<std::string> lines) const {
  const std::size_t closing = text_.find("// namespace");
  const bool namesClosing = closing != text_.npos && closing > 2;
  for (const std::string& name : std::views::reverse(namespaces)) {
    if (openings_.empty()) {
      lines = {fmt::format("namespace {} {{ {} }}", name, fmt::join(lines, " "))};
      continue;
    }
    for (std::string& line : lines) line.insert(0, indentInside(openings_[0]));
    const bool bracesStandAlone = openings_[0].braceLine != openings_[0].line;
    if (bracesStandAlone) lines.insert(lines.begin(), "{");
    lines.insert(lines.begin(), fmt::format("namespace {}{}", name, bracesStandAlone ? "" : " {"));
    lines.push_back(namesClosing
                        ? fmt::format("}}{}// namespace {}", text_[closing - 2] == ' ' ? "  " : " ", name)
                        : "}");
  }
  return lines;
}

}  // namespace includelens
