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
  std::shared_ptr<const Snapshot> latest;  ///< Null at start-up.
  Snapshot::Previewer atStartUp;
};

/// Null if no unit is known to read any of the files.
std::shared_ptr<const Scan> makePreview(const PreviewRequest& request, const TaskControl& control);

/// The unit within which a client's answers for a scanned file lie.
UnitIndex shownUnitOf(const Scan& scan, FileId file, const ChosenUnits& chosenUnits);

}  // namespace includelens
