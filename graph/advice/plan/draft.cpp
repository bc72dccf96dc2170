#include "graph/advice/plan/draft.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace includelens::advice {

// If b.h uses `A` and compiles only after its includer's `#include "a.h"`, the repair goes into b.h.
NodeId siteOf(const Project& project, const Needs& needs, Repair repair) {
  const Need& need = needs[repair.holder][repair.need];
  const bool closesCycle = need.forwardOf == nullptr && project[need.header].reach.has(need.user);
  return !need.names.empty() && project.mayEdit(need.user) && project.isIncludable(need.user) && !closesCycle
             ? need.user
             : repair.holder;
}

AdviceKind kindOf(const Project& project, const Needs& needs, NodeLine first,
                  std::span<const Repair> repairs) {
  AdviceKind kind = repairs.empty() ? AdviceKind::remove : AdviceKind::move;
  for (const Repair repair : repairs) {
    if (siteOf(project, needs, repair) != first.file) continue;
    if (needs[repair.holder][repair.need].forwardOf != nullptr) return AdviceKind::forwardDeclare;
    kind = AdviceKind::narrow;
  }
  return kind;
}

Draft::Draft(const Project& project, const Needs& needs)
    : project_(project), needs_(needs), graph_(project), waiting_(project.capacity()) {}

Outcome Draft::remove(std::span<const NodeLine> lines) {
  Outcome outcome = apply(lines);
  if (outcome.impossible) undo();
  return outcome;
}

Outcome Draft::tryRemoving(std::span<const NodeLine> lines) {
  Outcome outcome = apply(lines);
  undo();
  return outcome;
}

std::vector<std::uint32_t> Draft::spareAmong(NodeId file, std::span<const std::uint32_t> lines) {
  std::vector<const Need*> met;
  for (const Need& need : needs_[file]) {
    if (isMet(file, need)) met.push_back(&need);
  }
  Suspects suspects(project_);
  std::vector<std::uint32_t> spare;
  for (const std::uint32_t line : lines) {
    spare.push_back(line);
    graph_.checkpoint();
    for (const std::uint32_t gone : spare) suspects.add(graph_.removeLine({file, gone}));
    graph_.updateReach(project_[file].tangle, suspects);
    if (!std::ranges::all_of(met, [&](const Need* need) { return isMet(file, *need); })) spare.pop_back();
    graph_.undo();
  }
  return spare;
}

bool Draft::sees(NodeId file, std::uint32_t beforeLine, std::span<const NodeId> providers) const {
  if (beforeLine == anyLine) return graph_.reachOf(file).hasAny(providers);
  return graph_.hasLink(file, [&](const NodeLink& link) {
    return link.line < beforeLine && graph_.reachOf(link.target).hasAny(providers);
  });
}

/// Carries one removal up through the includers. Files are revised after all that they include, so a repair
/// lands in the lowest file that needs it.
class Draft::Change {
public:
  explicit Change(Draft& draft)
      : draft_(draft), project_(draft.project_), graph_(draft.graph_), suspects_(project_) {}

  Outcome run(std::span<const NodeLine> lines) {
    for (const NodeLine line : lines) queue(line.file, graph_.removeLine(line));
    while (!pending_.empty() && !outcome_.impossible) {
      const NodeId first = pending_.top().second;
      pending_.pop();
      Flips& waiting = draft_.waiting_[first];
      suspects_.clear();
      suspects_.add(waiting);
      waiting.clear();
      revise(project_[first].tangle);
    }
    for (; !pending_.empty(); pending_.pop()) draft_.waiting_[pending_.top().second].clear();
    return std::move(outcome_);
  }

private:
  void queue(NodeId file, const Flips& suspects) {
    const NodeId first = project_[file].placeInTangle == 0 ? file : project_[file].tangle[0];
    Flips& waiting = draft_.waiting_[first];
    if (waiting.empty()) pending_.emplace(project_[first].rank, first);
    unite(waiting, suspects);
  }

  void revise(std::span<const NodeId> tangle) {
    if (changes_.size() < 2 * tangle.size()) changes_.resize(2 * tangle.size());
    const auto forEachReach = [&](auto visit) {
      for (std::size_t at = 0; at < 2 * tangle.size(); ++at)
        visit(changes_[at], graph_.reachOf(tangle[at / 2], at % 2 == 1).flips);
    };
    forEachReach([](Flips& change, auto before) { change.assign(before.begin(), before.end()); });
    outcome_.work += graph_.updateReach(tangle, suspects_);
    firstRepair_ = outcome_.repairs.size();
    // An added include can bring back a header, and what that header needs then counts again.
    for (bool addedLink = true; std::exchange(addedLink, false);) {
      for (const NodeId file : tangle) {
        const std::size_t earlierLinks = addedLinks_;
        meetNeeds(file);
        if (outcome_.impossible) return;
        if (addedLinks_ == earlierLinks) continue;
        addedLink = true;
        if (tangle.size() > 1) outcome_.work += graph_.updateReach(tangle, suspects_);
      }
    }
    forEachReach([](Flips& change, auto after) {
      if (change.empty()) return change.assign(after.begin(), after.end());
      if (std::ranges::equal(change, after)) return change.clear();
      // From the back, the words that cancel out are the cheapest to erase.
      for (auto word = after.rbegin(); word != after.rend(); ++word) flip(change, *word);
    });
    for (std::size_t place = 0; place < tangle.size(); ++place)
      passOn(tangle[place], changes_[2 * place], changes_[2 * place + 1]);
  }

  void passOn(NodeId file, Flips& change, const Flips& unconditionalChange) {
    if (change.empty() && unconditionalChange.empty()) return;
    if (const std::int64_t units = project_[file].units; units > 0) {
      for (const NodeSet::Word word : change) {
        const std::uint64_t gained = word.bits & graph_.reachOf(file).wordAt(word.index);
        outcome_.gain +=
            units * (weightOf({word.index, word.bits & ~gained}) - weightOf({word.index, gained}));
      }
    }
    unite(change, unconditionalChange);
    const auto queueIncluder = [&](NodeId includer) {
      if (project_[includer].tangle.data() != project_[file].tangle.data()) queue(includer, change);
    };
    for (const NodeLine at : project_[file].includedAt) queueIncluder(at.file);
    for (const NodeId includer : graph_.newIncludersOf(file)) queueIncluder(includer);
  }

  std::int64_t weightOf(NodeSet::Word files) const {
    std::int64_t weight = 0;
    files.forEach([&](NodeId file) { weight += project_.weightOf(file); });
    return weight;
  }

  void meetNeeds(NodeId file) {
    constexpr std::size_t watchesPerWork = 16;
    const std::span<const Needs::Watch> watches = draft_.needs_.watchesOf(file);
    outcome_.work += watches.size() / watchesPerWork;
    std::uint32_t checked = UINT32_MAX;
    for (const Needs::Watch watch : watches) {
      if ((watch.file != noFile && !suspects_.has(watch.file)) || watch.need == checked) continue;
      checked = watch.need;
      ++outcome_.work;
      const Need& need = draft_.needs_[file][checked];
      if (draft_.isMet(file, need) || draft_.isDeclaredFor(file, need)) continue;
      repair({file, checked});
      if (outcome_.impossible) return;
    }
  }

  void repair(Repair repair) {
    if (std::ranges::count(std::span(outcome_.repairs).subspan(firstRepair_), repair) > 0) return;
    const Need& need = draft_.needs_[repair.holder][repair.need];
    const bool canMeet =
        need.forwardOf != nullptr || (!need.isDoubt && draft_.canInclude(repair) &&
                                      graph_.reachOf(need.header, need.unconditional).hasAny(need.providers));
    if (!project_.mayEdit(repair.holder) || !canMeet) {
      outcome_.impossible = repair;
      return;
    }
    outcome_.repairs.push_back(repair);
    if (need.forwardOf != nullptr) return draft_.forwards_.push_back({repair.holder, need.forwardOf});
    const std::uint32_t line =
        need.repairLine == anyLine ? project_.layoutOf(repair.holder).preambleEnd : need.repairLine;
    // A header that came only under a condition may be added under it.
    const bool isConditional = need.besideLine != 0 || !need.unconditional;
    graph_.addLink(repair.holder,
                   {need.header, need.besideLine != 0 ? need.besideLine : line - 1, isConditional}, need.user,
                   suspects_);
    ++addedLinks_;
  }

  using Turn = std::pair<std::size_t, NodeId>;  ///< It has a rank and a tangle's first file.

  Draft& draft_;
  const Project& project_;
  DraftGraph& graph_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> pending_;
  Suspects suspects_;
  std::vector<Flips> changes_;  ///< Each revised file has two, as it has two kinds of reach.
  Outcome outcome_;
  std::size_t firstRepair_ = 0;  ///< The repairs of the tangle under revision start here.
  std::size_t addedLinks_ = 0;
};

Outcome Draft::apply(std::span<const NodeLine> lines) {
  graph_.checkpoint();
  earlierForwards_ = forwards_.size();
  return Change(*this).run(lines);
}

void Draft::undo() {
  graph_.undo();
  forwards_.resize(earlierForwards_);
}

bool Draft::isMet(NodeId file, const Need& need) const {
  if (need.user != file && !graph_.reachOf(file).has(need.user)) return true;
  const auto remains = [reach = graph_.reachOf(file)](NodeId leaker) { return reach.has(leaker); };
  if (!need.leakers.empty() && std::ranges::all_of(need.leakers, remains)) return true;
  if (need.unforced) {
    return graph_.hasLink(file, [&](const NodeLink& link) {
      return !link.forced && link.line < need.beforeLine && (!link.conditional || !need.unconditional) &&
             graph_.reachOf(link.target, need.unconditional).hasAny(need.providers);
    });
  }
  if (need.direct) {
    return graph_.hasLink(file, [&](const NodeLink& link) {
      return (!link.conditional || !need.unconditional) &&
             std::ranges::count(need.providers, link.target) > 0;
    });
  }
  return graph_.reachOf(file, need.unconditional).hasAny(need.providers) &&
         (need.beforeLine == anyLine || sees(file, need.beforeLine, need.providers));
}

bool Draft::isDeclaredFor(NodeId file, const Need& need) const {
  return need.forwardOf != nullptr && std::ranges::any_of(forwards_, [&](const Forward& added) {
           return added.declares == need.forwardOf &&
                  (need.direct ? added.file == file : graph_.reachOf(file, true).has(added.file));
         });
}

// A repair may not close a cycle, put back a line that was just removed, or repeat a line that the file has.
bool Draft::canInclude(Repair repair) const {
  const NodeId header = needs_[repair.holder][repair.need].header;
  if (header == noFile || !project_.isIncludable(header) || project_[header].reach.has(repair.holder))
    return false;
  return std::ranges::none_of(project_[siteOf(project_, needs_, repair)].links, [&](const NodeLink& link) {
    return link.target == header && !link.conditional;
  });
}

}  // namespace includelens::advice
