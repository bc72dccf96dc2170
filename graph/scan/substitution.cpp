// The part of Expander that builds one macro's replacement: parameters, #, ## and __VA_OPT__.
#include <utility>

#include "graph/scan/expander.hpp"

namespace includelens::scan {
namespace {

bool startsOptionalPart(std::span<const Token> body, std::size_t at, const ParsedBody& macro) {
  return macro.variadic && at + 1 < body.size() && body[at].is(known("__VA_OPT__")) &&
         body[at + 1].is(known("("));
}

bool isVariadicParameter(const Token& token, const ParsedBody& macro) {
  return macro.variadic && token.kind == TokenKind::parameter && token.text + 1 == macro.parameters;
}

/// GNU's `, ## __VA_ARGS__`, with the comma at `at`.
bool startsOptionalComma(std::span<const Token> body, std::size_t at, const ParsedBody& macro) {
  return at + 2 < body.size() && body[at].is(known(",")) && body[at + 1].is(known("##")) &&
         isVariadicParameter(body[at + 2], macro);
}

}  // namespace

Expander::Tokens Expander::substitute(std::span<const Token> body, Call& call) {
  Tokens result;
  result.reserve(body.size());
  bool leftIsEmpty = true;  // What `##` would paste to is a placemarker.
  bool spaceOwed = false;
  for (std::size_t at = 0; at < body.size();) {
    const bool pasted = body[at].is(known("##")) && at + 1 < body.size();
    if (pasted) ++at;
    spaceOwed |= !pasted && body[at].spaced;
    if (dialect_->microsoftCompatibility && call.variadicOmitted && !pasted &&
        isVariadicParameter(body[at], call.macro) && !result.empty() && result.back().is(known(","))) {
      result.pop_back();
    }
    Tokens operand = operandAt(body, at, pasted, call);
    charge(operand.size());
    const bool joins = pasted && !leftIsEmpty;
    leftIsEmpty = operand.empty() && !joins;
    if (operand.empty()) continue;
    if (joins) {
      paste(result, operand.front());
    } else {
      operand.front().spaced = std::exchange(spaceOwed, false);
    }
    result.insert(result.end(), operand.begin() + (joins ? 1 : 0), operand.end());
  }
  return result;
}

/// The tokens that one item of the body stands for. Moves `at` past the item.
Expander::Tokens Expander::operandAt(std::span<const Token> body, std::size_t& at, bool pasted, Call& call) {
  if (startsOptionalPart(body, at, call.macro)) return optionalPartAt(body, at, call);
  if (startsOptionalComma(body, at, call.macro)) {
    const Token comma = body[std::exchange(at, at + 3)];
    if (call.variadicOmitted) return {};
    Tokens tokens = call.arguments.back().raw;
    tokens.insert(tokens.begin(), comma);
    return tokens;
  }
  const Token& token = body[at++];
  if (token.kind == TokenKind::parameter) {
    Argument& argument = call.arguments[token.text];
    return pasted || (at < body.size() && body[at].is(known("##"))) ? argument.raw
                                                                    : packed(expanded(argument));
  }
  if (token.is(known("#")) && call.macro.functionLike && at < body.size()) {
    if (body[at].kind == TokenKind::parameter) return {stringify(call.arguments[body[at++].text].raw)};
    if (startsOptionalPart(body, at, call.macro)) return {stringify(optionalPartAt(body, at, call))};
  }
  return {token};
}

/// cl hands an argument on to the next macro as one, whatever commas it holds. Clang imitates that for a lone
/// comma.
Expander::Tokens Expander::packed(Tokens argument) const {
  if (!dialect_->traditionalMacros && !(dialect_->microsoftCompatibility && argument.size() == 1))
    return argument;
  int depth = 0;
  for (Token& token : argument) {
    depth += token.is(known("(")) ? 1 : token.is(known(")")) ? -1 : 0;
    if (depth == 0 && token.is(known(","))) token.painted = true;
  }
  return argument;
}

Expander::Tokens Expander::optionalPartAt(std::span<const Token> body, std::size_t& at, Call& call) {
  const NestingGuard guard(nesting_);
  const std::size_t begin = at += 2;
  for (std::size_t depth = 1; depth != 0; ++at) {
    if (at == body.size()) throw DirectiveError("uses a macro whose __VA_OPT__ is not closed");
    if (body[at].is(known("("))) ++depth;
    if (body[at].is(known(")"))) --depth;
  }
  charge(at - begin);
  if (expanded(call.arguments.back()).empty()) return {};
  return substitute(body.subspan(begin, at - 1 - begin), call);
}

Token Expander::stringify(std::span<const Token> tokens) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (token.spaced && &token != tokens.data()) text += ' ';
    const bool literal = token.kind == TokenKind::string || token.kind == TokenKind::character;
    charge(spellingOf(token).size());
    for (const char c : spellingOf(token)) {
      if (literal && (c == '"' || c == '\\')) text += '\\';
      text += c;
    }
  }
  return {names_.intern(text + '"'), TokenKind::string};
}

/// Joins `right` to the last token of `left`.
void Expander::paste(Tokens& left, const Token& right) {
  Token& last = left.back();
  const std::string text = spellingOf(last) + spellingOf(right);
  charge(text.size());
  const Tokens tokens = tokenize(text, 0, HeaderNames::none, names_);
  if (tokens.size() == 1) {
    last = {tokens.front().text, tokens.front().kind, last.spaced, last.spacedAsWritten};
  } else if (dialect_->traditionalMacros) {
    left.push_back(right);
    left.back().spaced = false;
  } else {
    throw DirectiveError("pasting gives " + text.substr(0, 80) + ", which is not one token");
  }
}

}  // namespace includelens::scan
