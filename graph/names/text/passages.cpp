#include "graph/names/text/passages.hpp"

#include <algorithm>

namespace includelens {
namespace {

class PassageReader {
public:
  PassageReader(Tokens code, bool isSource) : code_(code), scopes_{{.emitsFunctions = isSource}} {}

  std::vector<Passage> run() {
    while (at_ < code_.size()) {
      const Head head = readHead(code_, at_);
      if (!head.hasBody) {
        addDeclaration(head);
        if (at_ < code_.size() && code_[at_].is('}') && scopes_.size() > 1) scopes_.pop_back();
        ++at_;
      } else if (!entersScope(head)) {
        addDefinition(head);
      }
    }
    return std::move(passages_);
  }

private:
  struct Scope {
    std::vector<std::string_view> classes;
    bool emitsFunctions = false;
  };

  void add(Tokens tokens, Passage::Kind kind) {
    if (!tokens.empty()) passages_.push_back({tokens, kind, scopes_.back().classes});
  }

  // In `void f(Node* n, Mode mode = fast);`, only `= fast` is evaluated.
  void addDeclaration(const Head& head) {
    const Tokens tokens = head.tokens;
    const auto startsCode = [](const CodeToken& token) {
      return token.is('=') || token.is("decltype") || token.is("static_assert") || token.is("sizeof");
    };
    const auto code = std::ranges::find_if(tokens, startsCode);
    const bool isAlias = head.has("using") && code != tokens.end() && code->is('=');
    const auto start = isAlias ? std::find_if(code + 1, tokens.end(), startsCode) : code;
    const bool evaluates =
        std::any_of(start, tokens.end(), [](const CodeToken& token) { return token.isName(); });
    const bool isOperator =
        head.has("operator") && head.find("operator") < std::size_t(start - tokens.begin());
    if (!evaluates || isOperator) return add(tokens, Passage::Kind::declaration);
    add({tokens.begin(), start}, Passage::Kind::declaration);
    add({start, tokens.end()}, Passage::Kind::dormant);
  }

  bool entersScope(const Head& head) {
    constexpr std::size_t deepestScope = 100;
    const bool isClass = head.definesType() && !head.has("enum") && !head.has("template");
    if ((!isClass && !head.opensNamespace()) || scopes_.size() > deepestScope) return false;
    Scope inner = scopes_.back();
    inner.emitsFunctions &= !isClass && !head.tokens.back().is("namespace");
    if (isClass) {
      add(head.tokens, Passage::Kind::declaration);
      for (const CodeToken& token : head.tokens) {
        if (token.isName()) inner.classes.push_back(token.text);
      }
    }
    scopes_.push_back(std::move(inner));
    ++at_;
    return true;
  }

  void addDefinition(const Head& head) {
    const std::size_t start = at_ - head.tokens.size();
    at_ = afterDefinition(code_, at_);
    const bool isFunction =
        std::ranges::any_of(head.tokens, [](const CodeToken& token) { return token.is('('); }) &&
        std::ranges::none_of(head.tokens, [](const CodeToken& token) { return token.is('['); });
    const bool isEmitted = scopes_.back().emitsFunctions && isFunction && !head.isGeneric() &&
                           !head.mayBeInline(head.tokens.size());
    add(code_.subspan(start, at_ - start), isEmitted ? Passage::Kind::emitted : Passage::Kind::dormant);
  }

  Tokens code_;
  std::size_t at_ = 0;
  std::vector<Scope> scopes_;
  std::vector<Passage> passages_;
};

}  // namespace

std::vector<Passage> passagesOf(Tokens code, bool isSource) { return PassageReader(code, isSource).run(); }

}  // namespace includelens
