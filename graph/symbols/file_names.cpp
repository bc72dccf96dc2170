#include "graph/symbols/file_names.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens {

FileNames::FileNames(std::string_view text, FileId file, bool isLibrary) : pragmas(iwyuPragmasOf(text)) {
  const TokenizedText tokens = tokenizeCode(text);
  if (!isLibrary || text.find(iwyuMarker) != text.npos) layout = layoutOf(text, tokens);

  declared = declarationsOf(tokens);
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
  declared.templateCalls.shrink_to_fit();
  declared.typeNames.shrink_to_fit();
  declared.extensions.shrink_to_fit();
  for (Declaration& declaration : declarations) declaration.file = file;

  const DirectiveEffects effects = directiveEffectsOf(tokens);
  codePragmas = effects.codePragmas;
  warningPragmas = effects.warningPragmas;
  for (const std::string_view name : effects.tested) testedMacros.push_back(keyOf(name));
  for (const DirectiveEffects::Macro& macro : effects.macros)
    macros.push_back({std::string(macro.name), macro.overrides, macro.isUndefinedFirst, macro.isDefined});
}

std::span<const Declaration> FileNames::declarationsNamed(NameKey name) const {
  return std::ranges::equal_range(declared.declarations, name, {}, &Declaration::name);
}

}  // namespace includelens
