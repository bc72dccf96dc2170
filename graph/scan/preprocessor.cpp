#include "graph/scan/preprocessor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/scan/limits.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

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

  record_.targets.resize(closedTargets_.size());
  auto target = record_.targets.begin();
  for (const auto& [begin, end] : targetRanges_) {
    for (std::uint32_t at = begin; at < end; ++at) *target++ = closedTargets_[at];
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
  record_.entries.reserve(targetRanges_.size());
  record_.files.reserve(targetRanges_.size());
  closedTargets_.clear();
  targetRanges_.clear();
  onceFiles_.clear();
  pushedMacros_.clear();
  ownModule_.clear();
  headerUnits_.clear();
  directivesMet_ = 0;
  stopped_ = false;
  search_.startUnit();
  initialMacros_.install(setup, macros_);
  evaluator_.startUnit(setup, entry.file);

  const FoundFile source = search_.findAbsolute(entry.file);
  record_.source =
      source ? source.file : disk_.tables().paths.intern(disk_.tables().disk.realPath(entry.file));
  const std::string failure = source ? failureToRead(source.file) : "does not exist";
  if (failure.empty()) {
    enter(source, 0, [&](Frame& frame) {
      includeForced(entry, setup);
      if (!setup.precompiledThrough.empty()) findPrecompiledHeader(frame);
    });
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
    if (entry.usesPrecompiledHeader && forced.kind == ForcedInclude::Kind::include && !earlier &&
        record_.endPrecompiled == 0) {
      record_.firstPrecompiled = target;
      record_.endPrecompiled = static_cast<EntryIndex>(record_.entries.size());
      record_.percentToLoad = static_cast<std::uint8_t>(precompilingOverheadOf(dialect_->family).toLoad);
    }
    record_.links.push_back({0, target, UnitGraph::EdgeKind::forced});
    macrosOnly_ = false;
  }
}

// The header is read as text, in place of what was compiled from it.
void Preprocessor::findPrecompiledHeader(Frame& source) {
  const auto isNamed = [wanted = inLowerCase(baseNameOf(setup_->precompiledThrough))](std::string_view name) {
    return inLowerCase(name.substr(name.find_last_of("/\\") + 1)) == wanted;
  };
  if (std::ranges::any_of(setup_->forcedIncludes, isNamed, &ForcedInclude::name)) return;
  const auto through = std::ranges::find_if(source.directives, [&](const Directive& directive) {
    return isInclude(directive.kind) && directive.name != noName && directive.region == 0 &&
           isNamed(names_.text(directive.name));
  });
  if (through == source.directives.end()) {
    return record_.faults.push_back(
        fmt::format("this source does not include {} outside any #if, as /Y{} requires",
                    setup_->precompiledThrough, setup_->usesPrecompiled ? 'u' : 'c'));
  }
  if (!setup_->usesPrecompiled || through == source.directives.begin()) return;
  record_.skipsToPrecompiledHeader = true;
  const auto at = static_cast<std::uint32_t>(through - source.directives.begin());
  include(source, at);
  source.firstDirective = at + 1;
  // Clang obeys the definitions that it skips past, but too late for the header.
  for (const Directive& skipped : source.directives.first(at)) {
    if (skipped.kind == DirectiveKind::define && dialect_->family == CompilerFamily::clang)
      macros_.bind(skipped.name, {&skipped, source.entry});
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
  state.directives = source.directives.data();
  state.directiveCount = static_cast<std::uint32_t>(source.directives.size());
  state.isReadable = source.failure.empty();
  state.hasProblems = !source.problems.empty();
  state.hasPragmaOnce = source.hasPragmaOnce;
  state.guard = disk_.takesShortcuts() ? source.guard : noName;
  state.notes = notes_.try_emplace(&source, source.directives.size()).first->second.data();
}

template <class Prelude>
EntryIndex Preprocessor::enter(const FoundFile& found, std::uint32_t depth, Prelude prelude) {
  FileState& state = stateOf(found.file);
  // Both are needed soon, and the rest of the last unit has pushed them out of the cache.
  __builtin_prefetch(state.notes);
  __builtin_prefetch(state.lastWords);
  Frame frame{*state.source,  {state.directives, state.directiveCount},        state.notes,
              {found, depth}, static_cast<EntryIndex>(record_.entries.size()), state.reader != noEntry};
  if (!frame.isReentry) record_.files.push_back(found.file);
  state.reader = frame.entry;
  record_.entries.emplace_back();
  targetRanges_.emplace_back();
  record_.exact = record_.exact && !state.hasProblems;
  directivesMet_ += state.directiveCount;

  const std::size_t firstWord = recorder_.begin(found.file, state.rulesUsed, macrosOnly_);
  const std::size_t firstTarget = openTargets_.size();
  search_.noteEntered(found);
  prelude(frame);
  runDirectives(frame);
  search_.noteLeft();
  finishEntry(frame, firstWord, firstTarget);
  return frame.entry;
}

EntryIndex Preprocessor::enterPlainly(const FoundFile& found, std::uint32_t depth) {
  return enter(found, depth, [](Frame&) {});
}

std::string Preprocessor::failureToRead(FileId file) { return stateOf(file).source->failure; }

void Preprocessor::finishEntry(const Frame& frame, std::size_t firstWord, std::size_t firstTarget) {
  FileState& state = files_[frame.position.found.file];
  const std::span<const std::uint32_t> words = recorder_.wordsFrom(firstWord);
  if (words.size() != state.lastWordCount || !std::equal(words.begin(), words.end(), state.lastWords)) {
    const VisitPool::Interned& interned = pool_.intern(words);
    state.lastVisit = interned.visit;
    state.lastWords = interned.words.data();
    state.lastWordCount = static_cast<std::uint32_t>(words.size());
  }
  record_.entries[frame.entry] = state.lastVisit;
  recorder_.dropFrom(firstWord);

  targetRanges_[frame.entry].first = static_cast<std::uint32_t>(closedTargets_.size());
  closedTargets_.insert(closedTargets_.end(), openTargets_.begin() + static_cast<std::ptrdiff_t>(firstTarget),
                        openTargets_.end());
  targetRanges_[frame.entry].second = static_cast<std::uint32_t>(closedTargets_.size());
  openTargets_.resize(firstTarget);
}

void Preprocessor::runDirectives(Frame& frame) {
  for (std::uint32_t at = frame.firstDirective; at < frame.directives.size() && !stopped_;) {
    Notes& notes = frame.notes[at];
    if (const HeaderSearch::Site* site = search_.recall(notes.site, frame.position.found)) {
      includeFound(frame, {at++, site->name}, site->found, false);
      continue;
    }
    // A stretch is empty if its first condition cannot be remembered.
    const StretchMemo::Stretch* stretch = stretches_.find(notes.stretches, setup_->toolchain.get(), macros_);
    if (stretch != nullptr && stretch->end != at) {
      at = replay(frame, *stretch);
    } else if (const DirectiveKind kind = frame.directives[at].kind; isInclude(kind)) {
      include(frame, at++);
    } else if (isBranch(kind) || kind == DirectiveKind::define || kind == DirectiveKind::undef) {
      if (stretch == nullptr && disk_.takesShortcuts()) stretches_.start(notes.stretches);
      at = runStretch(frame, at);
    } else {
      runRareDirective(frame, at++);
    }
  }
}

[[gnu::always_inline]] inline std::uint32_t Preprocessor::replay(const Frame& frame,
                                                                 const StretchMemo::Stretch& stretch) {
  __builtin_prefetch(frame.notes + stretch.end);
  if (frame.isReentry) {
    for (const std::uint32_t branch : stretches_.guardedBranchesOf(stretch))
      linkToEarlierReading(frame, branch);
  }
  for (const std::uint32_t region : stretches_.regionsOf(stretch)) recorder_.region(region);
  for (const auto [name, at] : stretches_.writesOf(stretch))
    macros_.bind(name, {at == StretchMemo::Write::undefines ? nullptr : &frame.directives[at], frame.entry});
  return stretch.end;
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
    } else if (directive.kind == DirectiveKind::includeAlias) {
      search_.defineAlias(directive.body());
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

void Preprocessor::include(Frame& frame, std::uint32_t at) {
  const Directive& directive = frame.directives[at];
  const bool computed = directive.style == IncludeStyle::computed;
  HeaderName header{directive.name, directive.style == IncludeStyle::angled};
  try {
    if (computed) header = evaluator_.computedInclude(directive, frame.notes[at].tree, frame.position);
    if (directive.kind == DirectiveKind::import && dialect_->microsoftCompatibility)
      throw DirectiveError("is spelled #import, which reads a type library; those are not followed");
    header = search_.respelled(header);
  } catch (const DirectiveError& error) {
    fault(at, fmt::format("#include {}", error.what()));
    withinLimits(frame, at);
    return recorder_.include({at});
  }
  const FoundFile found =
      computed || directive.kind != DirectiveKind::include
          ? search_.find(header, directive.kind == DirectiveKind::includeNext, frame.position.found)
          : search_.findForSite(header, frame.position.found, frame.notes[at].site);
  if (found) return includeFound(frame, {at, header.name}, found, directive.kind == DirectiveKind::import);
  const std::string& name = names_.text(header.name);
  fault(at,
        header.angled ? fmt::format("<{}> was not found", name) : fmt::format("\"{}\" was not found", name));
  recorder_.include({at, header.name});
}

[[gnu::always_inline]] inline void Preprocessor::includeFound(const Frame& frame, Visit::Include outcome,
                                                              FoundFile found, bool imported) {
  if (const auto earlier = readBefore(found.file, imported)) {
    outcome.target = *earlier;
    openTargets_.push_back({files_[outcome.target].reader, 0});
  } else if (!files_[found.file].isReadable) {
    fault(outcome.directive,
          fmt::format("{} {}", disk_.tables().paths.pathOf(found.file), failureToRead(found.file)));
  } else if (withinLimits(frame, outcome.directive)) {
    outcome.target = found.file;
    const EntryIndex entered = enterPlainly(found, frame.position.depth + 1);
    openTargets_.push_back({entered, 1});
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
  if (!state.hasPragmaOnce) return std::nullopt;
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
