#include "graph/names/macro_expansions.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::vector<MacroExpansions::Paste> pastesIn(const MacroDefinition& macro) {
  const Tokens body = macro.body;
  const auto operandAt = [&](std::size_t at) {
    return macro.hasParameter(body[at].text) ? "" : body[at].text;
  };
  std::vector<MacroExpansions::Paste> pastes;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at].kind == CodeToken::Kind::mark) continue;
    MacroExpansions::Paste paste{operandAt(at)};
    for (; at + 3 < body.size() && body[at + 1].is('#') && body[at + 2].is('#'); at += 3)
      paste.push_back(operandAt(at + 3));
    if (paste.size() > 1) pastes.push_back(std::move(paste));
  }
  return pastes;
}

/// The tokens are `NAME ( a , b )`.
bool isCallWithTwoWords(Tokens call) { return call.size() == 6 && call[3].is(','); }

}  // namespace

bool MacroExpansions::isOwnMacro(std::string_view name, bool isCalled) {
  return std::ranges::any_of(lookup_.named(keyOf(name)), [&](const Declaration* one) {
    return one->kind == Declaration::Kind::macro && (isCalled || !one->takesArguments) &&
           visible_[one->file].isOwn;
  });
}

bool MacroExpansions::takesArguments(std::string_view name) {
  const Declarations& found = lookup_.named(keyOf(name));
  return found.empty() ? looksLikeMacro(name) : std::ranges::any_of(found, [](const Declaration* one) {
    return one->kind == Declaration::Kind::macro;
  });
}

std::vector<Tokens> MacroExpansions::invocationsIn(Tokens tokens, const MacroDefinition* macro) {
  std::vector<Tokens> calls;
  for (std::size_t at = 0, end = 0; at < tokens.size(); ++at) {
    if (!tokens[at].isName() || (macro != nullptr && macro->hasParameter(tokens[at].text))) continue;
    const bool isCalled = at + 1 < tokens.size() && tokens[at + 1].is('(');
    const bool isOutermost = isCalled && at >= end && takesArguments(tokens[at].text);
    const Expansion* expansion = expand(tokens[at].text, isCalled);
    const bool isPasting = expansion != nullptr && !expansion->pastes.empty();
    if (!isPasting && !isOutermost) continue;
    const Tokens call = tokens.subspan(at, isCalled ? afterGroup(tokens, at + 1) - at : 1);
    if (isPasting) addPasted(*expansion, call.subspan(1));
    // A library's macro of two words, such as `BOOST_PP_CAT(on_, open)`, may paste them.
    if (expansion == nullptr && isCallWithTwoWords(call)) addPasted({{{"", ""}}}, call.subspan(1));
    if (isOutermost) end = at + calls.emplace_back(call).size();
  }
  return calls;
}

bool MacroExpansions::pastes(std::string_view name) {
  const Expansion* expansion = expand(name, true);
  return expansion != nullptr && !expansion->pastes.empty();
}

const MacroExpansions::Expansion* MacroExpansions::expand(std::string_view name, bool isCalled) {
  if (!isOwnMacro(name, isCalled)) return nullptr;
  const auto [known, added] = expansions_.try_emplace(keyOf(name));
  Expansion& expansion = known->second;
  if (!added) return &expansion;
  std::set<std::string_view> words{name};
  for (std::vector<std::string_view> pending{name}; !pending.empty();) {
    const Expansion& own = definitionsOf(pending.back());
    pending.pop_back();
    append(expansion.pastes, own.pastes);
    append(expansion.arguments, own.arguments);
    for (const std::string_view word : own.words) {
      if (words.insert(word).second) pending.push_back(word);
    }
  }
  if (expansion.pastes.empty()) return &expansion;
  sortUnique(expansion.arguments);
  pieces_.insert(expansion.arguments.begin(), expansion.arguments.end());
  return &expansion;
}

const MacroExpansions::Expansion& MacroExpansions::definitionsOf(std::string_view name) {
  const auto [known, added] = definitions_.try_emplace(keyOf(name));
  Expansion& found = known->second;
  if (!added) return found;
  for (const Declaration* one : lookup_.named(keyOf(name))) {
    if (one->kind != Declaration::Kind::macro) continue;
    const std::vector<CodeToken> tokens = tokenizeCode(visible_[one->file].names.definitionOf(*one)).code;
    if (tokens.empty()) continue;
    const MacroDefinition macro(tokens);
    listener_.readBody(macro);
    append(found.pastes, pastesIn(macro));
    const Tokens body = macro.body;
    for (std::size_t at = 0; at < body.size(); ++at) {
      if (body[at].kind == CodeToken::Kind::mark || macro.hasParameter(body[at].text)) continue;
      found.words.push_back(body[at].text);
      const bool startsArgument = at == 0 || isAmong(body[at - 1].text, "( ,");
      if (!startsArgument || (at + 1 < body.size() && !isAmong(body[at + 1].text, ") ,"))) continue;
      found.arguments.push_back(body[at].text);
      // A library's macro may paste it.
      if (at > 1 && looksLikeMacro(body[at - 2].text) && !isOwnMacro(body[at - 2].text, true))
        pieces_.insert(body[at].text);
    }
  }
  return found;
}

void MacroExpansions::addPasted(const Expansion& expansion, Tokens arguments) {
  constexpr std::size_t maxNamesPerPaste = 4096;
  std::vector<std::string_view> words;
  for (const CodeToken& token : arguments) {
    if (token.kind != CodeToken::Kind::mark && !token.text.ends_with('"')) words.push_back(token.text);
  }
  sortUnique(words);
  append(words, expansion.arguments);
  for (const Paste& paste : expansion.pastes) {
    std::vector<std::string> names{""};
    for (const std::string_view& operand : paste) {
      std::vector<std::string> longer;
      for (const std::string& start : names) {
        for (const std::string_view word :
             operand.empty() ? std::span<const std::string_view>(words) : std::span(&operand, 1)) {
          if (longer.size() < maxNamesPerPaste) longer.push_back(std::string(start).append(word));
        }
      }
      names = std::move(longer);
    }
    for (std::string& name : names) {
      if (!lookup_.isDeclared(keyOf(name))) continue;
      const auto [made, isNew] = pastedNames_.insert(std::move(name));
      if (!isNew) continue;
      listener_.readPasted(*made);
      expand(*made, true);
    }
  }
}

}  // namespace includelens
