// The part of the Expander that evaluates `__has_embed`.
#include "graph/scan/condition.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {
namespace {

/// `__limit__` means `limit`.
std::string_view plainParameterName(std::string_view name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.substr(2, name.size() - 4)
                                                                           : name;
}

}  // namespace

/// Reads on from a parameter's opening bracket, and returns what the brackets hold.
Expander::Tokens Expander::parameterOperand(const Token& name) {
  Tokens operand;
  for (std::size_t depth = 0;;) {
    const Token token = next();
    if (token.kind == TokenKind::end)
      throw DirectiveError("the call of " + spellingOf(name) + " is not closed");
    if (token.is(known("("))) ++depth;
    if (token.is(known(")")) && depth-- == 0) return operand;
    operand.push_back(token);
  }
}

int Expander::hasEmbed(const Token& name) {
  constexpr int notFound = 0, found = 1, foundEmpty = 2;
  expectBracket(known("("), name);
  const std::optional<bool> empty = builtins_.isResourceEmpty(nextHeaderName());
  const std::string_view vendors =
      dialect_->family == CompilerFamily::gcc ? "gnu::offset gnu::base64" : "clang::offset";
  bool supported = true;
  bool limitedToNothing = false;
  for (Token token = next(); !token.is(known(")"));) {
    if (token.kind != TokenKind::identifier) throw DirectiveError("__has_embed expects a parameter or )");
    std::string parameter(plainParameterName(spellingOf(token)));
    if (token = next(); token.is(known("::"))) {
      if (token = next(); token.kind != TokenKind::identifier)
        throw DirectiveError("__has_embed expects a name after ::");
      (parameter += "::") += plainParameterName(spellingOf(token));
      token = next();
    }
    if (isAmong(parameter, vendors))
      throw DirectiveError("__has_embed with " + parameter + " is not followed");
    supported = supported && isAmong(parameter, "limit prefix suffix if_empty");
    if (!token.is(known("("))) continue;
    const Tokens operand = parameterOperand(name);
    if (parameter == "limit") {
      pending_.emplace_back();
      push(operand);
      limitedToNothing = !evaluateCondition(*this);
      pending_.pop_back();
    }
    token = next();
  }
  return !empty || !supported ? notFound : *empty || limitedToNothing ? foundEmpty : found;
}

}  // namespace includelens::scan
