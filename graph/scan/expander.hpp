// Expands the macros in one directive, a token at a time.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/model/preprocessor_setup.hpp"
#include "graph/scan/macro_table.hpp"

namespace includelens::scan {

struct HeaderName {
  NameId name = noName;
  bool angled = false;
};

/// Answers the built-in macros, which depend on where the directive stands.
class BuiltinSource {
public:
  virtual ~BuiltinSource() = default;
  virtual bool hasInclude(HeaderName header, bool next) = 0;
  /// Returns nothing if `#embed` would not find the file.
  virtual std::optional<bool> isResourceEmpty(HeaderName resource) = 0;
  /// `query` is spelled as `Toolchain::answer` takes it.
  virtual std::int64_t answerQuery(const std::string& query) = 0;
  /// The spelling of `__LINE__`, `__FILE__` or another built-in that takes no operand.
  virtual std::string valueOf(NameId builtin) = 0;
};

/// Each thread needs its own. Every method may throw DirectiveError.
class Expander {
public:
  Expander(const MacroTable& macros, NameTable& names, BuiltinSource& builtins)
      : macros_(macros), names_(names), builtins_(builtins) {}

  void start(std::span<const Token> tokens, const Dialect& dialect);
  /// Returns a token of kind `end` after the last one.
  Token next();
  Token nextUnexpanded();
  HeaderName nextHeaderName() { return headerNameFrom(next()); }
  HeaderName headerNameFrom(const Token& first);
  bool isDefined(NameId name) { return read({name, true}) != nullptr; }

  /// Each distinct look at the macro table since `start`, in order.
  std::span<const MacroRead> reads() const { return reads_; }
  /// How much has been produced since `start`, in the measure of `limits::expansionPerDirective`.
  std::size_t work() const { return work_; }
  const Dialect& dialect() const { return *dialect_; }
  const std::string& spellingOf(const Token& token) const { return names_.text(token.text); }

private:
  using Tokens = std::vector<Token>;
  struct Argument {
    Tokens raw;
    std::optional<Tokens> expanded;
  };
  struct Call {
    const ParsedBody& macro;
    std::vector<Argument> arguments;
    bool variadicOmitted = false;
  };

  const Directive* read(MacroRead read);
  void charge(std::size_t work);
  void push(std::span<const Token> tokens);
  const Token& peek();
  bool expand(const Token& name, const ParsedBody& macro);
  void collectArguments(const Token& name, Call& call);
  const Tokens& expanded(Argument& argument);

  Tokens substitute(std::span<const Token> body, Call& call);
  Tokens operandAt(std::span<const Token> body, std::size_t& at, bool pasted, Call& call);
  Tokens optionalPartAt(std::span<const Token> body, std::size_t& at, Call& call);
  Token stringify(std::span<const Token> tokens);
  void paste(Tokens& left, const Token& right);
  Tokens packed(Tokens argument) const;

  Token evaluateBuiltin(const Token& name);
  int hasEmbed(const Token& name);
  Tokens parameterOperand(const Token& name);
  std::string queryOperand(const Token& name);
  void expectBracket(NameId bracket, const Token& name);

  const MacroTable& macros_;
  NameTable& names_;
  BuiltinSource& builtins_;
  const Dialect* dialect_ = nullptr;
  Tokens pending_;                 ///< What is yet to be read, last first.
  std::vector<NameId> expanding_;  ///< The macros whose expansion is being read.
  bool spaceOwed_ = false;         ///< A macro after a blank expanded to nothing.
  std::size_t nesting_ = 0;
  std::size_t work_ = 0;
  std::vector<MacroRead> reads_;
  std::vector<std::uint8_t> readKinds_;  ///< By name: which of its two kinds of read `reads_` holds.
};

/// Counts one level of recursion for as long as it lives, and refuses one too many.
class NestingGuard {
public:
  explicit NestingGuard(std::size_t& depth);
  ~NestingGuard() { --depth_; }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;

private:
  std::size_t& depth_;
};

}  // namespace includelens::scan
