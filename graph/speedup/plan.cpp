#include "graph/speedup/plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace includelens {

std::vector<Batch> TargetPlan::batches() const {
  std::vector<Batch> all;
  std::set<UnitIndex> grouped;
  for (const std::vector<UnitIndex>& group : groups) {
    all.push_back({group});
    grouped.insert(group.begin(), group.end());
  }
  for (const UnitIndex unit : target.units) {
    if (!grouped.contains(unit)) all.push_back({{unit}});
  }
  for (Batch& batch : all) {
    if (std::ranges::count(withoutHeaders, batch.units[0], &LeftOut::unit) > 0) continue;
    for (const PrecompiledHeader& header : headers) batch.headers.push_back(header.spelling);
  }
  return all;
}

std::string sourceTextOf(const Scan& scan, const Batch& batch, const PathRewriter& pathFor) {
  std::string text;
  for (const std::string& header : batch.headers) text += fmt::format("#include {}\n", header);
  for (const UnitIndex unit : batch.units) {
    const std::string& path = scan.database().entries[unit].file;
    text += fmt::format("#include \"{}\"\n", pathFor ? pathFor(path) : path);
  }
  return text;
}

}  // namespace includelens
