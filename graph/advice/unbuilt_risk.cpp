#include "graph/advice/unbuilt_risk.hpp"

#include "graph/analysis/reach/unbuilt_walk.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {

std::vector<std::string> unbuiltIncludersOf(const Snapshot& snapshot, const MergedGraph& graph, NodeId file,
                                            const TaskControl& control) {
  const Scan& scan = graph.scan();
  UnbuiltWalk walk(snapshot.unbuiltGraph(control), graph.pathOf(file), Direction::includers);
  for (const NodeId includer : scan.files()) {
    if (graph[includer].reach.has(file)) walk.seed(graph.pathOf(includer));
  }
  walk.followAll();
  std::vector<std::string> paths;
  for (const UnbuiltWalk::Visit& visit : walk.visits()) {
    if (!scan.find(visit.path)) paths.emplace_back(visit.path);
  }
  return paths;
}

void dropCompiledFiles(std::vector<std::string>& atRisk, const std::optional<Verification>& verification) {
  if (verification)
    std::erase_if(atRisk,
                  [&](const std::string& path) { return holds(verification->compiledUnbuilt, path); });
}

}  // namespace includelens::advice
