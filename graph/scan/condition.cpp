#include "graph/scan/condition.hpp"

#include <algorithm>

#include "graph/scan/literals.hpp"

namespace includelens::scan {
namespace {

Integer truth(bool value) { return {value ? 1U : 0U, false}; }

/// 0 for anything but a binary operator.
int precedenceOf(NameId op) {
  // clang-format off
  switch (op) {
    case known("*"): case known("/"): case known("%"): return 12;
    case known("+"): case known("-"): return 11;
    case known("<<"): case known(">>"): return 10;
    case known("<"): case known(">"): case known("<="): case known(">="): return 9;
    case known("=="): case known("!="): return 8;
    case known("&"): return 7;
    case known("^"): return 6;
    case known("|"): return 5;
    case known("&&"): return 4;
    case known("||"): return 3;
    case known("?"): return 2;
    case known(","): return 1;
    default: return 0;
  }
  // clang-format on
}

NameId operatorNamed(NameId word) {
  // clang-format off
  switch (word) {
    case known("and"): return known("&&");
    case known("or"): return known("||");
    case known("not"): return known("!");
    case known("not_eq"): return known("!=");
    case known("bitand"): return known("&");
    case known("bitor"): return known("|");
    case known("xor"): return known("^");
    case known("compl"): return known("~");
    default: return word;
  }
  // clang-format on
}

/// Out of range, GCC shifts the other way or shifts everything out, and Clang limits a right shift to 63.
Integer shifted(Integer value, Integer amount, bool left, CompilerFamily family) {
  const bool gcc = family == CompilerFamily::gcc;
  if (gcc && amount.isNegative()) {
    left = !left;
    amount.bits = -amount.bits;
  }
  if (left) return {amount.bits < 64 ? value.bits << amount.bits : 0, value.isUnsigned};
  const std::uint64_t limited = std::min<std::uint64_t>(amount.bits, 63);
  if (!value.isUnsigned) return {static_cast<std::uint64_t>(value.asSigned() >> limited), false};
  return {gcc && amount.bits > 63 ? 0 : value.bits >> limited, true};
}

std::uint64_t divided(Integer a, Integer b, bool remainder) {
  if (b.bits == 0) return 0;
  if (a.isUnsigned || b.isUnsigned) return remainder ? a.bits % b.bits : a.bits / b.bits;
  if (b.asSigned() == -1) return remainder ? 0 : -a.bits;  // The smallest value would trap.
  return static_cast<std::uint64_t>(remainder ? a.asSigned() % b.asSigned() : a.asSigned() / b.asSigned());
}

Integer applied(NameId op, Integer a, Integer b, CompilerFamily family) {
  const bool isUnsigned = a.isUnsigned || b.isUnsigned;
  const auto order = isUnsigned ? a.bits <=> b.bits : a.asSigned() <=> b.asSigned();
  // clang-format off
  switch (op) {
    case known("*"): return {a.bits * b.bits, isUnsigned};
    case known("/"): case known("%"): return {divided(a, b, op == known("%")), isUnsigned};
    case known("+"): return {a.bits + b.bits, isUnsigned};
    case known("-"): return {a.bits - b.bits, isUnsigned};
    case known("<<"): case known(">>"): return shifted(a, b, op == known("<<"), family);
    case known("<"): return truth(std::is_lt(order));
    case known(">"): return truth(std::is_gt(order));
    case known("<="): return truth(std::is_lteq(order));
    case known(">="): return truth(std::is_gteq(order));
    case known("=="): return truth(a.bits == b.bits);
    case known("!="): return truth(a.bits != b.bits);
    case known("&"): return {a.bits & b.bits, isUnsigned};
    case known("^"): return {a.bits ^ b.bits, isUnsigned};
    case known("|"): return {a.bits | b.bits, isUnsigned};
    case known("&&"): return truth(a.bits != 0 && b.bits != 0);
    case known("||"): return truth(a.bits != 0 || b.bits != 0);
    default: return b;
  }
  // clang-format on
}

/// `live` is false in an operand whose value cannot matter, where dividing by zero is no error.
class ConditionParser {
public:
  explicit ConditionParser(Expander& expander) : expander_(expander) { advance(); }

  bool evaluate() {
    const Integer value = expression(1, true);
    if (token_.kind != TokenKind::end) refuseToken();
    return value.bits != 0;
  }

private:
  void advance() {
    token_ = expander_.next();
    if (expander_.dialect().operatorNames && operatorNamed(token_.text) != token_.text) {
      token_ = {operatorNamed(token_.text), TokenKind::punctuator};
    }
  }

  [[noreturn]] void refuseToken() const {
    if (token_.kind == TokenKind::end) throw DirectiveError("the condition is incomplete");
    throw DirectiveError("unexpected " + expander_.spellingOf(token_).substr(0, 80) + " in the condition");
  }

  void expect(NameId punctuator) {
    if (!token_.is(punctuator)) refuseToken();
    advance();
  }

  Integer expression(int lowestPrecedence, bool live) {
    const NestingGuard guard(nesting_);
    Integer left = operand(live);
    while (precedenceOf(token_.text) >= lowestPrecedence) {
      const NameId op = token_.text;
      advance();
      if (op == known("?")) {
        left = choice(left.bits != 0, live);
        continue;
      }
      const bool decided = (op == known("&&") && left.bits == 0) || (op == known("||") && left.bits != 0);
      const Integer right = expression(precedenceOf(op) + 1, live && !decided);
      if (live && right.bits == 0 && (op == known("/") || op == known("%"))) {
        throw DirectiveError("the condition divides by zero");
      }
      left = applied(op, left, right, expander_.dialect().family);
    }
    return left;
  }

  Integer choice(bool first, bool live) {
    const Integer ifTrue = expression(1, live && first);
    expect(known(":"));
    const Integer ifFalse = expression(precedenceOf(known("?")), live && !first);
    return {first ? ifTrue.bits : ifFalse.bits, ifTrue.isUnsigned || ifFalse.isUnsigned};
  }

  Integer operand(bool live) {
    const NameId op = token_.text;
    if (op == known("(")) {
      advance();
      const Integer value = expression(1, live);
      expect(known(")"));
      return value;
    }
    if (op == known("!") || op == known("~") || op == known("-") || op == known("+")) {
      const NestingGuard guard(nesting_);
      advance();
      const Integer value = operand(live);
      if (op == known("!")) return truth(value.bits == 0);
      return {op == known("~") ? ~value.bits : op == known("-") ? -value.bits : value.bits, value.isUnsigned};
    }
    const Integer value = valueOfToken();
    advance();
    return value;
  }

  Integer valueOfToken() {
    if (token_.kind == TokenKind::number)
      return valueOfNumber(expander_.spellingOf(token_), expander_.dialect());
    if (token_.kind == TokenKind::character) {
      return valueOfCharacter(expander_.spellingOf(token_), expander_.dialect());
    }
    if (token_.kind != TokenKind::identifier) refuseToken();
    if (token_.is(known("defined"))) return truth(definedOperand());
    return truth(token_.is(known("true")) && expander_.dialect().trueIsOne);
  }

  bool definedOperand() {
    Token name = expander_.nextUnexpanded();
    const bool bracketed = name.is(known("("));
    if (bracketed) name = expander_.nextUnexpanded();
    if (name.kind != TokenKind::identifier || (bracketed && !expander_.nextUnexpanded().is(known(")")))) {
      throw DirectiveError("defined expects one name");
    }
    return expander_.isDefined(name.text);
  }

  Expander& expander_;
  Token token_;
  std::size_t nesting_ = 0;
};

}  // namespace

bool evaluateCondition(Expander& expander) { return ConditionParser(expander).evaluate(); }

}  // namespace includelens::scan
