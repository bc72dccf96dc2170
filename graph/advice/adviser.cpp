#include "graph/advice/adviser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graph/advice/leads.hpp"
#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/review/downstream.hpp"
#include "graph/advice/review/refusals.hpp"
#include "graph/advice/review/verifier.hpp"
#include "graph/advice/splitter.hpp"
#include "graph/advice/unbuilt_risk.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/git/ignored_files.hpp"
#include "graph/patch/patch.hpp"
#include "graph/speedup/planner.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace advice {
namespace {

/// Tries each include of the file separately, and adds those that have to stay to `kept`.
std::vector<Removal> removalsInFile(const AdviceIndex& index, const AdviceRequest& request,
                                    std::vector<KeptInclude>& kept) {
  const Project& project = index.project;
  std::vector<Removal> removals;
  Draft draft(project, index.needs);
  std::uint32_t previous = 0;
  for (const NodeLink& link : project[*request.file].links) {
    if (std::exchange(previous, link.line) == link.line || (request.line != 0 && link.line != request.line))
      continue;
    const Removal line{{*request.file, link.line}};
    KeepReason keep = reasonToKeep(project, index.needs, line[0], request.editsPublic);
    const std::string& path = project.pathOf(link.target);
    if (keep) {
      kept.push_back({link.line, path, std::move(keep.names), std::string(keep.reason), keep.obstacle});
    } else if (const std::optional<Repair> repair = draft.remove(line).impossible) {
      kept.push_back({link.line, path, {}, needText(project, index.needs[repair->holder][repair->need])});
    } else {
      removals.push_back(line);
    }
  }
  return removals;
}

/// Adds to each piece of advice its measured saving and the unbuilt files that it may break.
class Appraiser {
public:
  Appraiser(const Snapshot& snapshot, Review& review, const TaskControl& control)
      : snapshot_(snapshot),
        scan_(snapshot.requireScan()),
        review_(review),
        control_{control.jobs, control.stop} {}

  Advice appraise(const PlannedItem& item) {
    Advice advice = review_.writer().describe(item);
    const auto edited = scan_.updated({.replaced = textsAfter(review_.project(), advice.edits)}, control_);
    advice.saves = savingBetween(scan_, *edited, control_);
    for (const NodeLine line : item.lines) append(advice.unbuiltAtRisk, unbuiltAtRiskFrom(line.file));
    sortUnique(advice.unbuiltAtRisk);
    return advice;
  }

  /// Rejected advice is shown with its original repairs, as needs found later may be impossible to meet.
  Advice appraise(const SetAside& aside, const Needs& firstNeeds) {
    Outcome outcome = Draft(review_.project(), firstNeeds).remove(aside.lines);
    if (outcome.impossible) outcome.repairs.clear();
    Advice advice = appraise({aside.lines, std::move(outcome.repairs)});
    advice.verified = aside.verified;
    advice.reason = aside.reason;
    return advice;
  }

private:
  const std::vector<std::string>& unbuiltAtRiskFrom(NodeId file) {
    const auto [known, added] = unbuiltIncluders_.try_emplace(file);
    if (added) known->second = unbuiltIncludersOf(snapshot_, review_.project(), file, control_);
    return known->second;
  }

  const Snapshot& snapshot_;
  const Scan& scan_;
  Review& review_;
  TaskControl control_;
  std::map<NodeId, std::vector<std::string>> unbuiltIncluders_;
};

/// Without verifying, what an earlier verification refused is taken out. Returns what is left.
std::vector<Removal> withoutRefused(const Project& project, std::vector<Removal> removals,
                                    std::vector<KeptInclude>* kept) {
  const Refusals refusals(project);
  for (Removal& lines : removals) {
    std::erase_if(lines, [&](NodeLine line) {
      const std::string reason = refusals.reasonAgainst(line);
      if (!reason.empty() && kept != nullptr)
        kept->push_back({line.line,
                         project.pathOf(project.targetAt(line)),
                         {},
                         "verifying refused to remove it: " + reason});
      return !reason.empty();
    });
  }
  std::erase(removals, Removal());
  return removals;
}

std::vector<Removal> removalsFor(const AdviceIndex& index, const Snapshot& snapshot,
                                 const AdviceRequest& request, std::vector<KeptInclude>& kept,
                                 const TaskControl& control) {
  std::vector<Removal> removals =
      request.file
          ? removalsInFile(index, request, kept)
          : planRemovals(index.project, index.needs, snapshot.costs(control), request.editsPublic, control);
  if (!request.verify)
    removals = withoutRefused(index.project, std::move(removals), request.file ? &kept : nullptr);
  // Verification can take a piece's first line away and so rename it, so any of its lines selects it.
  const auto hasId = [&](const Removal& lines, const std::string& id) {
    return std::ranges::any_of(lines, [&](NodeLine line) { return idOf(index.project, line) == id; });
  };
  for (const std::string& id : request.only) {
    if (std::ranges::none_of(removals, [&](const Removal& lines) { return hasId(lines, id); }))
      throw InputError(fmt::format(
          "no piece of advice has the id '{}'; it may be out of date, or come from another request", id));
  }
  std::erase_if(removals, [&](const Removal& lines) {
    return !request.only.empty() &&
           std::ranges::none_of(request.only, [&](const std::string& id) { return hasId(lines, id); });
  });
  return firstOf(std::move(removals), request.limit);
}

/// Returns what advice with `editsPublic` saves beyond `without`, or nothing if it saves no more.
std::optional<Cost> savingAddedByPublic(const AdviceIndex& index, const Snapshot& snapshot,
                                        AdviceRequest request, const Saving& without,
                                        const TaskControl& control) {
  const Project& project = index.project;
  const auto hasLineToSpare = [&](FileId file) {
    return project.isPublic(file) && project.isIndexed(file) && request.file.value_or(file) == file &&
           std::ranges::any_of(project[file].links, [&](const NodeLink& link) {
             return !reasonToKeep(project, index.needs, {file, link.line}, true);
           });
  };
  if (std::ranges::none_of(project.scan().files(), hasLineToSpare)) return {};
  request.editsPublic = true;
  std::vector<KeptInclude> kept;
  Review review(project, index.needs, removalsFor(index, snapshot, request, kept, control),
                request.file.has_value(), control);
  BranchCheck(review, control).enforce();
  const Cost added = savingBetween(project.scan(), review.editedScan(), control) + -without;
  return added.codeBytes > 0 ? std::optional(added) : std::nullopt;
}

StoredForm storedFormOf(const Snapshot& snapshot, const Review& review, const TaskControl& control) {
  if (repositoryTopOf(snapshot.disk(), snapshot.root()).empty()) return {};
  std::vector<std::string> paths;
  for (const NodeId file : review.editedFiles()) paths.push_back(review.project().pathOf(file));
  return readStoredForm(GitRepository(snapshot.root(), snapshot.options().untrustedFolders, control.stop),
                        paths);
}

void noteRefusals(const Review& review) {
  Refusals refusals(review.project());
  for (const SetAside& aside : review.setAside()) {
    for (const NodeLine line : aside.verified == false ? aside.lines : Removal())
      refusals.note(line, aside.reason);
  }
  for (const PlannedItem& item : review.items()) {
    for (const NodeLine line : item.lines) refusals.note(line, "");
  }
}

/// Each piece's patch builds on those of the pieces that are listed before it.
void addSeries(Review& review, const StoredForm& stored, std::vector<Advice>& pieces) {
  std::vector<PlannedItem> applied;
  std::vector<LineEdit> earlier;
  for (Advice& piece : pieces) {
    const auto item = std::ranges::find(review.items(), piece.id, [&](const PlannedItem& one) {
      return idOf(review.project(), one.lines[0]);
    });
    if (item == review.items().end()) continue;
    applied.push_back(*item);
    std::vector<LineEdit> later = review.writer().editsOf(applied);
    piece.patch = patchBetween(review.project(), earlier, later, stored);
    earlier = std::move(later);
  }
}

}  // namespace

AdviceIndex::AdviceIndex(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control,
                         const ChangeHistory& history)
    : project(snapshot, {focus}, control, history), needs(findNeeds(project, control)) {}

std::vector<NodeId> basisOf(const MergedGraph& graph, std::optional<FileId> focus) {
  const NodeSet relevant = graph.filesBearingOn(focus);
  std::vector<NodeId> files = graph.files();
  std::erase_if(files, [&](NodeId file) { return !graph[file].own || !relevant.has(file); });
  return files;
}

AdviceReport adviseWith(const AdviceIndex& index, const Snapshot& snapshot, const AdviceRequest& request,
                        const TaskControl& control) {
  AdviceReport report;
  const Scan& scan = snapshot.requireScan();
  Review review(index.project, index.needs, removalsFor(index, snapshot, request, report.kept, control),
                request.file.has_value(), control);
  BranchCheck branches(review, control);
  branches.enforce();
  if (!request.editsPublic && request.only.empty() && request.line == 0)
    report.publicWouldAdd = savingAddedByPublic(index, snapshot, request,
                                                savingBetween(scan, review.editedScan(), control), control);
  if (request.verify) {
    report.verification = verifyPlan(review, branches, control);
    noteRefusals(review);
  }

  Appraiser appraiser(snapshot, review, control);
  for (const PlannedItem& item : review.items()) {
    if (control.progress) control.progress("Measuring savings", report.advice.size(), review.items().size());
    report.advice.push_back(appraiser.appraise(item));
    if (request.verify) report.advice.back().verified = true;
    dropCompiledFiles(report.advice.back().unbuiltAtRisk, report.verification);
    append(report.unbuiltAtRisk, report.advice.back().unbuiltAtRisk);
  }
  sortUnique(report.unbuiltAtRisk);
  for (const SetAside& aside : review.setAside()) {
    if (request.verify) {
      Advice advice = appraiser.appraise(aside, index.needs);
      if (request.file || advice.saves.codeBytes > 0) report.advice.push_back(std::move(advice));
    } else if (request.file) {
      const NodeId target = index.project.targetAt(aside.lines[0]);
      report.kept.push_back(
          {aside.lines[0].line, index.project.pathOf(target), {}, "without it, " + aside.reason});
    }
  }
  std::ranges::stable_sort(report.advice, std::greater(), [](const Advice& one) {
    return std::tuple(one.verified == true, one.verified != false, one.saves.codeBytes);
  });
  report.advice.resize(std::min(report.advice.size(), request.limit));
  std::ranges::sort(report.kept, {}, &KeptInclude::line);
  if (request.namesHeaders)
    report.precompile = headersOf(planSpeedUp(snapshot, {.replacesPlan = false}, control));
  if (request.namesSplits) report.splits = bestSplits(index, snapshot, request.editsPublic, control);
  if (request.namesLeads) report.leads = findLeads(snapshot, control);
  report.edits = review.edits();
  if (request.patch) report.patch = patchOf(index.project, report.edits);
  if (request.series) addSeries(review, storedFormOf(snapshot, review, control), report.advice);
  if (request.editsPublic) report.downstream = downstreamChangesOf(review);
  report.saves = savingBetween(scan, review.editedScan(), control);
  for (const Configuration& configuration : scan.database().configurations)
    report.savesByConfiguration.push_back(
        savingBetween(scan, review.editedScan(), control, configuration.name));
  for (const NodeId file : basisOf(index.project, request.file)) index.project.requireUnchanged(file);
  return report;
}

}  // namespace advice

AdviceReport advise(const Snapshot& snapshot, const AdviceRequest& request, const TaskControl& control) {
  const ChangeHistory history = request.file ? ChangeHistory() : snapshot.readHistory(control);
  return advice::adviseWith(advice::AdviceIndex(snapshot, request.file, control, history), snapshot, request,
                            control);
}

}  // namespace includelens
