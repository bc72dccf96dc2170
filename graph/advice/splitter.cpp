#include "graph/advice/splitter.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/review/downstream.hpp"
#include "graph/advice/review/refusals.hpp"
#include "graph/advice/review/verifier.hpp"
#include "graph/advice/split/header_name.hpp"
#include "graph/advice/split/inline_bodies.hpp"
#include "graph/advice/split/split_trial.hpp"
#include "graph/advice/unbuilt_risk.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/patch/build_lists.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t maxHeadersEstimated = 100;
/// This limits `Outcome::work` for the estimates. Only a large project runs out.
constexpr std::size_t maxEstimatingWork = 50'000'000;
constexpr std::size_t maxSplitsNamed = 3;
constexpr std::size_t maxTrials = 6;
/// Each trial indexes the header's dependents anew, which in a large project takes many seconds.
constexpr std::size_t maxTrialsInLargeProject = 2;
/// A new header is worth having only if it clearly beats plain advice on the old one.
constexpr std::int64_t percentOfPlainAdvice = 125;

std::vector<std::string> withoutRepeats(std::vector<std::string> names) {
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

void describeUse(const IndexedGraph& merged, const BlockGraph& graph, SplitReport& report) {
  std::vector<std::vector<std::string>> includes(graph.size());
  for (const NodeLink& link : merged[graph.header()].links) {
    if (merged.layoutOf(graph.header()).includeAt(link.line) == nullptr) continue;
    const BlockSet needing = graph.withRequirers(graph.blocksNeeding(link.target));
    for (std::size_t block = 0; block < graph.size(); ++block) {
      if (needing[block]) includes[block].push_back(writtenAt(merged, {graph.header(), link.line}));
    }
  }
  const std::vector<std::int64_t> units = graph.unitsNeedingEach();
  for (std::size_t block = 0; block < graph.size(); ++block) {
    const BlockFacts& facts = graph[block];
    if (!facts.names.empty() && !facts.onlyForwards)
      report.declarations.push_back({withoutRepeats(facts.names), facts.line, std::move(includes[block]),
                                     std::ssize(facts.users), units[block]});
  }
  std::map<std::string, std::vector<std::string>> usedBy;
  for (const auto& [user, names] : graph.namesByUser()) usedBy[merged.pathOf(user)] = withoutRepeats(names);
  for (const NodeLine at : merged[graph.header()].includedAt) usedBy.try_emplace(merged.pathOf(at.file));
  for (auto& [path, names] : usedBy) report.dependents.push_back({path, std::move(names)});
}

/// Returns the worth of removing the spare includes in and of the header, which takes no split.
std::int64_t worthWithoutSplit(const AdviceIndex& index, NodeId header, bool editsPublic,
                               const TaskControl& control) {
  const Project& project = index.project;
  Removal lines = project[header].includedAt;
  for (const NodeLink& link : project[header].links) lines.push_back({header, link.line});
  const Refusals refusals(project);
  std::erase_if(lines, [&](NodeLine line) {
    return reasonToKeep(project, index.needs, line, editsPublic) || !refusals.reasonAgainst(line).empty();
  });
  lines = withoutLinesThatDoNotPay(project, index.needs, {}, lines, control);
  if (lines.empty()) return 0;
  Review review(project, index.needs, {lines}, false, control);
  BranchCheck(review, control).enforce();
  if (review.items().empty()) return 0;
  return savingBetween(project.scan(), review.editedScan(), control).codeBytes -
         priceOf(project, index.needs, review.items()[0].lines, review.items()[0].repairs);
}

struct BestTrial {
  std::unique_ptr<SplitTrial> trial;
  std::string reason;  ///< It says why there is none.
};

BestTrial bestTrial(const AdviceIndex& index, const Snapshot& snapshot, const BlockGraph& graph,
                    const std::vector<SplitChoice>& choices, const SplitRequest& request,
                    const TaskControl& control) {
  BestTrial best;
  const std::int64_t plain =
      std::max<std::int64_t>(worthWithoutSplit(index, graph.header(), request.editsPublic, control), 0);
  std::int64_t bestWorth = plain * percentOfPlainAdvice / 100;
  for (const SplitChoice& choice : choices) {
    auto trial = std::make_unique<SplitTrial>(snapshot, index.project, index.needs, graph, choice,
                                              request.fileName, request.editsPublic, control);
    if (const std::int64_t worth = trial->worth(); worth > bestWorth) {
      best.trial = std::move(trial);
      bestWorth = worth;
    } else if (best.reason.empty()) {
      best.reason = fmt::format(
          "moving {} {}", namesText(graph.namesIn(choice.moved)),
          worth > 0 ? "would save little more than `advise` does with no new header" : trial->whyWorthless());
    }
  }
  return best;
}

void verifySplit(SplitTrial& trial, SplitReport& report, const TaskControl& control) {
  report.verification = verifyPlan(trial.review(), trial.branches(), control);
  const std::vector<SetAside>& setAside = trial.review().setAside();
  if (trial.worth() > 0) {
    report.verified = true;
    report.saves = trial.saving();
    return;
  }
  report.verified = setAside.empty() ? false : setAside.back().verified;
  report.reason =
      setAside.empty() ? "once the missing includes are added, it saves too little" : setAside.back().reason;
}

void addEdits(SplitTrial& trial, const Snapshot& snapshot, const Project& project,
              const SplitRequest& request, SplitReport& report, const TaskControl& control) {
  report.edits = trial.edits();
  const std::vector<LineEdit> listing = editsToListBeside(project.pathOf(request.header), trial.newPath(),
                                                          snapshot.fileSystem(), project.root());
  report.isListed = !listing.empty();
  append(report.edits, listing);
  std::ranges::sort(report.edits);
  if (request.patch) report.patch = patchOf(project, report.edits);
  report.unbuiltAtRisk = sortedUnique(unbuiltIncludersOf(snapshot, project, request.header, control));
  dropCompiledFiles(report.unbuiltAtRisk, report.verification);
  if (request.editsPublic) report.downstream = downstreamChangesOf(trial.review());
  std::erase_if(report.downstream,
                [&](const DownstreamChange& change) { return change.header == trial.newPath(); });
}

}  // namespace

SplitReport splitWith(const AdviceIndex& index, const Snapshot& snapshot, const SplitRequest& request,
                      const TaskControl& control) {
  const Project& project = index.project;
  const std::string name = project.shownPath(request.header);
  const Obstacle obstacle = obstacleToSplitting(project, request.header, request.editsPublic);
  if (obstacle != Obstacle::none && obstacle != Obstacle::publicHeader) return {.obstacle = obstacle};
  if (!request.fileName.empty()) requireUsableName(project, request.header, request.fileName);
  const BlockGraph graph(project, index.needs, request.header);
  SplitReport report{
      .obstacle = obstacle,
      .inlineBodies = costlyBodiesIn(project, index.needs, request.header, graph.text(), control)};
  describeUse(project, graph, report);
  if (obstacle != Obstacle::none) return report;
  Refusals refusals(project);
  if (const std::string reason = refusals.reasonAgainst({request.header});
      !reason.empty() && !request.verify) {
    report.reason = "verifying refused it: " + reason;
    return report;
  }
  SplitChooser chooser(project, index.needs);
  const std::vector<SplitChoice> choices = chooser.choicesFor(graph, control);
  const auto [trial, reason] = choices.empty() ? BestTrial{nullptr, chooser.whyNone()}
                                               : bestTrial(index, snapshot, graph, choices, request, control);
  if (!trial) {
    report.reason = reason;
    return report;
  }
  BlockSet blocks = trial->choice().moved;
  report.parts.push_back({trial->newPath(), graph.namesIn(blocks)});
  blocks.flip();
  report.parts.push_back({project.pathOf(request.header), graph.namesIn(blocks)});
  report.summary = fmt::format("Move {} from {} to {}", namesText(report.parts[0].names), name,
                               displayPath(project.root(), trial->newPath()));
  report.saves = trial->saving();
  if (request.verify) verifySplit(*trial, report, control);
  if (report.verified) refusals.note({request.header}, report.reason);
  if (!request.verify || report.verified == true)
    addEdits(*trial, snapshot, project, request, report, control);
  for (const NodeId file : basisOf(project, request.header)) project.requireUnchanged(file);
  return report;
}

std::vector<SplitHint> bestSplits(const AdviceIndex& index, const Snapshot& snapshot, bool editsPublic,
                                  const TaskControl& control) {
  const Project& project = index.project;
  std::vector<HeaderSaving> headers = snapshot.costs(control).mostExpensiveHeaders();
  std::erase_if(headers, [&](const HeaderSaving& one) {
    return obstacleToSplitting(project, one.file, editsPublic) != Obstacle::none;
  });
  SplitChooser chooser(project, index.needs);
  std::multimap<std::int64_t, std::pair<NodeId, std::vector<SplitChoice>>, std::greater<>> estimates;
  for (const HeaderSaving& header : firstOf(std::move(headers), maxHeadersEstimated)) {
    if (chooser.work() > maxEstimatingWork) break;
    if (!Refusals(project).reasonAgainst({header.file}).empty()) continue;
    std::vector<SplitChoice> choices =
        chooser.choicesFor(BlockGraph(project, index.needs, header.file), control);
    if (!choices.empty()) estimates.emplace(choices[0].worth, std::pair(header.file, choices));
  }
  const bool isLarge = !affordsWholeIndex(project.scan());
  const std::size_t maxTried = isLarge ? maxTrialsInLargeProject : maxTrials;
  std::vector<SplitHint> hints;
  std::size_t tried = 0;
  for (const auto& [worth, candidate] : estimates) {
    if (hints.size() == maxSplitsNamed || tried == maxTried) break;
    if (control.progress) control.progress("Trying splits", tried, std::min(estimates.size(), maxTried));
    ++tried;
    const auto& [header, choices] = candidate;
    const BlockGraph graph(project, index.needs, header);
    const TaskControl quiet{control.jobs, control.stop};
    try {
      const auto trial = bestTrial(index, snapshot, graph, firstOf(choices, isLarge ? 1 : choices.size()),
                                   {.editsPublic = editsPublic}, quiet)
                             .trial;
      if (trial)
        hints.push_back({project.pathOf(header), graph.namesIn(trial->choice().moved), trial->saving()});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): `split` says why this one is impossible.
    }
  }
  std::ranges::stable_sort(hints, std::greater(), [](const SplitHint& hint) { return hint.saves.codeBytes; });
  return hints;
}

}  // namespace includelens::advice
