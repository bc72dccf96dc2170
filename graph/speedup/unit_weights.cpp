#include "graph/speedup/unit_weights.hpp"

#include <map>

namespace includelens {

std::vector<WeighedFile> weightsOf(const Scan& scan, std::span<const UnitIndex> units) {
  std::map<FileId, Cost> most;
  for (const UnitIndex unit : units) {
    std::map<FileId, Cost> inUnit;
    for (const UnitGraph graph = scan.graphOf(unit); const UnitGraph::Entry& entry : graph.entries)
      inUnit.try_emplace(entry.file, entry.sizePerFile()).first->second += entry.sizePerEntry();
    for (const auto& [file, cost] : inUnit) {
      if (Cost& known = most[file]; cost.codeBytes >= known.codeBytes) known = cost;
    }
  }
  std::vector<WeighedFile> weights;
  for (const auto& [file, cost] : most) weights.push_back({file, cost});
  return weights;
}

Cost totalOf(std::span<const WeighedFile> weights) {
  Cost total;
  for (const WeighedFile& weight : weights) total += weight.cost;
  return total;
}

}  // namespace includelens
