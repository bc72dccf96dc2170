#include "graph/advice/review/subjects.hpp"

#include <algorithm>
#include <set>

namespace includelens::advice {
namespace {

/// Small units come first, and first of all those that read a shared header which no smaller unit reads.
std::vector<UnitIndex> compilingOrder(const MergedGraph& graph) {
  const Scan& scan = graph.scan();
  std::vector<UnitIndex> order = scan.units();
  std::ranges::stable_sort(order, {}, [&](UnitIndex unit) { return graph[scan.sourceOf(unit)].reachBytes; });
  NodeSet shown;
  std::vector<bool> showsMore(order.size());
  for (const UnitIndex unit : order) {
    const NodeSet& reach = graph[scan.sourceOf(unit)].reach;
    reach.forEachNotIn(shown, [&](NodeId file) {
      if (graph[file].own && graph.readersOf(file).size() > 1) showsMore[unit] = true;
    });
    shown.addAll(reach);
  }
  std::ranges::stable_partition(order, [&](UnitIndex unit) { return showsMore[unit]; });
  return order;
}

}  // namespace

std::vector<Subject> subjectsOf(const Project& project) {
  const Scan& scan = project.scan();
  std::vector<bool> isCplusplus;
  std::vector<bool> forcesIncludes;
  for (const CompileEntry& entry : scan.database().entries) {
    const PreprocessorSetup setup = scan.setups().setupFor(entry);
    isCplusplus.push_back(setup.toolchain->dialect().cplusplus);
    forcesIncludes.push_back(
        std::ranges::count(setup.forcedIncludes, ForcedInclude::Kind::include, &ForcedInclude::kind) > 0);
  }

  std::vector<Subject> subjects;
  for (const FileId file : scan.files()) {
    if (!project.mayEdit(file) || project[file].units > 0) continue;
    const Subject::Kind kind = project[file].isSource ? Subject::Kind::unitySource : Subject::Kind::header;
    const UnitIndex nearest = scan.nearestReaderOf(file);
    subjects.push_back({kind, nearest, file});
    if (forcesIncludes[nearest]) subjects.push_back({kind, nearest, file, true});
    // A header has to stand alone in each configuration, and in both C and C++ if it serves both.
    const auto settingOf = [&](UnitIndex unit) {
      return std::pair<std::string_view, bool>(scan.database().entries[unit].configuration,
                                               isCplusplus[unit]);
    };
    std::set covered{settingOf(nearest)};
    for (const UnitIndex reader : scan.readersOf(file)) {
      if (covered.insert(settingOf(reader)).second) subjects.push_back({kind, reader, file});
    }
  }
  std::ranges::stable_sort(subjects, {}, [&](const Subject& subject) { return project[subject.file].rank; });
  for (const UnitIndex unit : compilingOrder(project))
    subjects.push_back({Subject::Kind::unit, unit, scan.sourceOf(unit)});
  return subjects;
}

}  // namespace includelens::advice
