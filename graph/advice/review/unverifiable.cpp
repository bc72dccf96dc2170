#include "graph/advice/review/unverifiable.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/proof/missing_files.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {

Unverifiable::Unverifiable(Review& review)
    : review_(review), project_(review.project()), missing_(findMissingFiles(project_)) {}

bool Unverifiable::setAside(std::span<const Check> checks) {
  const auto reasonFor = [&](const PlannedItem& item) -> std::string {
    const std::set<NodeId> edited = review_.filesEditedBy(item);
    for (const Check& check : checks) {
      if (check.isCheckable() || check.variant != nullptr) continue;
      if (std::string obstacle = obstacleIn(check, edited); !obstacle.empty()) return obstacle;
    }
    if (std::ranges::none_of(edited, [&](NodeId file) { return mayBeReachedThroughMissingFile(file); }))
      return {};
    lacksFiles_ = true;
    return "build first; these files are generated or missing: " + namesText(filesInTheWay());
  };
  return review_.setAsideWhere(reasonFor, std::nullopt);
}

std::vector<std::string> Unverifiable::filesInTheWay() const {
  if (!lacksFiles_) return {};
  std::set<std::string> names;
  for (const auto& [unit, name] : missing_) names.insert(name);
  return {names.begin(), names.end()};
}

/// Says why this uncheckable file prevents verifying edits to these files. It is empty if it does not.
std::string Unverifiable::obstacleIn(const Check& check, const std::set<NodeId>& edited) const {
  const auto reads = [&](NodeId file) {
    if (check.isLoadedUnit())
      return holds(project_.scan().modules().dependentsOf(project_.scanned(file)), check.unit);
    return check.emitsCode() ? project_[check.file].reach.has(file) : file == check.file;
  };
  // A file that never compiled alone is not expected to.
  if ((!check.isLoadedUnit() && check.skipped.empty()) || std::ranges::none_of(edited, reads)) return {};
  const std::string name = check.nameIn(project_);
  if (!check.skipped.empty()) return fmt::format("{} was not compiled: {}", name, check.skipped);
  return fmt::format("{} fails without the edits too: {}", name, check.failedBefore);
}

bool Unverifiable::mayBeReachedThroughMissingFile(NodeId file) const {
  if (project_[file].units == 0 && !project_[file].unbuilt) return !missing_.empty();
  return std::ranges::any_of(project_.readersOf(file),
                             [&](UnitIndex unit) { return missing_.contains(unit); });
}

}  // namespace includelens::advice
