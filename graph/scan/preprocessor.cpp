#include "graph/scan/preprocessor.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/scan/limits.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::scan {

Preprocessor::Preprocessor(DiskView& disk, VisitPool& pool)
    : disk_(disk),
      pool_(pool),
      names_(disk.tables().names),
      initialMacros_(names_),
      search_(disk),
      evaluator_(disk, macros_, search_, recorder_) {}

std::shared_ptr<const UnitRecord> Preprocessor::scan(const CompileEntry& entry,
                                                     const PreprocessorSetup& setup) {
  search_.use(setup);
  // An answer can open branches that ask more, so ask in batches until a pass needs nothing new.
  constexpr int maxPasses = 32;
  runPass(entry, setup);
  const std::vector<std::string>& unanswered = evaluator_.reliance().unansweredQueries;
  std::vector<std::string> asked;
  bool answered = true;
  for (int passes = 1; !unanswered.empty() && unanswered != asked && passes < maxPasses; ++passes) {
    asked = unanswered;
    answered = setup.toolchain->ask(asked) && answered;
    runPass(entry, setup);
  }
  if (!answered || !unanswered.empty()) {
    record_.commandFaults.push_back(names_.intern("the compiler did not answer a __has_* query"));
  }
  for (const std::string& reason : setup.inexactBecause)
    record_.commandFaults.push_back(names_.intern(reason));

  for (const auto& [begin, end] : targetRanges_) {
    record_.targets.insert(record_.targets.end(), closedTargets_.begin() + begin,
                           closedTargets_.begin() + end);
  }
  record_.systemFolders.clear();
  for (std::size_t at = 0; at < setup.searchPath.size(); ++at) {
    if (setup.searchPath[at].system && search_.searchFolder(at) != noFile)
      record_.systemFolders.push_back(search_.searchFolder(at));
  }
  sortUnique(record_.links);
  record_.lineDependentFiles = evaluator_.reliance().filesThatReadTheirLine;
  record_.resources = sortedUnique(evaluator_.reliance().resources);
  record_.exact = record_.exact && record_.faults.empty() && record_.commandFaults.empty();
  record_.visitStorage = pool_.storage();
  return std::make_shared<UnitRecord>(record_);  // A copy, whose vectors have no room to spare.
}

void Preprocessor::runPass(const CompileEntry& entry, const PreprocessorSetup& setup) {
  ++pass_;
  setup_ = &setup;
  dialect_ = &setup.toolchain->dialect();
  rules_ = setup.preprocessed ? lexRulesOf(*dialect_) : rule::noDirectives;
  record_ = {.rules = rules_, .lookedUpNames = {names_.intern(entry.file)}};
  closedTargets_.clear();
  targetRanges_.clear();
  onceFiles_.clear();
  pushedMacros_.clear();
  ownModule_.clear();
  headerUnits_.clear();
  directivesMet_ = 0;
  stopped_ = false;
  initialMacros_.install(setup, macros_);
  evaluator_.startUnit(setup, entry.file);

  const FoundFile source = search_.findAbsolute(entry.file);
  record_.source =
      source ? source.file : disk_.tables().paths.intern(disk_.tables().disk.realPath(entry.file));
  const std::string failure = source ? failureToRead(source.file) : "does not exist";
  if (failure.empty()) {
    enter(source, 0, [&] { includeForced(entry, setup); });
  } else {
    record_.faults.push_back("this source " + failure);
  }
}

void Preprocessor::includeForced(const CompileEntry& entry, const PreprocessorSetup& setup) {
  for (const ForcedInclude& forced : setup.forcedIncludes) {
    const NameId name = record_.lookedUpNames.emplace_back(names_.intern(forced.name));
    const bool implicit = forced.kind == ForcedInclude::Kind::implicit;
    const FoundFile found =
        implicit ? search_.find({name, true}, false, {}) : search_.findForced(name, entry.directory);
    const std::string failure = found ? failureToRead(found.file) : "was not found";
    if (!failure.empty()) {
      if (implicit) continue;
      record_.commandFaults.push_back(
          names_.intern(fmt::format("the forced include {} {}", forced.name, failure)));
      continue;
    }
    macrosOnly_ = forced.kind == ForcedInclude::Kind::macrosOnly;
    const std::optional<FileId> earlier = readBefore(found.file, false);
    const EntryIndex target = earlier ? files_[*earlier].reader : enterPlainly(found, 1);
    record_.links.push_back({0, target, UnitGraph::EdgeKind::forced});
    macrosOnly_ = false;
  }
}

[[gnu::always_inline]] inline Preprocessor::FileState& Preprocessor::stateOf(FileId file) {
  if (file >= files_.size()) [[unlikely]] {
    files_.resize(2 * std::size_t{file} + 1);
  }
  FileState& state = files_[file];
  if (state.pass != pass_) {
    if (state.source == nullptr || state.rulesAsked != rules_) loadSource(file, state);
    state.pass = pass_;
    state.once = false;
    state.reader = noEntry;
  }
  return state;
}

void Preprocessor::loadSource(FileId file, FileState& state) {
  state.rulesAsked = state.rulesUsed = rules_;
  const SourceFile& source = disk_.source(file, state.rulesUsed, buffers_);
  if (state.source == &source) return;
  state.source = &source;
  state.guard = disk_.takesShortcuts() ? source.guard : noName;
  state.notes = notes_.try_emplace(&source, source.directives.size()).first->second.data();
}

template <class Prelude>
EntryIndex Preprocessor::enter(const FoundFile& found, std::uint32_t depth, Prelude prelude) {
  FileState& state = stateOf(found.file);
  const SourceFile& source = *state.source;
  Frame frame{source,
              state.notes,
              {found, depth},
              static_cast<EntryIndex>(record_.entries.size()),
              state.reader != noEntry};
  if (!frame.isReentry) record_.files.push_back(found.file);
  state.reader = frame.entry;
  record_.entries.emplace_back();
  targetRanges_.emplace_back();
  record_.exact = record_.exact && source.problems.empty();
  directivesMet_ += source.directives.size();

  const std::size_t firstWord = recorder_.begin(found.file, state.rulesUsed, macrosOnly_);
  const std::size_t firstTarget = openTargets_.size();
  prelude();
  runDirectives(frame);
  finishEntry(frame, firstWord, firstTarget);
  return frame.entry;
}

EntryIndex Preprocessor::enterPlainly(const FoundFile& found, std::uint32_t depth) {
  return enter(found, depth, [] {});
}

std::string Preprocessor::failureToRead(FileId file) { return stateOf(file).source->failure; }

void Preprocessor::finishEntry(const Frame& frame, std::size_t firstWord, std::size_t firstTarget) {
  const VisitPool::Interned*& visit = files_[frame.position.found.file].lastVisit;
  const std::span<const std::uint32_t> words = recorder_.wordsFrom(firstWord);
  if (visit == nullptr || !std::equal(words.data(), words.data() + words.size(), visit->words.data(),
                                      visit->words.data() + visit->words.size())) {
    visit = &pool_.intern(words);
  }
  record_.entries[frame.entry] = visit->visit;
  recorder_.dropFrom(firstWord);

  targetRanges_[frame.entry].first = static_cast<std::uint32_t>(closedTargets_.size());
  closedTargets_.insert(closedTargets_.end(), openTargets_.begin() + static_cast<std::ptrdiff_t>(firstTarget),
                        openTargets_.end());
  targetRanges_[frame.entry].second = static_cast<std::uint32_t>(closedTargets_.size());
  openTargets_.resize(firstTarget);
}

void Preprocessor::runDirectives(Frame& frame) {
  using enum DirectiveKind;
  const Directive* const directives = frame.source.directives.data();
  const auto count = static_cast<std::uint32_t>(frame.source.directives.size());
  for (std::uint32_t at = 0; at < count;) {
    const Directive& directive = directives[at];
    switch (directive.kind) {
      case define:
        macros_.bind(directive.name, {&directive, frame.entry});
        ++at;
        break;
      case undef:
        macros_.bind(directive.name, {});
        ++at;
        break;
      case ifExpression:
      case ifDefined:
      case ifUndefined:
        at = chooseBranch(frame, at);
        break;
      case elifExpression:
      case elifDefined:
      case elifUndefined:
      case elseBranch:  // Met here only at the end of a branch that was taken.
        at = skipLaterBranches(frame, at);
        break;
      case DirectiveKind::include:
      case includeNext:
      case import:
        Preprocessor::include(frame, at++);
        break;
      default:
        runRareDirective(frame, at++);
    }
    if (stopped_) [[unlikely]] {
      return;
    }
  }
}

void Preprocessor::runRareDirective(Frame& frame, std::uint32_t at) {
  const Directive& directive = frame.source.directives[at];
  try {
    if (directive.kind == DirectiveKind::pragmaOnce) {
      markOnce(frame);
    } else if (directive.kind == DirectiveKind::pushMacro) {
      pushedMacros_[directive.name].push_back(macros_.bindingOf(directive.name));
    } else if (directive.kind == DirectiveKind::popMacro) {
      std::vector<MacroTable::Binding>& pushed = pushedMacros_[directive.name];
      if (pushed.empty()) return;
      macros_.bind(directive.name, pushed.back());
      pushed.pop_back();
    } else if (directive.kind == DirectiveKind::error) {
      fault(at, fmt::format("#error {}", directive.body()));
    } else if (directive.kind == DirectiveKind::renumber) {
      evaluator_.renumber(directive, frame.position);
    } else if (directive.kind == DirectiveKind::embed) {
      evaluator_.embed(directive, frame.position);
    } else if (directive.kind == DirectiveKind::moduleImport) {
      if (dialect_->modules) importModule(frame, at);
    } else if (isModuleLine(directive.kind)) {
      if (dialect_->modules) declareModule(frame, at);
    } else {
      throw DirectiveError(std::string(directive.body()));
    }
  } catch (const DirectiveError& error) {
    if (!dialect_->assembly) fault(at, error.what());  // In assembly, # also starts a comment.
    withinLimits(frame, at);
  }
}

/// Returns the first directive of the branch that holds, or the one after the group.
[[gnu::always_inline]] inline std::uint32_t Preprocessor::chooseBranch(Frame& frame, std::uint32_t at) {
  while (true) {
    const Directive& branch = frame.source.directives[at];
    if (holds(frame, at)) {
      recorder_.region(branch.region);
      return at + 1;
    }
    if (frame.isReentry) noteSkippedBranch(frame, at);
    if (!branch.hasLaterBranch || stopped_) return branch.next;
    at = branch.next;
  }
}

[[gnu::always_inline]] inline std::uint32_t Preprocessor::skipLaterBranches(const Frame& frame,
                                                                            std::uint32_t at) {
  while (true) {
    const Directive& branch = frame.source.directives[at];
    if (frame.isReentry) noteSkippedBranch(frame, at);
    if (!branch.hasLaterBranch) return branch.next;
    at = branch.next;
  }
}

[[gnu::always_inline]] inline bool Preprocessor::holds(Frame& frame, std::uint32_t at) {
  using enum DirectiveKind;
  const Directive& branch = frame.source.directives[at];
  if (branch.name != noName) {
    return (macros_.find(branch.name) != nullptr) == (branch.kind == ifDefined || branch.kind == elifDefined);
  }
  if (branch.kind == elseBranch) return true;
  const std::optional<bool> known = evaluator_.recall(frame.notes[at]);
  return known ? *known : evaluate(frame, at);
}

bool Preprocessor::evaluate(Frame& frame, std::uint32_t at) {
  try {
    const bool value = evaluator_.condition(frame.source.directives[at], frame.notes[at], frame.position);
    if (const char* caveat = evaluator_.takeCaveat()) [[unlikely]] {
      fault(at, caveat);
    }
    if (evaluator_.reliance().work <= limits::expansionPerUnit) return value;
  } catch (const DirectiveError& error) {
    fault(at, error.what());
  }
  withinLimits(frame, at);
  return false;
}

void Preprocessor::noteSkippedBranch(const Frame& frame, std::uint32_t at) {
  const Directive* const directives = frame.source.directives.data();
  const NameId guard = frame.source.regions[directives[at].region].ownGuard;
  if (guard == noName) return;
  const auto [macro, definedBy] = macros_.bindingOf(guard);
  const bool definedInside =
      std::greater<>()(macro, directives + at) && std::less<>()(macro, directives + directives[at].next);
  if (definedInside && definedBy < frame.entry) {
    record_.links.push_back({frame.entry, definedBy, UnitGraph::EdgeKind::sameFile});
  }
}

void Preprocessor::include(Frame& frame, std::uint32_t at) {
  const Directive& directive = frame.source.directives[at];
  Visit::Include outcome{.directive = at};
  try {
    const bool computed = directive.style == IncludeStyle::computed;
    const HeaderName header = computed
                                  ? evaluator_.computedInclude(directive, frame.notes[at], frame.position)
                                  : HeaderName{directive.name, directive.style == IncludeStyle::angled};
    outcome.name = header.name;
    const bool next = directive.kind == DirectiveKind::includeNext;
    const FoundFile found = computed || next
                                ? search_.find(header, next, frame.position.found)
                                : search_.findAgain(header, frame.position.found, frame.notes[at]);
    if (!found) {
      const std::string& name = names_.text(header.name);
      fault(at, header.angled ? fmt::format("<{}> was not found", name)
                              : fmt::format("\"{}\" was not found", name));
    } else if (const auto earlier = readBefore(found.file, directive.kind == DirectiveKind::import)) {
      outcome.target = *earlier;
      openTargets_.push_back({files_[outcome.target].reader, 0});
    } else if (const std::string& failure = files_[found.file].source->failure; !failure.empty()) {
      fault(at, fmt::format("{} {}", disk_.tables().paths.pathOf(found.file), failure));
    } else if (withinLimits(frame, at)) {
      outcome.target = found.file;
      const EntryIndex entered = enter(found, frame.position.depth + 1, [] {});
      openTargets_.push_back({entered, 1});
    }
  } catch (const DirectiveError& error) {
    fault(at, fmt::format("#include {}", error.what()));
    withinLimits(frame, at);
  }
  recorder_.include(outcome);
}

/// If the file is to be skipped, returns it, or the duplicate that `#pragma once` treats as the same file.
[[gnu::always_inline]] inline std::optional<FileId> Preprocessor::readBefore(FileId file, bool imported) {
  FileState& state = stateOf(file);
  state.once = state.once || imported;
  if (state.reader != noEntry) {
    const bool skipped = state.once || (state.guard != noName && macros_.find(state.guard) != nullptr);
    return skipped ? std::optional(file) : std::nullopt;
  }
  if (!state.source->hasPragmaOnce) return std::nullopt;
  const auto twin = onceFiles_.find(state.source->onceIdentity(dialect_->family));
  return twin == onceFiles_.end() ? std::nullopt : std::optional(twin->second);
}

void Preprocessor::markOnce(const Frame& frame) {
  if (frame.entry == 0 && dialect_->family == CompilerFamily::clang) return;  // Clang ignores it in a source.
  files_[frame.position.found.file].once = true;
  if (const std::size_t identity = frame.source.onceIdentity(dialect_->family); identity != 0) {
    onceFiles_.emplace(identity, frame.position.found.file);
  }
}

/// Stops the unit, and reports this directive, if a limit is exceeded.
bool Preprocessor::withinLimits(const Frame& frame, std::uint32_t at) {
  const auto check = [&](std::size_t value, std::size_t limit, std::string_view what) {
    if (value <= limit || std::exchange(stopped_, true)) return;
    fault(at, fmt::format("stopped here at the limit of {} {}", limit, what));
  };
  check(frame.position.depth + 2, limits::includeDepth, "nested includes");
  check(record_.entries.size() + 1, limits::entriesPerUnit, "files entered in one unit");
  check(directivesMet_, limits::directivesPerUnit, "directives in one unit");
  check(evaluator_.reliance().work, limits::expansionPerUnit, "expanded tokens in one unit");
  return !stopped_;
}

void Preprocessor::fault(std::uint32_t at, std::string_view message) {
  constexpr std::size_t maxMessageLength = 400;
  recorder_.fault({at, names_.intern(message.substr(0, maxMessageLength))});
  record_.exact = false;
}

}  // namespace includelens::scan
