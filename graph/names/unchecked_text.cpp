#include "graph/names/unchecked_text.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <tsl/robin_map.h>

#include "graph/names/macro_expansions.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/names/text/local_names.hpp"
#include "graph/names/text/passages.hpp"
#include "graph/names/text/statements.hpp"
#include "graph/names/text/uses.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isPastedAt(Tokens tokens, std::size_t at) {
  return (at > 0 && tokens[at - 1].is('#')) || (at + 1 < tokens.size() && tokens[at + 1].is('#'));
}

std::string_view qualifierAt(Tokens tokens, std::size_t at) {
  const CodeToken before = at > 0 ? tokens[at - 1] : CodeToken();
  const CodeToken scope = at > 1 ? tokens[at - 2] : CodeToken();
  if (before.is('.') || before.is("->")) return scope.is('.') ? "" : memberAccess;
  if (!before.is("::")) return {};
  // In `a > ::b` and `const ::b`, what precedes is no scope.
  if (scope.text.empty() || !touches(scope, before)) return scope.isName() ? "" : "::";
  return scope.isName() ? scope.text : isAmong(scope.text, "> )") ? "" : "::";
}

class UncheckedReader {
public:
  UncheckedReader(const Visibility& visible, NameLookup& lookup)
      : visible_(visible),
        lookup_(lookup),
        macros_(visible, lookup,
                {std::bind_front(&UncheckedReader::readBody, this),
                 std::bind_front(&UncheckedReader::readPasted, this)}) {}

  void read(const GuardedText& text) {
    isC_ = text.isC;
    append(locals_, localNamesIn(text.tokens.code));
    append(locals_, localNamesIn(text.tokens.otherCode));
    sortUnique(locals_);
    const SkippedLines skipped(text.tokens, text.skippedBranches);
    const bool isUnbuilt = text.extent == GuardedText::Extent::unbuilt;
    const bool isForMoc = std::ranges::any_of(text.tokens.code, [](const CodeToken& token) {
      return token.text.starts_with("Q_") && isAmong(token.text, "Q_OBJECT Q_GADGET Q_NAMESPACE");
    });
    const TokenTest isSkipped = [&](const CodeToken& token) { return isUnbuilt || skipped.has(token.line); };
    const bool isSource = hasSourceExtension(visible_[visible_.viewer()].path);
    std::vector<std::uint32_t> insertions;
    for (const CodeDirective& directive : text.tokens.directives) {
      if (directive.name == "include" && skipped.has(directive.line)) insertions.push_back(directive.line);
    }
    const auto hasSkippedFragment = [&](Tokens tokens) {
      const auto next = std::ranges::lower_bound(insertions, tokens.front().line);
      return next != insertions.end() && *next < tokens.back().line;
    };
    for (const Passage& passage : text.isFragment
                                      ? std::vector<Passage>{{text.tokens.code, Passage::Kind::dormant}}
                                      : passagesOf(text.tokens.code, isSource)) {
      const bool isEmitted = passage.kind == Passage::Kind::emitted;
      const bool countsWhole =
          isUnbuilt || isForMoc || passage.kind == Passage::Kind::dormant ||
          (isEmitted ? text.extent == GuardedText::Extent::allCode || hasSkippedFragment(passage.tokens)
                     : std::ranges::any_of(passage.tokens, isSkipped));
      if (countsWhole || isEmitted) {
        readPassage(passage, isSkipped, countsWhole);
      } else {
        for (const Tokens call : macros_.invocationsIn(passage.tokens))
          readPassage({call, Passage::Kind::dormant, passage.classes}, isSkipped, true);
      }
    }
    readPassage({text.tokens.otherCode, Passage::Kind::dormant}, isSkipped, true);
    for (const CodeDirective& directive : text.tokens.directives) {
      if (directive.name != "define" || directive.tokens.empty()) continue;
      // Code outside the project may expand it.
      const MacroDefinition macro(directive.tokens);
      macros_.invocationsIn(macro.body, &macro);
      readPassage({macro.body, Passage::Kind::dormant}, [](const CodeToken&) { return false; }, true, &macro);
    }
  }

  UncheckedText take() {
    for (UncheckedName& name : result_.names) name.isUnseen &= !macros_.isPiece(name.name);
    return std::move(result_);
  }

private:
  using TokenTest = std::function<bool(const CodeToken&)>;

  std::uint32_t add(const UncheckedName& name) {
    const auto [slot, added] =
        positions_.try_emplace(keyOf(name.name) * 31 + keyOf(name.qualifier), result_.names.size());
    if (added) result_.names.push_back(name);
    result_.names[slot->second].isCalled |= name.isCalled;
    result_.names[slot->second].isUnseen |= name.isUnseen;
    result_.names[slot->second].isDeclaredHere &= name.isDeclaredHere;
    return static_cast<std::uint32_t>(slot->second);
  }

  std::uint32_t addMade(std::string name) {
    return add({.name = *result_.madeNames.insert(std::move(name)).first, .isCalled = true});
  }

  void readBody(const MacroDefinition& macro) {
    readPassage({macro.body, Passage::Kind::dormant}, [](const CodeToken&) { return true; }, true, &macro);
  }

  void readPasted(const std::string& name) {
    result_.statements.push_back({.names = {addMade(name)}, .callsOtherMacro = true});
  }

  bool isName(const CodeToken& token) const {
    return token.isName() ||
           (isC_ && token.kind == CodeToken::Kind::keyword &&
            isAmong(token.text,
                    "bool true false wchar_t char16_t char32_t static_assert alignas alignof thread_local"));
  }

  /// Chooses the statements that may mean something else in another build, and those that they rely on.
  std::vector<bool> uncheckedAmong(const std::vector<Statement>& statements, const TokenTest& isUnseen) {
    std::vector<bool> chosen(statements.size());
    std::vector<bool> blocks{false};  // In `IF_DEBUG { … }` and `if constexpr (tracing) { … }`, all counts.
    for (std::size_t at = 0; at < statements.size(); ++at) {
      const Statement& statement = statements[at];
      const auto varies = [&](const CodeToken& token) { return isUnseen(token) || isVariant(token); };
      chosen[at] = blocks.back() || std::ranges::any_of(statement.tokens, varies) ||
                   (statement.tokens.size() > 1 && statement.tokens[1].is("constexpr")) ||
                   std::ranges::any_of(statement.sources,
                                       [&](std::uint32_t source) { return source != at && chosen[source]; });
      if (statement.tokens.back().is('{')) blocks.push_back(chosen[at]);
      if (statement.tokens.back().is('}') && blocks.size() > 1) blocks.pop_back();
    }
    for (std::size_t at = statements.size(); at-- > 0;) {
      for (const std::uint32_t source : statements[at].sources) chosen[source] = chosen[source] || chosen[at];
    }
    return chosen;
  }

  /// `isSkipped` says whether no compiler looks a token up, even outside the arguments of macros.
  void readPassage(const Passage& passage, const TokenTest& isSkipped, bool countsWhole,
                   const MacroDefinition* macro = nullptr) {
    if (passage.tokens.empty()) return;
    const std::vector<Tokens> calls =
        macro == nullptr ? macros_.invocationsIn(passage.tokens) : std::vector<Tokens>();
    const auto callAround = [&](const CodeToken& token) {
      const auto later = std::ranges::upper_bound(calls, &token, {}, &Tokens::data);
      return later != calls.begin() && &token <= &later[-1].back() ? later[-1] : Tokens();
    };
    const TokenTest isUnseen = [&](const CodeToken& token) {
      // The compiler has found the macro itself, and what is pasted need be no name.
      const Tokens call = callAround(token);
      if (call.empty() || &token == call.data()) return isSkipped(token);
      return !macros_.pastes(call[0].text);
    };
    const std::vector<Statement> statements = statementsOf(passage.tokens);
    const std::vector<bool> chosen = countsWhole ? std::vector<bool>(statements.size(), true)
                                                 : uncheckedAmong(statements, [&](const CodeToken& token) {
                                                     return isSkipped(token) || !callAround(token).empty();
                                                   });
    if (!chosen[0]) return;
    const std::vector<std::string_view> hidden = templateParametersOf(passage.tokens);
    const std::vector<std::string_view> macroLocals = localNamesIn(macro != nullptr ? macro->body : Tokens());
    std::vector<UncheckedText::Statement> read(statements.size());
    for (std::size_t at = 0; at < statements.size(); ++at) {
      // In a class, `void init() {` looks no `init` up.
      const Tokens tokens = statements[at].tokens;
      const bool opensMember = at == 0 && !passage.classes.empty() && tokens.back().is('{') &&
                               std::ranges::none_of(tokens, [](const CodeToken& token) {
                                 return isAmong(token.text, "= friend");
                               });
      if (chosen[at])
        read[at] = readStatement(statements[at], {isUnseen, macro, hidden, macroLocals,
                                                  opensMember || passage.kind == Passage::Kind::declaration});
    }
    for (const std::string_view name : passage.classes) read[0].names.push_back(add({name}));
    read[0].typeNames = SIZE_MAX;
    const auto first = static_cast<std::uint32_t>(result_.statements.size());
    for (std::size_t at = 0; at < statements.size(); ++at) {
      for (const std::uint32_t source : statements[at].sources) read[at].sources.push_back(first + source);
      result_.statements.push_back(std::move(read[at]));
    }
  }

  struct Setting {
    const TokenTest& isUnseen;
    const MacroDefinition* macro;  ///< The statement is in this one's body, if it is not null.
    const std::vector<std::string_view>& templateParameters;
    const std::vector<std::string_view>& macroLocals;
    bool onlyDeclares;
  };

  UncheckedText::Statement readStatement(const Statement& statement, const Setting& setting) {
    const Tokens tokens = statement.tokens;
    UncheckedText::Statement read{.isOfMacro = setting.macro != nullptr};
    std::size_t attributeEnd = 0;
    bool isDeduced = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const CodeToken& token = tokens[at];
      const CodeToken next = at + 1 < tokens.size() ? tokens[at + 1] : CodeToken();
      if (next.is('(') ? isAmong(token.text, "__attribute__ __declspec __pragma")
                       : token.is('[') && next.is('['))
        attributeEnd = afterGroup(tokens, at + 1);
      isDeduced |= token.is("auto");
      if (!isDeduced && statement.declarators.size() == 1 && at == statement.declarators[0] &&
          !tokens[at - (at > 0 ? 1 : 0)].is("using"))
        read.typeNames = read.names.size();
      if (isName(token)) {
        const std::string_view qualifier = qualifierAt(tokens, at);
        if (setting.macro != nullptr && (setting.macro->hasParameter(token.text) || isPastedAt(tokens, at)))
          continue;
        if (qualifier.empty() && std::ranges::count(setting.templateParameters, token.text) > 0) continue;
        const bool invokes = next.is('(') && macros_.takesArguments(token.text);
        // `Clock time(now)` declares, whereas `n *scale(2)` may call.
        const bool declares = at > 0 && tokens[at - 1].isName() && holds(statement.declarators, at);
        if (setting.onlyDeclares && holds(statement.declarators, at) && !invokes &&
            !looksLikeMacro(token.text))
          continue;
        if (declares && !mayBeMacro(tokens[at - 1].text) && !mayBeMacro(token.text)) continue;
        const bool isLocal = holds(locals_, token.text) || holds(setting.macroLocals, token.text);
        // `log < limit` compares a variable, whereas `log<float>` names a template.
        const bool compares =
            isLocal && at + 2 < tokens.size() && !touches(token, next) && !touches(next, tokens[at + 2]);
        read.names.push_back(add({token.text, qualifier,
                                  invokes || (!declares && (next.is('(') || (next.is('<') && !compares))),
                                  at >= attributeEnd && setting.isUnseen(token), isLocal}));
        if (invokes && !token.is("assert"))
          (macros_.isOwnMacro(token.text, true) ? read.callsOwnMacro : read.callsOtherMacro) = true;
      } else if (token.kind == CodeToken::Kind::mark) {
        if (at == 0 || tokens[at - 1].kind != CodeToken::Kind::mark || !touches(tokens[at - 1], token))
          read.signs.push_back(marksFrom(tokens.subspan(at)));
      } else if (token.is("new") || token.is("delete")) {
        read.signs.push_back(token.text);
      } else if (const std::string_view suffix = literalSuffixAt(tokens, at); !suffix.empty()) {
        read.names.push_back(addMade(std::string("operator\"\"").append(suffix)));
        at += static_cast<std::size_t>(suffix.data() == next.text.data());
      }
    }
    return read;
  }

  bool mayBeMacro(std::string_view name) {
    return looksLikeMacro(name) ||
           std::ranges::count(lookup_.named(keyOf(name)), Declaration::Kind::macro, &Declaration::kind) > 0;
  }

  static std::string_view marksFrom(Tokens tokens) {
    const auto last = std::ranges::adjacent_find(tokens, [](const CodeToken& mark, const CodeToken& next) {
      return next.kind != CodeToken::Kind::mark || !touches(mark, next);
    });
    return textAcross({tokens.begin(), last == tokens.end() ? last : last + 1});
  }

  /// Whether it names something that the project, or the command line, may define otherwise in another build.
  bool isVariant(const CodeToken& token) {
    if (!token.isName()) return false;
    if (!lookup_.isDeclared(keyOf(token.text)))
      return looksLikeMacro(token.text) && !token.text.starts_with("__") && !holds(locals_, token.text);
    return std::ranges::any_of(lookup_.named(keyOf(token.text)), [&](const Declaration* one) {
      return one->kind != Declaration::Kind::space && visible_[one->file].isOwn &&
             (one->isConditional ||
              (visible_.reached().has(one->file) && !visible_.isAlwaysReached(one->file)));
    });
  }

  const Visibility& visible_;
  NameLookup& lookup_;
  MacroExpansions macros_;
  bool isC_ = false;
  std::vector<std::string_view> locals_;
  tsl::robin_map<NameKey, std::size_t> positions_;
  UncheckedText result_;
};

}  // namespace

UncheckedText uncheckedTextOf(std::span<const GuardedText> texts, const Visibility& visible,
                              NameLookup& lookup) {
  UncheckedReader reader(visible, lookup);
  for (const GuardedText& text : texts) reader.read(text);
  return reader.take();
}

}  // namespace includelens
