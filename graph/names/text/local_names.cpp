#include "graph/names/text/local_names.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool mayEndType(const CodeToken& token) {
  if (token.isName()) return !isAmong(token.text, "and or not emit");
  return isAmong(token.text, "> auto bool char double float int long short signed unsigned void wchar_t");
}

class DeclaratorReader {
public:
  explicit DeclaratorReader(Tokens tokens) : tokens_(tokens) {}

  std::vector<std::size_t> run() {
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      if (tokens_[at].isName()) readName(at);
      const bool bindsNames = tokens_[at].is('[') && isAmong(textAt(at - 1), "auto &");
      const bool enumerates = tokens_[at].is('{') && (textAt(at - 1) == "enum" || textAt(at - 2) == "enum");
      if (bindsNames || enumerates) readList(at);
    }
    // `flags &dirty` has the shape of a declaration, but `flags` is a variable and no type.
    sortUnique(variables_);
    for (const auto& [type, name] : ambiguous_) {
      if (!holds(variables_, textAt(type))) found_.push_back(name);
    }
    return sortedUnique(std::move(found_));
  }

private:
  /// It is empty beyond either end.
  std::string_view textAt(std::size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  void readName(std::size_t at) {
    const std::string_view after = textAt(at + 1);
    if (!isAmong(after, "= ; , ) ( { [ : >") && !(looksLikeMacro(after) && tokens_[at + 1].isName())) return;
    const bool isPack = textAt(at - 1) == "." && textAt(at - 2) == "." && at > 3;
    std::size_t type = at - (isPack ? 4 : 1);
    const bool pointsToFunction =
        textAt(at - 2) == "(" && textAt(type) == "*" && after == ")" && textAt(at + 2) == "(";
    const bool isLabel = after == ":" && isAmong(textAt(type), "; { }");
    const bool isType = isAmong(textAt(type), "using struct class enum union typename goto") && after != ")";
    if (isLabel || isType || pointsToFunction) return found_.push_back(at);

    while (type > 0 && isAmong(textAt(type), "* & const volatile")) --type;
    if (!mayEndType(tokens_[type])) return;
    // A macro on a line of its own may stand for a whole statement.
    if (tokens_[type].line != tokens_[at].line && looksLikeMacro(textAt(type))) return;
    const bool followsDirectly = type + 1 == at || isPack || textAt(at - 1) == "const";
    if (tokens_[type].kind == CodeToken::Kind::keyword || (tokens_[type].isName() && followsDirectly)) {
      found_.push_back(at);
      if (after != "(" && !looksLikeMacro(textAt(at))) variables_.push_back(textAt(at));
    } else if (followsDirectly ? type > 0 && touches(tokens_[type - 1], tokens_[type])
                               : isSpacedAsPointer(type, at)) {
      ambiguous_.emplace_back(type, at);
    } else {
      return;
    }
    readLaterDeclarators(at + 1);
  }

  /// `T* name` and `T *name` declare, whereas `a * b` and `a*b` multiply, unless they start a statement.
  bool isSpacedAsPointer(std::size_t type, std::size_t name) const {
    if (looksLikeMacro(textAt(name))) return false;
    return touches(tokens_[type], tokens_[type + 1]) != touches(tokens_[name - 1], tokens_[name]) ||
           (textAt(name + 1) == "=" && textAt(name + 2) != "=") ||
           isAmong(textAt(type - 1), "const struct ; { }");
  }

  /// Reads the `b` of `int a = 1, *b;`.
  void readLaterDeclarators(std::size_t at) {
    constexpr std::size_t longestList = 200;
    const std::size_t end = std::min(at + longestList, tokens_.size());
    while (at < end && !isAmong(textAt(at), "; ) } >") && !(tokens_[at].is('{') && tokens_[at - 1].is(')'))) {
      if (tokens_[at].is(',')) {
        const std::size_t name = at + (isAmong(textAt(at + 1), "* &") ? 2 : 1);
        if (name >= end || !tokens_[name].isName() || !isAmong(textAt(name + 1), "= ; , [ ( {")) return;
        found_.push_back(name);
      }
      at = isAmong(textAt(at), "( [ {") ? afterGroup(tokens_.first(end), at) : at + 1;
    }
  }

  void readList(std::size_t open) {
    for (std::size_t at = open + 1; at < tokens_.size() && !isAmong(textAt(at), "] } ; { ["); ++at) {
      if (tokens_[at].isName() && (at == open + 1 || tokens_[at - 1].is(','))) found_.push_back(at);
    }
  }

  Tokens tokens_;
  std::vector<std::size_t> found_;
  std::vector<std::string_view> variables_;
  std::vector<std::pair<std::size_t, std::size_t>>
      ambiguous_;  ///< Each has the positions of a type and a name.
};

}  // namespace

std::vector<std::size_t> declaratorsIn(Tokens tokens) { return DeclaratorReader(tokens).run(); }

std::vector<std::string_view> localNamesIn(Tokens tokens) {
  std::vector<std::string_view> names;
  for (const std::size_t at : declaratorsIn(tokens)) names.push_back(tokens[at].text);
  return sortedUnique(std::move(names));
}

}  // namespace includelens
