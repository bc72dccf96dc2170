#include "graph/speedup/common_headers.hpp"

#include <algorithm>
#include <map>

#include "graph/model/unit_walk.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/speedup/precompilable.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

/// A header qualifies if a quarter of the units read it and it saves a 200th of the build.
constexpr std::size_t minReadersDivisor = 4;
constexpr std::int64_t minSavingDivisor = 200;
constexpr std::size_t maxCandidates = 40;

std::vector<FileId> stableCommonHeaders(const Project& project) {
  const Scan& scan = project.scan();
  std::vector<FileId> headers = precompilableHeaders(project, {});
  std::erase_if(headers, [&](FileId file) {
    const std::size_t readers = scan.readersOf(file).size();
    return readers < 2 || readers * minReadersDivisor < scan.unitCount();
  });
  std::ranges::stable_sort(headers, std::greater(), [&](FileId file) {
    return project[file].reachBytes * std::ssize(scan.readersOf(file));
  });
  return firstOf(std::move(headers), maxCandidates);
}

/// Returns what each header saves beyond those before it, minus one reading per configuration to build it.
std::vector<Saving> savingsInOrder(const Scan& scan, const std::vector<FileId>& headers,
                                   const TaskControl& control) {
  std::vector added(scan.unitCount(), std::vector<Size>(headers.size()));
  parallelFor(control, {}, scan.unitCount(), [&](std::size_t unit, unsigned) {
    // Nothing may precede a module's first line, so it cannot take a precompiled header.
    if (!scan.modules().providedBy(static_cast<UnitIndex>(unit)).empty()) return;
    const UnitGraph graph = scan.graphOf(static_cast<UnitIndex>(unit));
    std::vector<EntryIndex> starts;
    Size before;
    for (std::size_t at = 0; at < headers.size(); ++at) {
      const std::vector<EntryIndex> entries = entriesOf(graph, headers[at]);
      if (entries.empty()) continue;
      append(starts, entries);
      const Size size = UnitWalk(graph, starts).size();
      added[unit][at] = size - before;
      before = size;
    }
  });
  std::vector<Saving> savings(headers.size());
  for (std::size_t at = 0; at < headers.size(); ++at) {
    std::map<std::string_view, Size> largestByConfiguration;
    for (std::size_t unit = 0; unit < added.size(); ++unit) {
      const Size size = added[unit][at];
      savings[at] += Saving::ofLosing(size);
      Size& largest = largestByConfiguration[scan.database().entries[unit].configuration];
      if (size.codeBytes > largest.codeBytes) largest = size;
    }
    for (const auto& [configuration, largest] : largestByConfiguration) savings[at] += {-largest};
  }
  return savings;
}

std::string spellingInProject(const Project& project, FileId header) {
  const Scan& scan = project.scan();
  return spellingFromAnywhere(project, header, scan.resolverFor(scan.readersOf(header).front()))
      .value_or('"' + scan.pathOf(header) + '"');
}

}  // namespace

std::vector<PrecompiledHeader> headersToPrecompile(const Project& project, const TaskControl& control) {
  const std::vector<FileId> candidates = stableCommonHeaders(project);
  std::vector<Saving> savings = savingsInOrder(project.scan(), candidates, control);
  std::vector<FileId> chosen;
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    if (savings[at].codeBytes * minSavingDivisor > project.codeBytes()) chosen.push_back(candidates[at]);
  }
  savings = savingsInOrder(project.scan(), chosen, control);
  std::vector<PrecompiledHeader> headers;
  for (std::size_t at = 0; at < chosen.size(); ++at) {
    headers.push_back({chosen[at], spellingInProject(project, chosen[at]), savings[at]});
  }
  return headers;
}

}  // namespace includelens::advice
