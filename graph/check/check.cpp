#include "graph/check/check.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "graph/check/finding_writer.hpp"
#include "graph/check/name_findings.hpp"
#include "graph/check/unity_clashes.hpp"
#include "graph/project/project_options.hpp"
#include "graph/project/ungenerated_files.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

struct Survey {
  std::vector<Suspect> suspects;  ///< They are sorted by unit.
  std::map<ScannedEdge, UnitIndex> cyclicIncludes;
};

/// Keeps one suspect for each key. The choice does not depend on the order of the threads.
Survey surveyOf(const Scan& scan, const std::vector<UnitIndex>& units, const FileRoles& roles,
                const CheckSettings& settings, const TaskControl& control) {
  Survey survey;
  std::mutex mutex;
  std::map<Suspect::Key, Suspect> kept;
  parallelFor(control, "Checking", units.size(), [&](std::size_t index, unsigned) {
    const UnitIndex unit = units[index];
    const UnitGraph graph = scan.graphOf(unit);
    const std::vector<Suspect> found = suspectsIn(graph, unit, roles, settings);
    const std::vector<ScannedEdge> cyclic =
        settings.isOn(CheckKind::cycle) ? cyclicIncludesIn(graph, roles) : std::vector<ScannedEdge>();
    const std::scoped_lock lock(mutex);
    for (const Suspect& suspect : found) {
      Suspect& best = kept.emplace(suspect.key, suspect).first->second;
      if (std::pair(-suspect.weight, suspect.unit) < std::pair(-best.weight, best.unit)) best = suspect;
    }
    for (const ScannedEdge& include : cyclic) {
      UnitIndex& first = survey.cyclicIncludes.try_emplace(include, unit).first->second;
      first = std::min(first, unit);
    }
  });
  for (const auto& [key, suspect] : kept) {
    if (settings.isOn(key.kind)) survey.suspects.push_back(suspect);
  }
  std::ranges::stable_sort(survey.suspects, {}, &Suspect::unit);
  return survey;
}

void sortFindings(const Scan& scan, std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [&](const Finding& finding) {
    return std::tie(scan.pathOf(finding.at.file), finding.at.line, finding.kind, finding.message,
                    finding.unit);
  });
  const auto repeats = std::ranges::unique(
      findings, {}, [](const Finding& finding) { return std::tie(finding.at, finding.message); });
  findings.erase(repeats.begin(), repeats.end());
}

/// `files` must have every file that `units` read. With a `focus`, only that file's findings are returned.
std::vector<Finding> checkUnits(const Snapshot& snapshot, const std::vector<UnitIndex>& units,
                                std::span<const FileId> files, std::optional<FileId> focus,
                                const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  const CheckSettings& settings = snapshot.checkSettings();
  const FileRoles roles(scan, files, snapshot.ownership(), settings);
  const FindingWriter writer(scan, snapshot.root(), settings, roles, focus);
  std::vector<Finding> findings;
  const Survey survey = surveyOf(scan, units, roles, settings, control);
  for (Tangle& tangle : tanglesOf(scan, survey.cyclicIncludes, roles, focus, control))
    findings.push_back(writer.write(std::move(tangle)));
  UnitGraph graph;
  std::optional<UnitIndex> unitOfGraph;
  for (const Suspect& suspect : survey.suspects) {
    control.throwIfCancelled();
    if (focus && suspect.key.at.file != focus) continue;
    if (std::exchange(unitOfGraph, suspect.unit) != suspect.unit) graph = scan.graphOf(suspect.unit);
    std::optional<Finding> finding = writer.write(suspect, graph);
    if (!finding || (focus && finding->at.file != focus)) continue;
    finding->subject = std::to_string(suspect.key.setting);
    findings.push_back(std::move(*finding));
  }
  if (!focus && settings.isOn(CheckKind::unresolved)) {
    const UngeneratedFiles ungenerated(snapshot, control);
    for (const UnresolvedInclude& include : scan.unresolvedIncludes()) {
      if (roles.isChecked(include.at.file) &&
          !ungenerated.isMissingAt(scan.pathOf(include.at.file), include.at.line))
        findings.push_back(writer.write(include));
    }
    for (const Import* import : scan.modules().unresolved()) {
      if (roles.isChecked(import->at.file))
        findings.push_back({.kind = CheckKind::unresolved,
                            .at = import->at,
                            .message = unresolvedImportMessage(*import),
                            .unit = import->unit,
                            .subject = import->module});
    }
  }
  for (const FileId file : files) {
    if (!settings.isOn(CheckKind::includeCase) || !roles.isChecked(file) || (focus && file != focus))
      continue;
    for (const MiscasedInclude& include : scan.miscasedIncludesOf(file)) {
      // Windows's own headers are stored in one case and included in another.
      if (snapshot.ownership().ownerOf(scan.pathOf(include.target)) != Owner::external)
        findings.push_back(writer.write(file, include));
    }
  }
  if (settings.isOn(CheckKind::cycle)) {
    for (const std::vector<const Import*>& cycle : scan.modules().cycles()) {
      Finding finding = writer.importCycle(cycle);
      if ((!focus || finding.at.file == focus) && roles.isChecked(finding.at.file))
        findings.push_back(std::move(finding));
    }
  }
  if (settings.isOn(CheckKind::unityClash)) {
    for (Finding& finding : findUnityClashes(snapshot, focus, control)) {
      if (roles.isChecked(finding.at.file)) findings.push_back(std::move(finding));
    }
  }
  if (!focus) append(findings, findByNames(snapshot, roles, control));
  if (focus && roles.isChecked(*focus)) append(findings, findByNamesInFile(snapshot, *focus, control));
  sortFindings(scan, findings);
  return findings;
}

}  // namespace

std::vector<Finding> checkProject(const Snapshot& snapshot, const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  return checkUnits(snapshot, scan.units(), scan.files(), std::nullopt, control);
}

std::vector<Finding> withOneForEachInclude(std::vector<Finding> findings) {
  std::vector<Finding> kept;
  std::map<std::pair<FileLine, std::string>, std::size_t> places;
  for (Finding& finding : findings) {
    const std::size_t place =
        finding.kind == CheckKind::forbidden
            ? places.try_emplace({finding.at, finding.subject}, kept.size()).first->second
            : kept.size();
    if (place == kept.size()) {
      kept.push_back(std::move(finding));
    } else if (finding.chain.size() < kept[place].chain.size()) {
      kept[place] = std::move(finding);
    }
  }
  return kept;
}

std::vector<Finding> checkFile(const Snapshot& snapshot, FileId file) {
  const Scan& scan = snapshot.requireScan();
  constexpr std::size_t maxUnits = 32;
  const std::span<const UnitIndex> readers = scan.readersOf(file);
  std::vector<UnitIndex> units(std::min(maxUnits, readers.size()));
  std::vector<FileId> files;
  for (std::size_t index = 0; index < units.size(); ++index) {
    units[index] = readers[index * readers.size() / units.size()];
    append(files, scan.filesOf(units[index]));
  }
  return withOneForEachInclude(
      checkUnits(snapshot, units, sortedUnique(std::move(files)), file, {.jobs = 1}));
}

std::vector<Problem> idleSettings(const Snapshot& snapshot) {
  const Scan& scan = snapshot.requireScan();
  const CheckSettings& settings = snapshot.checkSettings();
  std::vector<Problem> problems;
  const auto require = [&](const FilePatterns& patterns, std::uint32_t line, const std::string& key) {
    const auto isMatched = [&](FileId file) {
      return patterns.matches(snapshot.shownPath(scan.pathOf(file)));
    };
    if (std::ranges::none_of(scan.files(), isMatched)) {
      problems.push_back({joinPath(snapshot.root(), projectFileName), line,
                          "'" + key + "' matches no file that a unit reads"});
    }
  };
  for (const IncludeRule& rule : settings.rules) require(rule.from, rule.line, "from");
  for (const SizeBudget& budget : settings.budgets) require(budget.files, budget.line, "files");
  return problems;
}

}  // namespace includelens
