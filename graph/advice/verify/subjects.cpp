#include "graph/advice/verify/subjects.hpp"

#include <algorithm>
#include <numeric>

namespace includelens::advice {
namespace {

/// The cheapest first, and before all others those that read a shared header which no cheaper one does.
std::vector<UnitIndex> compilingOrder(const Project& project) {
  const Scan& scan = project.scan();
  std::vector<UnitIndex> order(scan.unitCount());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](UnitIndex unit) { return project[scan.sourceOf(unit)].reachBytes; });
  FileSet shown(project.capacity());
  std::vector<bool> showsMore(order.size());
  for (const UnitIndex unit : order) {
    const FileSet& reach = project[scan.sourceOf(unit)].reach;
    reach.forEachNotIn(shown, [&](FileId file) {
      if (project[file].own && scan.readersOf(file).size() > 1) showsMore[unit] = true;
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
  for (const CompileEntry& entry : scan.database().entries)
    isCplusplus.push_back(scan.setups().setupFor(entry).toolchain->dialect().cplusplus);

  std::vector<Subject> subjects;
  for (const FileId file : scan.files()) {
    if (!project[file].editable || project[file].units > 0) continue;
    const Subject::Kind kind = project[file].isSource ? Subject::Kind::unitySource : Subject::Kind::header;
    const UnitIndex nearest = scan.nearestReaderOf(file);
    subjects.push_back({kind, nearest, file});
    // A header that serves both C and C++ has to stand alone in both.
    const std::span<const UnitIndex> readers = scan.readersOf(file);
    const auto other = std::ranges::find_if(
        readers, [&](UnitIndex unit) { return isCplusplus[unit] != isCplusplus[nearest]; });
    if (other != readers.end()) subjects.push_back({kind, *other, file});
  }
  std::ranges::stable_sort(subjects, {}, [&](const Subject& subject) { return project[subject.file].rank; });
  for (const UnitIndex unit : compilingOrder(project))
    subjects.push_back({Subject::Kind::unit, unit, scan.sourceOf(unit)});
  return subjects;
}

}  // namespace includelens::advice
