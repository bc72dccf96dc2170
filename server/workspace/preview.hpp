// The first stage of an update: only the units in which a client's visible files are shown.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"
#include "server/workspace/view.hpp"

namespace includelens {

struct PreviewRequest {
  std::vector<std::string> files;
  ReplacedTexts buffers;
  ChosenUnits chosenUnits;
  std::shared_ptr<const Snapshot> latest;  ///< It is null at start-up, when `atStartUp` is used instead.
  Snapshot::Previewer atStartUp;
};

/// Returns null if no unit is known to read any of the files.
std::shared_ptr<const Scan> makePreview(const PreviewRequest& request, const TaskControl& control);

/// Returns the unit whose figures a client sees for a scanned file.
UnitIndex shownUnitOf(const Scan& scan, FileId file, const ChosenUnits& chosenUnits);

}  // namespace includelens
