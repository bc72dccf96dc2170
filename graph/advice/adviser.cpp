#include "graph/advice/adviser.hpp"

#include <algorithm>
#include <utility>

#include "graph/advice/edit/patch.hpp"
#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/plan/precompile.hpp"
#include "graph/advice/verify/verifier.hpp"
#include "graph/analysis/reach/unbuilt_walk.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace advice {
namespace {

/// Tries each include of the file separately, and adds those that have to stay to `kept`.
std::vector<Removal> removalsInFile(const NameIndex& index, const AdviceRequest& request,
                                    std::vector<KeptInclude>& kept) {
  const Project& project = index.project;
  std::vector<Removal> removals;
  Draft draft(project, index.needs);
  std::uint32_t previous = 0;
  for (const Link& link : project[*request.file].links) {
    if (std::exchange(previous, link.line) == link.line || (request.line != 0 && link.line != request.line))
      continue;
    const Removal line{{*request.file, link.line}};
    KeepReason keep = reasonToKeep(project, index.needs, line[0]);
    if (const std::optional<Repair> repair = keep ? std::nullopt : draft.remove(line).impossible) {
      keep.reason = needText(project, index.needs[repair->holder][repair->need]);
    }
    if (keep) {
      kept.push_back(
          {link.line, project.scan().pathOf(link.target), std::move(keep.names), std::move(keep.reason)});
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
    for (const FileLine line : item.lines) append(advice.unbuiltAtRisk, unbuiltIncludersOf(line.file));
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
  const std::vector<std::string>& unbuiltIncludersOf(FileId file) {
    const auto [known, added] = unbuiltIncluders_.try_emplace(file);
    if (!added) return known->second;
    UnbuiltWalk walk(snapshot_.unbuiltGraph(control_), scan_.pathOf(file), Direction::includers);
    for (const FileId includer : scan_.files()) {
      if (review_.project()[includer].reach.has(file)) walk.seed(scan_.pathOf(includer));
    }
    walk.followAll();
    for (const UnbuiltWalk::Visit& visit : walk.visits()) {
      if (!scan_.find(visit.path)) known->second.emplace_back(visit.path);
    }
    return known->second;
  }

  const Snapshot& snapshot_;
  const Scan& scan_;
  Review& review_;
  TaskControl control_;
  std::map<FileId, std::vector<std::string>> unbuiltIncluders_;
};

}  // namespace

NameIndex::NameIndex(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control)
    : project(snapshot, focus, control), needs(findNeeds(project, control)) {}

std::vector<FileId> basisOf(const Project& project, std::optional<FileId> focus) {
  const FileSet relevant = project.filesBearingOn(focus);
  std::vector<FileId> files = project.files();
  std::erase_if(files, [&](FileId file) { return !project[file].own || !relevant.has(file); });
  return files;
}

AdviceReport adviseWith(const NameIndex& index, const Snapshot& snapshot, const AdviceRequest& request,
                        const TaskControl& control) {
  AdviceReport report;
  std::vector<Removal> removals =
      request.file ? removalsInFile(index, request, report.kept)
                   : planRemovals(index.project, index.needs, snapshot.costs(control), control);
  removals.resize(std::min(removals.size(), request.limit));
  Review review(index.project, index.needs, std::move(removals), request.file.has_value(), control);
  BranchCheck branches(review, control);
  branches.enforce();
  if (request.verify) report.verification = verifyPlan(review, branches, control);

  Appraiser appraiser(snapshot, review, control);
  for (const PlannedItem& item : review.items()) {
    if (control.progress) control.progress("Measuring savings", report.advice.size(), review.items().size());
    report.advice.push_back(appraiser.appraise(item));
    if (request.verify) report.advice.back().verified = true;
    append(report.unbuiltAtRisk, report.advice.back().unbuiltAtRisk);
  }
  sortUnique(report.unbuiltAtRisk);
  for (const SetAside& aside : review.setAside()) {
    if (request.verify) {
      Advice advice = appraiser.appraise(aside, index.needs);
      if (request.file || advice.saves.codeBytes > 0) report.advice.push_back(std::move(advice));
    } else if (request.file) {
      const FileId target = index.project.targetAt(aside.lines[0]);
      report.kept.push_back(
          {aside.lines[0].line, index.project.scan().pathOf(target), {}, "without it, " + aside.reason});
    }
  }
  std::ranges::stable_sort(report.advice, std::greater(), [](const Advice& one) {
    return std::pair(one.verified ? (*one.verified ? 2 : 0) : 1, one.saves.codeBytes);
  });
  report.advice.resize(std::min(report.advice.size(), request.limit));
  std::ranges::sort(report.kept, {}, &KeptInclude::line);
  if (!request.file) report.precompile = headersToPrecompile(index.project, control);
  report.edits = review.edits();
  if (request.patch) report.patch = patchOf(index.project, report.edits);
  const Scan& scan = snapshot.requireScan();
  report.saves = savingBetween(scan, review.editedScan(), control);
  for (const Configuration& configuration : scan.database().configurations)
    report.savesByConfiguration.push_back(
        savingBetween(scan, review.editedScan(), control, configuration.name));
  for (const FileId file : basisOf(index.project, request.file)) index.project.requireUnchanged(file);
  return report;
}

}  // namespace advice

AdviceReport advise(const Snapshot& snapshot, const AdviceRequest& request, const TaskControl& control) {
  return advice::adviseWith(advice::NameIndex(snapshot, request.file, control), snapshot, request, control);
}

}  // namespace includelens
