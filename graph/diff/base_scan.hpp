// Today's compile commands applied to the files of an earlier revision, as an overlay.
#pragma once

#include <memory>
#include <string>

#include "graph/diff/git_revision.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// Files that the repository does not cover stay as they are: those ignored, generated, or in submodules.
std::shared_ptr<const Scan> scanAtRevision(const std::shared_ptr<const Scan>& current,
                                           const GitRevision& revision, const std::string& root,
                                           const TaskControl& control);

}  // namespace includelens
