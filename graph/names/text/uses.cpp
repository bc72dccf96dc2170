#include "graph/names/text/uses.hpp"

#include <algorithm>
#include <span>

#include <tsl/robin_map.h>

#include "graph/lex/token.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool endsType(const CodeToken& token) {
  static constexpr std::string_view types[] = {"auto", "bool", "char",  "double",   "float",
                                               "int",  "long", "short", "unsigned", "void"};
  if (token.isName()) return !token.is("and") && !token.is("not") && !token.is("or") && !token.is("emit");
  return std::ranges::any_of(types, [&](std::string_view type) { return token.is(type); });
}

/// A mention is a token with its neighbours, which are blank beyond the ends of the text.
class Mention {
public:
  Mention(std::span<const CodeToken> tokens, std::size_t at) : tokens_(tokens), at_(at) {}

  const CodeToken& operator[](std::ptrdiff_t offset) const {
    static constexpr CodeToken blank;
    const std::size_t at = at_ + static_cast<std::size_t>(offset);
    return at < tokens_.size() ? tokens_[at] : blank;
  }

private:
  std::span<const CodeToken> tokens_;
  std::size_t at_;
};

std::string_view qualifierOf(const Mention& near) {
  if (near[-1].is('.') || near[-1].is("->")) return memberAccess;
  if (!near[-1].is("::")) return {};
  return near[-2].isName() ? near[-2].text : near[-2].is('>') ? memberAccess : std::string_view();
}

bool isIndirect(const Mention& near) {
  if (near[1].is(';')) return near[-1].is("class") || near[-1].is("struct") || near[-1].is("union");
  const std::ptrdiff_t mark = near[1].is("const") ? 2 : 1;
  const bool isCast = near[mark + 1].is('>') && near[mark + 2].is('(');
  return (near[mark].is('*') || near[mark].is('&')) && !isCast;
}

bool isInSmartPointer(const Mention& near) {
  std::ptrdiff_t before = -1;
  while (near[before].is("::") && near[before - 1].isName()) before -= 2;
  if (near[before].is("const")) --before;
  return near[before].is('<') && isAmong(near[before - 1].text, "unique_ptr shared_ptr weak_ptr") &&
         (near[1].is('>') || near[1].is(',')) && !near[2].is('(');
}

bool startsType(const Mention& near) {
  const bool isFollowed = near[1].isName() && !looksLikeMacro(near[1].text);
  return isFollowed || near[1].is("::") || near[1].is('*') || near[1].is('&') || near[1].is('<');
}

bool declaresTemplateParameter(const Mention& near) {
  const std::ptrdiff_t key = near[-1].is('.') && near[-2].is('.') ? -4 : -1;
  return (near[key].is("typename") || near[key].is("class")) &&
         (near[key - 1].is('<') || near[key - 1].is(',')) &&
         (near[1].is(',') || near[1].is('>') || near[1].is('='));
}

struct ScopedName {
  std::string_view name;
  int depth = 0;
};

/// Follows the type parameters that are in scope. Each hides its name until its template ends.
class TemplateParameters {
public:
  /// It must see every token, in order.
  void follow(const Mention& near) {
    if (near[0].isName() && declaresTemplateParameter(near)) {
      open_.push_back({near[0].text, depth_});
      ++counts_[near[0].text];
    }
    depth_ += static_cast<int>(near[0].is('{')) - static_cast<int>(near[0].is('}'));
    // These follow the braces of an initialiser or a default argument.
    const bool ends = near[0].is(';') || (near[0].is('}') && !isAmong(near[1].text, ", { ) >"));
    for (; ends && !open_.empty() && open_.back().depth >= depth_; open_.pop_back()) {
      if (--counts_[open_.back().name] == 0) counts_.erase(open_.back().name);
    }
  }

  bool hide(const Mention& near) const {
    return !open_.empty() && counts_.contains(near[0].text) &&
           (qualifierOf(near).empty() || declaresTemplateParameter(near));
  }

private:
  int depth_ = 0;
  std::vector<ScopedName> open_;
  tsl::robin_map<std::string_view, std::size_t> counts_;
};

/// Follows the aliases that functions declare. Each hides its name from its `;` to the end of its block.
class LocalAliases {
public:
  /// It must see every token, in order. An alias in conditional code may be absent, and so hides nothing.
  void follow(const Mention& near, const Conditions& conditions) {
    if (near[0].is('{')) {
      ++depth_;
      if (bodyDepth_ == 0 && (near[-1].is(')') || (near[-2].is(')') && near[-1].is("const"))))
        bodyDepth_ = depth_;
    } else if (near[0].is('}')) {
      while (!open_.empty() && open_.back().depth >= depth_) open_.pop_back();
      if (depth_-- == bodyDepth_) bodyDepth_ = 0;
    } else if (near[0].is(';') && !pending_.empty()) {
      if (open_.size() < maxOpen) open_.push_back({pending_, depth_});
      pending_ = {};
    } else if (bodyDepth_ != 0 && declaresAlias(near) && !conditions.surround(near[0].line)) {
      pending_ = near[0].text;
    }
  }

  bool hide(const Mention& near) const {
    if (!pending_.empty() && declaresAlias(near)) return true;
    return std::ranges::count(open_, near[0].text, &ScopedName::name) > 0 && !near[-1].is("::") &&
           qualifierOf(near).empty();
  }

private:
  static bool declaresAlias(const Mention& near) { return near[-1].is("using") && near[1].is('='); }

  /// Every name is compared with the open aliases, so their number is bounded.
  static constexpr std::size_t maxOpen = 32;
  int depth_ = 0;
  int bodyDepth_ = 0;
  std::string_view pending_;
  std::vector<ScopedName> open_;
};

// `T* name` and `T *name` declare, whereas `a * b` and `a*b` multiply.
bool isDeclarator(const Mention& near) {
  if (startsType(near)) return false;
  // A macro on a line of its own may stand for a whole statement.
  if (near[-1].line != near[0].line && looksLikeMacro(near[-1].text)) return false;
  if (endsType(near[-1])) return true;
  const bool spacedOnOneSide = touches(near[-2], near[-1]) != touches(near[-1], near[0]);
  return spacedOnOneSide && (near[-1].is('*') || near[-1].is('&') || near[-1].is('>')) &&
         (endsType(near[-2]) || near[-2].is('>'));
}

/// Some syntax needs a standard header although it names nothing from it.
std::string_view standardNameImpliedBy(Tokens tokens, std::size_t at) {
  const Mention near(tokens, at);
  if (near[0].kind == CodeToken::Kind::mark) {
    if (near[0].is('<') && near[1].is('=') && near[2].is('>')) return "strong_ordering";
    return near[0].is(':') && near[1].is('{') && near[-1].isName() &&
                   isAmong(near[-2].text, "auto int & * bool char")
               ? "initializer_list"
               : "";
  }
  if (near[0].is("typeid")) return "type_info";
  if (near[0].text.starts_with("co_")) return "coroutine_traits";
  if (near[0].is("new")) return near[1].is('(') && !near[-1].is("operator") ? "operator new" : "";
  const std::string_view suffix = literalSuffixAt(tokens, at);
  if (suffix.empty()) return {};
  if (!lex::isDigit(near[0].text[0]))
    return suffix == "s" ? "string_literals" : suffix == "sv" ? "string_view_literals" : "";
  return isAmong(suffix, "h min s ms us ns d y") ? "chrono_literals" : "";
}

class UseCollector {
public:
  explicit UseCollector(const TokenizedText& text) : conditions_(text) {}

  /// A macro's parameters are local to it. Its own name counts, since it may replace an earlier meaning.
  void readMacro(const CodeDirective& definition) {
    const Tokens tokens = definition.tokens;
    if (tokens.empty()) return;
    const MacroDefinition macro(tokens);
    result_.pastes |= macro.pastes();
    read(tokens.first(1));
    parameters_ = macro.parameters;
    read(macro.body);
    parameters_ = {};
  }

  void read(std::span<const CodeToken> tokens) {
    TemplateParameters templateParameters;
    LocalAliases localAliases;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Mention near(tokens, at);
      templateParameters.follow(near);
      localAliases.follow(near, conditions_);
      if (tokens[at].isName()) {
        if (templateParameters.hide(near) || localAliases.hide(near) ||
            std::ranges::count(parameters_, tokens[at].text, &CodeToken::text) > 0)
          continue;
        add(near);
      } else {
        if (tokens[at].kind == CodeToken::Kind::keyword) readKeyword(near);
        if (const std::string_view implied = standardNameImpliedBy(tokens, at); !implied.empty()) {
          Use& use = useOf(implied, "std", near[0].line);
          use.onlyIndirect = use.onlyPointedTo = use.onlyDeclared = false;
        }
      }
    }
  }
  FileUses take() { return std::move(result_); }

private:
  Use& useOf(std::string_view name, std::string_view qualifier, std::uint32_t line) {
    const auto [slot, added] =
        positions_.try_emplace(keyOf(name) * 31 + keyOf(qualifier), result_.uses.size());
    if (added) result_.uses.push_back({name, qualifier, line});
    Use& use = result_.uses[slot->second];
    use.line = std::min(use.line, line);
    return use;
  }

  void add(const Mention& near) {
    Use& use = useOf(near[0].text, qualifierOf(near), near[0].line);
    const bool declares = isDeclarator(near);
    use.onlyIndirect &= isIndirect(near);
    use.onlyPointedTo &= isIndirect(near) || isInSmartPointer(near);
    use.called |= !declares && (near[1].is('(') || (near[1].is('<') && touches(near[0], near[1])));
    use.onlyPassedToMacros &=
        near[-1].is('(') && looksLikeMacro(near[-2].text) && (near[1].is(')') || near[1].is(','));
    use.onlyQualifies &= near[1].is("::") || near[-1].is("namespace");
    use.usedAsType |= startsType(near) || near[1].isName() || near[-1].is('<') || near[-1].is("new") ||
                      near[-1].is("public") || near[-1].is("private") || near[-1].is("protected");
    use.followsTemplate &= near[-1].is("::") && near[-2].is('>');
    for (std::ptrdiff_t at = 2; near[1].is('(') && at < 8 && !near[at].is(',') && !near[at].is(')'); ++at) {
      use.takesRange |= near[at].text.ends_with("begin");
    }
    use.declaredHere |= declares;
    use.onlyDeclared &= declares;
  }

  void readKeyword(const Mention& near) {
    if (near[0].is("delete")) result_.deletes |= !near[-1].is('=') && !near[-1].is("operator");
    if (!near[0].is("namespace")) return;
    if (near[2].is('=')) result_.spaceAliases.push_back(near[1].text);
    for (std::ptrdiff_t at = 1; near[at].isName() || near[at].is("::") || near[at].is('='); ++at) {
      if (near[at].isName()) result_.openSpaces.push_back(near[at].text);
    }
  }

  Conditions conditions_;
  Tokens parameters_;
  tsl::robin_map<NameKey, std::size_t> positions_;
  FileUses result_;
};

}  // namespace

std::string Use::spelling() const {
  if (qualifier.empty() || qualifier == memberAccess) return std::string(name);
  return std::string(qualifier).append("::").append(name);
}

std::string_view literalSuffixAt(Tokens tokens, std::size_t at) {
  const Mention near(tokens, at);
  const std::string_view text = near[0].text;
  if (near[0].kind != CodeToken::Kind::literal || near[-1].is("operator")) return {};
  if (!lex::isDigit(text[0])) return near[1].isName() && touches(near[0], near[1]) ? near[1].text : "";
  const bool isHexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const std::size_t start =
      text.find_first_not_of(isHexadecimal ? "0123456789abcdefABCDEFxXpP.'" : "0123456789bBeE.'");
  const std::string_view suffix = text.substr(std::min(start, text.size()));
  return suffix.find_first_not_of("uUlLfFzZ0123456789") == suffix.npos ? "" : suffix;
}

FileUses usesOf(const TokenizedText& text) {
  UseCollector collector(text);
  collector.read(text.code);
  collector.read(text.otherCode);
  for (const CodeDirective& directive : text.directives) {
    const std::span<const CodeToken> tokens = directive.tokens;
    const std::string_view name = directive.name;
    const bool computed = name == "include" && !tokens.empty() && tokens[0].isName();
    const bool isCondition = name.starts_with("if") || name.starts_with("elif");
    if (name == "define") collector.readMacro(directive);
    if (computed || isCondition) collector.read(tokens);
  }
  return collector.take();
}

}  // namespace includelens
