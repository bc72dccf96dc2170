#include "graph/analysis/impact/hotspots.hpp"

#include <algorithm>

#include "graph/model/file_kinds.hpp"

namespace includelens {

std::vector<Hotspot> findHotspots(const BuildCosts& costs, const ChangeHistory& history) {
  const Scan& scan = costs.scan();
  std::vector<Hotspot> hotspots;
  for (const auto& [path, commits] : history.commitsByPath) {
    const std::optional<FileId> file = scan.find(path);
    if (!file || hasSourceExtension(path)) continue;
    hotspots.push_back({*file, commits, costs.ofRebuilding(*file) * static_cast<std::int64_t>(commits)});
  }
  std::ranges::stable_sort(hotspots, std::greater(), [](const Hotspot& one) {
    return std::pair(one.total.seconds, one.total.codeBytes);
  });
  return hotspots;
}

}  // namespace includelens
