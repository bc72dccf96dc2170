#include "graph/scan/expander.hpp"

#include <algorithm>
#include <utility>

#include "graph/scan/limits.hpp"

namespace includelens::scan {

NestingGuard::NestingGuard(std::size_t& depth) : depth_(depth) {
  if (depth_ == limits::nesting) {
    throw DirectiveError("nests deeper than the limit of " + std::to_string(limits::nesting) + " levels");
  }
  ++depth_;
}

void Expander::start(std::span<const Token> tokens, const Dialect& dialect) {
  for (const MacroRead& read : reads_) readKinds_[read.name] = 0;
  reads_.clear();
  expanding_.clear();
  dialect_ = &dialect;
  spaceOwed_ = false;
  work_ = 0;
  pending_.assign(1, Token{});
  push(tokens);
}

const Directive* Expander::read(MacroRead read) {
  if (read.name >= readKinds_.size()) readKinds_.resize(2 * std::size_t{read.name} + 1);
  const std::uint8_t kind = read.onlyWhetherDefined ? 1 : 2;
  if (readKinds_[read.name] < kind) {
    readKinds_[read.name] = kind;
    reads_.push_back(read);
  }
  return macros_.find(read.name);
}

void Expander::charge(std::size_t work) {
  work_ += work;
  if (work_ > limits::expansionPerDirective) {
    throw DirectiveError("macros expand past the limit of " + std::to_string(limits::expansionPerDirective) +
                         " tokens");
  }
}

void Expander::push(std::span<const Token> tokens) {
  charge(tokens.size() + 1);
  pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
}

const Token& Expander::peek() {
  while (pending_.back().kind == TokenKind::endOfMacro) {
    pending_.pop_back();
    expanding_.pop_back();
  }
  return pending_.back();
}

Token Expander::nextUnexpanded() {
  Token token = peek();
  if (token.kind == TokenKind::end) return token;
  pending_.pop_back();
  token.spaced |= std::exchange(spaceOwed_, false);
  if (token.kind == TokenKind::identifier && !token.painted) {
    charge(expanding_.size() / 64);
    token.painted = std::ranges::find(expanding_, token.text) != expanding_.end();
  }
  return token;
}

Token Expander::next() {
  while (true) {
    const Token token = nextUnexpanded();
    if (token.kind != TokenKind::identifier || token.painted || token.is(known("defined"))) return token;
    const Directive* macro = read({token.text, false});
    if (macro == nullptr) return token;
    if (macro->kind == DirectiveKind::builtin) return evaluateBuiltin(token);
    if (!expand(token, macro->parsed(names_))) return token;
  }
}

bool Expander::expand(const Token& name, const ParsedBody& macro) {
  Call call{macro};
  if (macro.functionLike) {
    // cl expands the rest of a replacement before it looks there for the bracket.
    if (dialect_->traditionalMacros && peek().kind == TokenKind::identifier && !expanding_.empty()) {
      const NestingGuard guard(nesting_);
      if (const Token following = next(); following.kind != TokenKind::end) pending_.push_back(following);
    }
    if (!peek().is(known("("))) return false;
    pending_.pop_back();
    collectArguments(name, call);
  }
  const Tokens replacement = substitute(macro.tokens, call);
  pending_.push_back({name.text, TokenKind::endOfMacro});
  expanding_.push_back(name.text);
  push(replacement);
  if (replacement.empty()) {
    spaceOwed_ = name.spaced;
  } else {
    pending_.back().spaced |= name.spaced;
  }
  return true;
}

void Expander::collectArguments(const Token& name, Call& call) {
  const ParsedBody& macro = call.macro;
  std::vector<Argument>& arguments = call.arguments;
  arguments.reserve(macro.parameters + 1);
  arguments.emplace_back();
  for (std::size_t depth = 0;;) {
    Token token = nextUnexpanded();
    if (token.kind == TokenKind::end)
      throw DirectiveError("the call of " + spellingOf(name) + " is not closed");
    if (token.is(known("("))) ++depth;
    if (token.is(known(")")) && depth-- == 0) break;
    if (token.is(known(",")) && !std::exchange(token.painted, false) && depth == 0 &&
        !(macro.variadic && arguments.size() == macro.parameters)) {
      arguments.emplace_back();
    } else {
      arguments.back().raw.push_back(token);
    }
  }
  const bool noneGiven = arguments.size() == 1 && arguments.front().raw.empty();
  if (macro.parameters == 0 && noneGiven) return;
  if (macro.variadic && arguments.size() + 1 == macro.parameters) {
    arguments.emplace_back();
    call.variadicOmitted = true;
  }
  if (macro.variadic && macro.parameters == 1 && noneGiven) call.variadicOmitted = !dialect_->strictIso;
  if (dialect_->traditionalMacros) {
    arguments.resize(macro.parameters);  // The wrong number is only a warning.
    call.variadicOmitted = macro.variadic && arguments.back().raw.empty();
  }
  if (arguments.size() != macro.parameters) {
    throw DirectiveError(spellingOf(name) + " is given the wrong number of arguments");
  }
}

const Expander::Tokens& Expander::expanded(Argument& argument) {
  if (argument.expanded) return *argument.expanded;
  const NestingGuard guard(nesting_);
  pending_.emplace_back();
  push(argument.raw);
  Tokens tokens;
  for (Token token = next(); token.kind != TokenKind::end; token = next()) tokens.push_back(token);
  pending_.pop_back();
  spaceOwed_ = false;
  return argument.expanded.emplace(std::move(tokens));
}

HeaderName Expander::headerNameFrom(const Token& first) {
  if (first.is(known("<"))) {
    const bool asWritten = dialect_->family == CompilerFamily::gcc;
    std::string name;
    for (Token token = next(); !token.is(known(">")); token = next()) {
      if (token.kind == TokenKind::end) throw DirectiveError("the header name has no closing >");
      if (asWritten ? token.spacedAsWritten : token.spaced) name += ' ';
      charge(spellingOf(token).size());
      name += spellingOf(token);
    }
    return {names_.intern(name), true};
  }
  if (first.kind != TokenKind::headerName &&
      (first.kind != TokenKind::string || spellingOf(first)[0] != '"')) {
    throw DirectiveError("expects \"name\" or <name>");
  }
  const std::string_view spelling = spellingOf(first);
  return {names_.intern(spelling.substr(1, spelling.size() - 2)), spelling.front() == '<'};
}

Token Expander::evaluateBuiltin(const Token& name) {
  const NestingGuard guard(nesting_);
  std::string value;
  if (name.is(known("__has_include")) || name.is(known("__has_include_next"))) {
    expectBracket(known("("), name);
    const HeaderName header = nextHeaderName();
    expectBracket(known(")"), name);
    value = builtins_.hasInclude(header, name.is(known("__has_include_next"))) ? "1" : "0";
  } else if (name.is(known("__has_embed"))) {
    value = std::to_string(hasEmbed(name));
  } else if (name.text >= known("__FILE__") && name.text <= known("_Pragma")) {
    value = builtins_.valueOf(name.text);
  } else {
    value = std::to_string(builtins_.answerQuery(spellingOf(name) + '(' + queryOperand(name) + ')'));
  }
  const TokenKind kind = value.starts_with('"') ? TokenKind::string : TokenKind::number;
  return {names_.intern(value), kind, name.spaced};
}

std::string Expander::queryOperand(const Token& name) {
  // Clang expands the operands of the attribute queries alone.
  const bool expands =
      dialect_->family != CompilerFamily::clang ||
      (name.text >= known("__has_attribute") && name.text <= known("__has_declspec_attribute"));
  expectBracket(known("("), name);
  std::string operand;
  while (true) {
    const Token token = expands ? next() : nextUnexpanded();
    if (token.is(known(")"))) return operand;
    if (token.kind == TokenKind::end)
      throw DirectiveError("the call of " + spellingOf(name) + " is not closed");
    charge(spellingOf(token).size());
    operand += spellingOf(token);
  }
}

void Expander::expectBracket(NameId bracket, const Token& name) {
  if (!next().is(bracket)) throw DirectiveError(spellingOf(name) + " is missing a " + names_.text(bracket));
}

}  // namespace includelens::scan
