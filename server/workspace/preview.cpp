#include "server/workspace/preview.hpp"

#include <set>

#include "graph/analysis/reach/lookup.hpp"
#include "server/workspace/overlay.hpp"

namespace includelens {

UnitIndex shownUnitOf(const Scan& scan, FileId file, const ChosenUnits& chosenUnits) {
  const auto chosen = chosenUnits.find(scan.pathOf(file));
  return contextOf(scan, file, chosen == chosenUnits.end() ? std::string_view() : chosen->second);
}

std::shared_ptr<const Scan> makePreview(const PreviewRequest& request, const TaskControl& control) {
  if (!request.latest) return request.atStartUp(request.files, request.buffers, control)->scan();
  const std::shared_ptr<const Scan>& scan = request.latest->scan();
  if (!scan) return nullptr;

  std::set<UnitIndex> units;
  for (const std::string& path : request.files) {
    if (const auto file = scan->find(path)) units.insert(shownUnitOf(*scan, *file, request.chosenUnits));
  }
  if (units.empty()) return nullptr;
  return scan->preview(std::vector(units.begin(), units.end()),
                       changesBetween(scan->replacedTexts(), request.buffers), control);
}

}  // namespace includelens
