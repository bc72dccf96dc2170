#include "graph/lex/source_file.hpp"

#include <algorithm>

namespace includelens::lex {
namespace {

/// Reads the list that opens `tokens`, and returns the position after it.
std::size_t readParameters(const std::vector<Token>& tokens, ParsedBody& macro,
                           std::vector<NameId>& parameters) {
  const auto at = [&](std::size_t i) { return i < tokens.size() ? tokens[i] : Token{}; };
  if (at(1).is(known(")"))) return 2;
  for (std::size_t i = 1;; ++i) {
    const bool named = at(i).kind == TokenKind::identifier;
    parameters.push_back(named ? at(i++).text : known("__VA_ARGS__"));
    macro.variadic = at(i).is(known("..."));
    if (macro.variadic) ++i;
    if ((named || macro.variadic) && at(i).is(known(")"))) return i + 1;
    if (!named || macro.variadic || !at(i).is(known(","))) {
      throw DirectiveError("uses a macro whose parameter list is malformed");
    }
  }
}

void makeReplacementList(ParsedBody& macro) {
  std::vector<Token>& tokens = macro.tokens;
  if (tokens.empty()) return;
  macro.functionLike = tokens.front().is(known("(")) && !tokens.front().spaced;
  std::vector<NameId> parameters;
  if (macro.functionLike) {
    const auto listEnd = static_cast<std::ptrdiff_t>(readParameters(tokens, macro, parameters));
    tokens.erase(tokens.begin(), tokens.begin() + listEnd);
  }
  macro.parameters = static_cast<std::uint32_t>(parameters.size());
  if (tokens.empty()) return;
  if (tokens.front().is(known("##")) || tokens.back().is(known("##"))) {
    throw DirectiveError("uses a macro that starts or ends with ##");
  }
  tokens.front().spaced = tokens.front().spacedAsWritten = false;
  for (Token& token : tokens) {
    const auto parameter = std::ranges::find(parameters, token.text);
    if (parameter == parameters.end()) continue;
    token.kind = TokenKind::parameter;
    token.text = static_cast<NameId>(parameter - parameters.begin());
  }
}

std::string_view keywordOfBranch(DirectiveKind kind) {
  constexpr std::string_view keywords[] = {"#if",      "#ifdef",    "#ifndef", "#elif",
                                           "#elifdef", "#elifndef", "#else"};
  return keywords[static_cast<int>(kind) - static_cast<int>(DirectiveKind::ifExpression)];
}

}  // namespace

const ParsedBody& Directive::parsed(NameTable& names) const {
  const std::atomic_ref<const ParsedBody*> shared(parsed_);
  const ParsedBody* existing = shared.load(std::memory_order_acquire);
  if (existing != nullptr) return *existing;

  auto fresh = std::make_unique<ParsedBody>();
  const bool namesFile = kind == DirectiveKind::embed || kind == DirectiveKind::moduleImport;
  fresh->tokens = tokenize(body(), rules,
                           isBranch(kind) ? HeaderNames::inQueries
                           : namesFile    ? HeaderNames::atStart
                                          : HeaderNames::none,
                           names);
  if (kind == DirectiveKind::define) makeReplacementList(*fresh);
  return shared.compare_exchange_strong(existing, fresh.get()) ? *fresh.release() : *existing;
}

SourceFile::~SourceFile() {
  for (const Directive& directive : directives) delete directive.parsed_;
}

bool SourceFile::preprocessesLike(const SourceFile& other) const {
  const auto sameEffect = [](const Directive& a, const Directive& b) {
    return a.kind == b.kind && a.name == b.name && a.style == b.style && a.next == b.next &&
           a.region == b.region && a.hasLaterBranch == b.hasLaterBranch && a.spansLines == b.spansLines &&
           a.body() == b.body();
  };
  return guard == other.guard && failure == other.failure && problems.empty() == other.problems.empty() &&
         std::ranges::equal(directives, other.directives, sameEffect);
}

bool SourceFile::measuresLike(const SourceFile& other) const {
  return preprocessesLike(other) && stamp.size == other.stamp.size && regions == other.regions &&
         problems == other.problems &&
         std::ranges::equal(directives, other.directives, {}, &Directive::line, &Directive::line);
}

// GCC compares contents and whole seconds, so it also merges copies. Clang merges only hard links. Some
// shared folders give different files one inode, so the contents count there too.
std::size_t SourceFile::onceIdentity(CompilerFamily family) const {
  if (!hasPragmaOnce || stamp.inode == 0) return 0;
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15U;
  if (family != CompilerFamily::gcc) return contentHash + (stamp.inode * mixer + stamp.device) * mixer;
  return contentHash + static_cast<std::uint64_t>(stamp.modifiedNs / 1'000'000'000) * mixer;
}

std::string SourceFile::spellingOfBranch(std::uint32_t region, const NameTable& names) const {
  const Directive& branch = directives[regions[region].directive];
  std::string text(keywordOfBranch(branch.kind));
  if (branch.name != noName) text += ' ' + names.text(branch.name);
  if (!branch.body().empty()) (text += ' ') += branch.body();
  return text;
}

}  // namespace includelens::lex
