// The part of the Preprocessor that runs definitions and conditions, and records them as stretches.
#include <functional>

#include "graph/scan/limits.hpp"
#include "graph/scan/preprocessor.hpp"

namespace includelens::scan {

/// Returns the directive at which the stretch ends.
std::uint32_t Preprocessor::runStretch(Frame& frame, std::uint32_t at) {
  while (at < frame.directives.size() && !stopped_) {
    const Directive& directive = frame.directives[at];
    if (directive.kind == DirectiveKind::define) {
      macros_.bind(directive.name, {&directive, frame.entry});
      stretches_.noteWrite({directive.name, at++});
    } else if (directive.kind == DirectiveKind::undef) {
      macros_.bind(directive.name, {});
      stretches_.noteWrite({directive.name});
      ++at;
    } else if (isLaterBranch(directive.kind)) {  // It is met here only at the end of a branch that was taken.
      at = skipLaterBranches(frame, at);
    } else if (isBranch(directive.kind)) {
      const std::size_t earlier = unrememberedConditions_;
      at = chooseBranch(frame, at);
      if (unrememberedConditions_ != earlier) break;
    } else {
      break;
    }
  }
  stretches_.finish(at);
  return at;
}

/// Returns the first directive of the branch that holds, or the one after the group.
std::uint32_t Preprocessor::chooseBranch(Frame& frame, std::uint32_t groupStart) {
  for (std::uint32_t at = groupStart;;) {
    const Directive& branch = frame.directives[at];
    if (holds(frame, at, groupStart)) {
      recorder_.region(branch.region);
      stretches_.noteRegion(branch.region);
      return at + 1;
    }
    noteSkippedBranch(frame, at);
    if (!branch.hasLaterBranch || stopped_) return branch.next;
    at = branch.next;
  }
}

std::uint32_t Preprocessor::skipLaterBranches(const Frame& frame, std::uint32_t at) {
  while (true) {
    const Directive& branch = frame.directives[at];
    noteSkippedBranch(frame, at);
    if (!branch.hasLaterBranch) return branch.next;
    at = branch.next;
  }
}

bool Preprocessor::holds(Frame& frame, std::uint32_t at, std::uint32_t groupStart) {
  using enum DirectiveKind;
  const Directive& branch = frame.directives[at];
  const auto noteRead = [this](MacroRead read) { stretches_.noteRead(read, macros_); };
  if (branch.name != noName) {
    noteRead({branch.name, true});
    return (macros_.find(branch.name) != nullptr) == (branch.kind == ifDefined || branch.kind == elifDefined);
  }
  if (branch.kind == elseBranch) return true;
  stretches_.noteToolchain(setup_->toolchain.get());
  if (const std::optional<bool> known = evaluator_.recall(frame.notes[at].tree, noteRead)) return *known;
  const bool value = evaluate(frame, at);
  if (stopped_ || !evaluator_.recall(frame.notes[at].tree, noteRead)) {
    stretches_.finish(groupStart);
    ++unrememberedConditions_;
  }
  return value;
}

bool Preprocessor::evaluate(Frame& frame, std::uint32_t at) {
  try {
    const bool value = evaluator_.condition(frame.directives[at], frame.notes[at].tree, frame.position);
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
  if (!frame.isReentry && !stretches_.isRecording()) return;
  const NameId guard = frame.source.regions[frame.directives[at].region].ownGuard;
  if (guard == noName) return;
  stretches_.noteGuardedBranch(at, guard);
  if (frame.isReentry) linkToEarlierReading(frame, at);
}

/// Adds an edge if the branch is skipped because an earlier reading of the file took it.
void Preprocessor::linkToEarlierReading(const Frame& frame, std::uint32_t branch) {
  const Directive* const directives = frame.directives.data();
  const auto [macro, definedBy] = macros_.bindingOf(frame.source.regions[directives[branch].region].ownGuard);
  const bool definedInside = std::greater<>()(macro, directives + branch) &&
                             std::less<>()(macro, directives + directives[branch].next);
  if (definedInside && definedBy < frame.entry) {
    record_.links.push_back({frame.entry, definedBy, UnitGraph::EdgeKind::sameFile});
  }
}

}  // namespace includelens::scan
