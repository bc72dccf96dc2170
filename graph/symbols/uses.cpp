#include "graph/symbols/uses.hpp"

#include <algorithm>
#include <span>

#include <tsl/robin_map.h>

#include "graph/symbols/declarations.hpp"
#include "graph/symbols/layout.hpp"

namespace includelens {
namespace {

bool touches(const CodeToken& left, const CodeToken& right) {
  return left.text.data() + left.text.size() == right.text.data();
}

bool endsType(const CodeToken& token) {
  static constexpr std::string_view types[] = {"auto", "bool", "char",  "double",   "float",
                                               "int",  "long", "short", "unsigned", "void"};
  return token.isName() || std::ranges::find(types, token.text) != std::end(types);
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

// `T* name` and `T *name` declare, whereas `a * b` and `a*b` multiply.
bool isDeclarator(const Mention& near) {
  if (near[1].is("::") || near[1].isName()) return false;
  if (endsType(near[-1])) return true;
  const bool spacedOnOneSide = touches(near[-2], near[-1]) != touches(near[-1], near[0]);
  return spacedOnOneSide && (near[-1].is('*') || near[-1].is('&') || near[-1].is('>')) &&
         (endsType(near[-2]) || near[-2].is('>'));
}

class UseCollector {
public:
  explicit UseCollector(const TokenizedText& text)
      : directives_(text.directives), guards_(hasMacroGuard(text) ? 1 : 0) {}

  void read(std::span<const CodeToken> tokens, bool isCondition = false) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Mention near(tokens, at);
      if (tokens[at].isName()) {
        Use& use = add(near);
        use.conditional = use.conditional || (!isCondition && isConditional(tokens[at].line));
      } else if (tokens[at].kind == CodeToken::Kind::keyword) {
        readKeyword(near);
      }
    }
  }
  FileUses take() { return std::move(result_); }

private:
  Use& useOf(std::string_view name, std::string_view qualifier) {
    const auto [slot, added] =
        positions_.try_emplace(keyOf(name) * 31 + keyOf(qualifier), result_.uses.size());
    if (added) result_.uses.push_back({name, qualifier});
    return result_.uses[slot->second];
  }

  bool isConditional(std::uint32_t line) const {
    const auto later = std::ranges::upper_bound(directives_, line, {}, &CodeDirective::line);
    return later != directives_.begin() && std::prev(later)->conditions > guards_;
  }

  Use& add(const Mention& near) {
    Use& use = useOf(near[0].text, qualifierOf(near));
    use.onlyIndirect &= isIndirect(near);
    use.called |= near[1].is('(') || near[1].is('<');
    for (std::ptrdiff_t at = 2; near[1].is('(') && at < 8 && !near[at].is(',') && !near[at].is(')'); ++at) {
      use.takesRange |= near[at].text.ends_with("begin");
    }
    use.declaredHere |= isDeclarator(near);
    return use;
  }

  void readKeyword(const Mention& near) {
    if (near[0].is("delete")) result_.deletes |= !near[-1].is('=') && !near[-1].is("operator");
    if (near[0].is("typeid")) useOf("type_info", "std").onlyIndirect = false;
    if (!near[0].is("namespace")) return;
    for (std::ptrdiff_t at = 1; near[at].isName() || near[at].is("::") || near[at].is('='); ++at) {
      if (near[at].isName()) result_.openSpaces.push_back(near[at].text);
    }
  }

  std::span<const CodeDirective> directives_;
  std::uint32_t guards_;
  tsl::robin_map<NameKey, std::size_t> positions_;
  FileUses result_;
};

}  // namespace

FileUses usesOf(const TokenizedText& text) {
  UseCollector collector(text);
  collector.read(text.code);
  collector.read(text.otherCode);
  for (const CodeDirective& directive : text.directives) {
    const std::span<const CodeToken> tokens = directive.tokens;
    const std::string_view name = directive.name;
    const bool computed = name == "include" && !tokens.empty() && tokens[0].isName();
    const bool isCondition = name.starts_with("if") || name.starts_with("elif");
    if (computed || name == "define" || isCondition) collector.read(tokens, isCondition);
  }
  return collector.take();
}

}  // namespace includelens
