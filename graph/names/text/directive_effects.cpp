#include "graph/names/text/directive_effects.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "graph/names/text/conditions.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

void readPragma(std::span<const CodeToken> tokens, DirectiveEffects& effects) {
  if (!tokens.empty() && isAmong(tokens[0].text, "GCC clang")) tokens = tokens.subspan(1);
  if (tokens.empty()) return;
  const std::string_view name = tokens[0].text;
  // `#pragma GCC warning "text"` only prints, whereas `#pragma warning(disable: 1)` lasts.
  const bool isAboutWarnings =
      name == "diagnostic" || (name == "warning" && tokens.size() > 1 && tokens[1].is('('));
  constexpr std::string_view aboutCode =
      "pack visibility optimize target push_options pop_options reset_options attribute section STDC fp "
      "float_control fp_contract fenv_access ms_struct scalar_storage_order options align redefine_extname "
      "push_macro pop_macro code_seg data_seg const_seg bss_seg init_seg";
  if (!isAboutWarnings && !isAmong(name, aboutCode)) return;
  LastingPragmas& pragmas = isAboutWarnings ? effects.warningPragmas : effects.codePragmas;
  const auto says = [&](std::string_view words) {
    return std::ranges::any_of(tokens, [&](const CodeToken& token) { return isAmong(token.text, words); });
  };
  if (says("push push_options push_macro")) {
    ++pragmas.depth;
  } else if (says("pop pop_options pop_macro")) {
    --pragmas.depth;
  } else if (pragmas.depth <= 0) {
    pragmas.sets = true;
  }
}

void readPragmaOperators(std::span<const CodeToken> code, DirectiveEffects& effects) {
  for (std::size_t at = 0; at + 2 < code.size(); ++at) {
    if (code[at].is("_Pragma") && code[at + 2].text.starts_with('"'))
      readPragma(tokenizeCode(code[at + 2].text.substr(1)).code, effects);
  }
}

}  // namespace

DirectiveEffects directiveEffectsOf(const TokenizedText& text) {
  DirectiveEffects effects;
  std::map<std::string_view, DirectiveEffects::Macro> macros;
  std::span<const CodeDirective> directives = text.directives;
  bool guardIsAhead = hasMacroGuard(text);
  for (std::size_t at = 0; at < directives.size(); ++at) {
    const CodeDirective& directive = directives[at];
    if (directive.tokens.empty()) continue;
    const std::string_view name = directive.tokens[0].text;
    if (directive.name == "pragma") {
      readPragma(directive.tokens, effects);
    } else if (directive.name == "define") {
      const bool isDefault = at > 0 && directives[at - 1].name.starts_with("if") &&
                             std::ranges::count(directives[at - 1].tokens, name, &CodeToken::text) > 0;
      DirectiveEffects::Macro& macro = macros[name];
      macro = {name, !isDefault, true, macro.isUndefinedFirst};
    } else if (directive.name == "undef") {
      // A file may clean up after itself, or undefine a macro in one branch and define it in another.
      const auto [known, isNew] = macros.try_emplace(name, DirectiveEffects::Macro{name, true, false, true});
      if (!isNew && known->second.isDefined && directives[at - 1].name != "else") macros.erase(known);
    } else if (directive.name.starts_with("if") || directive.name.starts_with("elif")) {
      if (std::exchange(guardIsAhead, false)) continue;
      for (const CodeToken& token : directive.tokens) {
        if (token.isName()) effects.tested.push_back(token.text);
      }
    }
  }
  readPragmaOperators(text.code, effects);
  for (const std::string_view name : text.commentedMacros)
    macros.try_emplace(name, DirectiveEffects::Macro{name});
  for (const auto& [name, macro] : macros) effects.macros.push_back(macro);
  sortUnique(effects.tested);
  return effects;
}

}  // namespace includelens
