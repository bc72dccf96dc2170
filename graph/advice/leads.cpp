#include "graph/advice/leads.hpp"

#include <algorithm>

#include "graph/cost/build_costs.hpp"
#include "graph/names/include_uses.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {

std::vector<Lead> findLeads(const Snapshot& snapshot, const TaskControl& control) {
  constexpr std::size_t maxLinesRead = 30;
  constexpr std::size_t maxLeads = 5;
  constexpr std::int64_t partsOfBuildWorthALead = 200;
  const Scan& scan = snapshot.requireScan();
  const BuildCosts& costs = snapshot.costs(control);
  std::vector<LineSaving> lines = costs.mostExpensiveLines();
  std::erase_if(lines, [&](const LineSaving& line) {
    return scan.isSource(line.at.file) || !snapshot.ownership().isProjectFile(scan.pathOf(line.at.file)) ||
           line.saves.codeBytes * partsOfBuildWorthALead < costs.total().codeBytes;
  });
  std::vector<Lead> leads;
  for (const LineSaving& line : firstOf(std::move(lines), maxLinesRead)) {
    if (leads.size() == maxLeads) break;
    const IncludeUses uses =
        includeUsesOf(snapshot.names(), line.at.file, scan.nearestReaderOf(line.at.file), control);
    const auto use = std::ranges::find(uses.includes, line.at.line, &IncludeUse::line);
    if (use != uses.includes.end() && !use->neededBy.empty())
      leads.push_back({scan.pathOf(line.at.file), line.at.line, use->path, use->neededBy, line.saves});
  }
  return leads;
}

}  // namespace includelens::advice
