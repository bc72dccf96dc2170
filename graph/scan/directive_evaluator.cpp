#include "graph/scan/directive_evaluator.hpp"

#include <algorithm>
#include <charconv>

#include "graph/scan/condition.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/paths.hpp"

namespace includelens::scan {

DirectiveEvaluator::DirectiveEvaluator(DiskView& disk, const MacroTable& macros, HeaderSearch& search,
                                       VisitRecorder& recorder)
    : disk_(disk),
      macros_(macros),
      search_(search),
      recorder_(recorder),
      expander_(macros, disk.tables().names, *this) {}

void DirectiveEvaluator::startUnit(const PreprocessorSetup& setup, const std::string& sourcePath) {
  toolchain_ = setup.toolchain.get();
  embedFolders_ = setup.embedFolders;
  sourcePath_ = &sourcePath;
  reliance_ = {};
  counter_ = 0;
  caveat_ = nullptr;
  expander_.start({}, toolchain_->dialect());
}

void DirectiveEvaluator::start(const Directive& directive, const Position& position) {
  position_ = &position;
  directive_ = &directive;
  caveat_ = nullptr;
  onlyMacrosMattered_ = true;
  reliance_.work += expander_.work();  // Counts the previous directive, which may have thrown.
  expander_.start(directive.parsed(disk_.tables().names).tokens, toolchain_->dialect());
}

void DirectiveEvaluator::remember(DirectiveMemo::Tree& tree, std::uint32_t result) {
  if (onlyMacrosMattered_ && disk_.takesShortcuts())
    memo_.add(tree, toolchain_, macros_, expander_.reads(), result);
}

bool DirectiveEvaluator::condition(const Directive& directive, DirectiveMemo::Tree& tree,
                                   const Position& position) {
  const std::int64_t counterBefore = counter_;
  start(directive, position);
  const bool value = evaluateCondition(expander_);
  remember(tree, value ? 1 : 0);
  if (counter_ == counterBefore) return value;

  // Code, which we skip, may have advanced the counter. Try whether that would matter.
  const std::int64_t counterAfter = counter_;
  constexpr std::int64_t maxAdvance = 256;
  for (std::int64_t advance = 1; advance <= maxAdvance && caveat_ == nullptr; ++advance) {
    counter_ = counterBefore + (advance < maxAdvance ? advance : 1'000'003);
    start(directive, position);
    if (evaluateCondition(expander_) != value || reliance_.work > limits::expansionPerUnit) {
      caveat_ = "this condition depends on __COUNTER__, whose uses in ordinary code are not counted";
    }
  }
  counter_ = counterAfter;
  return value;
}

HeaderName DirectiveEvaluator::computedInclude(const Directive& directive, DirectiveMemo::Tree& tree,
                                               const Position& position) {
  if (const auto known = memo_.find(tree, toolchain_, macros_, [](MacroRead) {}))
    return {*known >> 1, (*known & 1) != 0};
  start(directive, position);
  const HeaderName header = expander_.nextHeaderName();
  remember(tree, header.name << 1 | (header.angled ? 1 : 0));
  return header;
}

void DirectiveEvaluator::renumber(const Directive& directive, Position& position) {
  start(directive, position);
  const Token number = expander_.next();
  if (number.kind != TokenKind::number) throw DirectiveError("#line expects a number");
  const std::string& digits = expander_.spellingOf(number);
  std::uint32_t line = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), line);
  position.lineShift = std::int64_t{line} - directive.line - 1;
  if (const Token name = expander_.next(); name.kind == TokenKind::string) position.presumedName = name.text;
}

// Macros are expanded in an import, but not in a module's own name.
ModuleOperand DirectiveEvaluator::moduleOperand(const Directive& directive, const Position& position) {
  start(directive, position);
  const bool isImport = directive.kind == DirectiveKind::moduleImport;
  const auto next = [&] { return isImport ? expander_.next() : expander_.nextUnexpanded(); };
  Token token = next();
  if (token.kind == TokenKind::headerName || token.kind == TokenKind::string || token.is(known("<")))
    return {.header = expander_.headerNameFrom(token)};

  std::string name;
  const auto isSeparator = [&] { return token.is(known(".")) || token.is(known(":")); };
  for (bool wantsWord = !token.is(known(":")); wantsWord || isSeparator(); wantsWord = !wantsWord) {
    if (wantsWord && token.kind != TokenKind::identifier) throw DirectiveError("a module's name is expected");
    name += expander_.spellingOf(token);
    token = next();
  }
  return {std::move(name)};
}

void DirectiveEvaluator::embed(const Directive& directive, const Position& position) {
  if (std::ranges::count(toolchain_->operators(), "__has_embed") == 0)
    throw DirectiveError("this compiler does not have #embed");
  start(directive, position);
  const HeaderName resource = expander_.nextHeaderName();
  if (!isResourceEmpty(resource).has_value())
    throw DirectiveError("the file to embed, " + disk_.tables().names.text(resource.name) +
                         ", was not found");
  reliance_.resources.back().embedded = true;
}

std::optional<bool> DirectiveEvaluator::isResourceEmpty(HeaderName resource) {
  onlyMacrosMattered_ = false;
  recorder_.probe(resource.name);
  const FoundFile found = search_.findResource(resource, position_->found, embedFolders_);
  if (!found) return std::nullopt;
  return reliance_.resources.emplace_back(Resource{found.file, disk_.tables().isEmptyFile(found.file)}).empty;
}

bool DirectiveEvaluator::hasInclude(HeaderName header, bool next) {
  onlyMacrosMattered_ = false;
  // Clang takes the name as it is written.
  if (toolchain_->dialect().family != CompilerFamily::clang) header = search_.respelled(header);
  recorder_.probe(header.name);
  return static_cast<bool>(search_.find(header, next, position_->found));
}

std::int64_t DirectiveEvaluator::answerQuery(const std::string& query) {
  if (const auto answer = toolchain_->answer(query)) return *answer;
  onlyMacrosMattered_ = false;
  reliance_.unansweredQueries.push_back(query);
  return 0;
}

std::string DirectiveEvaluator::valueOf(NameId builtin) {
  onlyMacrosMattered_ = false;
  const Tables& tables = disk_.tables();
  const std::string& path = tables.paths.pathOf(position_->found.file);
  const auto quoted = [](std::string_view text) { return '"' + std::string(text) + '"'; };
  switch (builtin) {
    case known("__LINE__"):
      if (auto& files = reliance_.filesThatReadTheirLine;
          std::ranges::count(files, position_->found.file) == 0) {
        files.push_back(position_->found.file);
      }
      if (directive_->spansLines) caveat_ = "this condition spans lines, so __LINE__ is taken from the first";
      return std::to_string(directive_->line + position_->lineShift);
    case known("__INCLUDE_LEVEL__"):
      return std::to_string(position_->depth);
    case known("__COUNTER__"):
      return std::to_string(counter_++);
    case known("__FILE__"):
      return position_->presumedName == noName ? quoted(path) : tables.names.text(position_->presumedName);
    case known("__FILE_NAME__"):
      return quoted(baseNameOf(path));
    case known("__BASE_FILE__"):
      return quoted(*sourcePath_);
    default:
      throw DirectiveError(tables.names.text(builtin) + " cannot be used in this directive");
  }
}

}  // namespace includelens::scan
