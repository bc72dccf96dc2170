#include "graph/advice/plan/operands.hpp"

#include <algorithm>

namespace includelens::advice {
namespace {

bool hasSymbol(std::span<const CodeToken> line, std::string_view symbol) {
  return textAcross(line).find(symbol) != std::string_view::npos;
}

}  // namespace

Operands::Operands(const IndexedGraph& graph, NodeId file, const TokenizedText& text)
    : graph_(graph), reach_(graph[file].reach) {
  for (const CodeDirective& directive : text.directives) {
    if (directive.name == "define" && !directive.tokens.empty()) lines_.emplace_back(directive.tokens);
  }
  for (std::span<const CodeToken> rest : {std::span(text.code), std::span(text.otherCode)}) {
    while (!rest.empty()) {
      const auto end = std::ranges::upper_bound(rest, rest[0].line, {}, &CodeToken::line);
      lines_.emplace_back(rest.begin(), end);
      rest = {end, rest.end()};
    }
  }
}

const Operands::Found& Operands::operandsOf(std::string_view name) {
  const auto [known, added] = found_.try_emplace(std::string(name));
  if (!added) return known->second;
  name.remove_prefix(std::min(name.find_first_not_of('"', std::string_view("operator").size()), name.size()));
  tsl::robin_set<std::string_view> operands;
  for (const std::span<const CodeToken> line : lines_) {
    if (!hasSymbol(line, name)) continue;
    known->second.isWritten = true;
    for (const CodeToken& token : line) {
      if (token.isName()) operands.insert(token.text);
    }
  }
  addDeclaredTypes(operands, known->second);
  addLocalTypes(operands, known->second);
  return known->second;
}

void Operands::addDeclaredTypes(const tsl::robin_set<std::string_view>& operands, Found& found) const {
  for (const std::string_view operand : operands) {
    found.types.insert(keyOf(operand));
    for (const DeclarationTable::Entry& entry : graph_.declarations().find(keyOf(operand)).all()) {
      if (!reach_.has(entry.file) || !graph_[entry.file].own) continue;
      const Declaration& one = entry;
      const std::span<const NameKey> types = graph_.namesOf(one.file).declared.typesOf(one);
      found.types.insert(types.begin(), types.end());
      if (one.kind == Declaration::Kind::value && types.empty()) found.enumeratorFiles.insert(one.file);
    }
  }
}

// The index has no parameters or local variables, which read `Type name` or `Type const& name`.
void Operands::addLocalTypes(const tsl::robin_set<std::string_view>& operands, Found& found) const {
  for (const std::span<const CodeToken> line : lines_) {
    std::string_view type;
    for (const CodeToken& token : line) {
      if (token.isName() && !type.empty() && operands.contains(token.text)) found.types.insert(keyOf(type));
      if (!token.is("const") && !token.is('&') && !token.is('*') && !token.is('>'))
        type = token.isName() ? token.text : "";
    }
  }
}

bool Operands::mayHaveType(std::string_view name, const Declaration& type) {
  const Found& found = operandsOf(name);
  return found.types.contains(type.name) || found.enumeratorFiles.contains(type.file);
}

}  // namespace includelens::advice
