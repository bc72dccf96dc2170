#include "graph/names/text/file_names.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens {

FileNames::FileNames(std::string_view text, NodeId file, bool isLibrary) : pragmas(iwyuPragmasOf(text)) {
  const TokenizedText tokens = tokenizeCode(text);
  if (!isLibrary || text.find(iwyuMarker) != text.npos) layout = layoutOf(text, tokens);

  declared = declarationsOf(tokens, isLibrary);
  std::vector<Declaration>& declarations = declared.declarations;
  std::ranges::stable_sort(declarations, {}, &Declaration::name);
  if (isLibrary) {
    const auto overloads = std::ranges::unique(declarations, [](const Declaration& a, const Declaration& b) {
      return a.name == b.name && a.kind == b.kind && a.kind == Declaration::Kind::member &&
             a.owner == b.owner;
    });
    declarations.erase(overloads.begin(), overloads.end());
  }
  declarations.shrink_to_fit();
  sortUnique(declared.templateCalls);
  sortUnique(declared.macroWords);
  declared.macroWords.shrink_to_fit();
  declared.templateCalls.shrink_to_fit();
  declared.typeNames.shrink_to_fit();
  declared.extensions.shrink_to_fit();
  for (Declaration& declaration : declarations) declaration.file = file;

  for (const CodeDirective& directive : tokens.directives) {
    if (!isLibrary && directive.name == "define" && directive.tokens.size() > 1)
      definitions.emplace(directive.tokens[0].line, textAcross(directive.tokens));
  }

  const DirectiveEffects effects = directiveEffectsOf(tokens);
  codePragmas = effects.codePragmas;
  warningPragmas = effects.warningPragmas;
  for (const std::string_view name : effects.tested) testedMacros.push_back(keyOf(name));
  for (const DirectiveEffects::Macro& macro : effects.macros)
    macros.push_back({std::string(macro.name), macro.overrides, macro.isUndefinedFirst, macro.isDefined});
}

std::string_view FileNames::definitionOf(const Declaration& macro) const {
  const auto found = definitions.find(macro.line);
  return found == definitions.end() ? std::string_view() : found->second;
}

std::span<const Declaration> FileNames::declarationsNamed(NameKey name) const {
  return std::ranges::equal_range(declared.declarations, name, {}, &Declaration::name);
}

}  // namespace includelens
