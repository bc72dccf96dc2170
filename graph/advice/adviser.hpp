// Plans advice, checks it, and measures what it saves.
#pragma once

#include "graph/advice/plan/advice.hpp"
#include "graph/advice/plan/needs.hpp"

namespace includelens {

/// Takes seconds, and with `verify` as long as compiling takes. Throws InputError without a database,
/// or if a file that the advice rests on has changed on disk since the scan.
AdviceReport advise(const Snapshot& snapshot, const AdviceRequest& request, const TaskControl& control);

}  // namespace includelens

// For callers that ask more than once, and so keep the index.
namespace includelens::advice {

/// Immutable, so any thread may read it.
struct NameIndex {
  /// With a `focus`, it serves only for advice on that file.
  NameIndex(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control);

  Project project;
  Needs needs;
};

/// The project's files whose texts advice on `focus`, or on the whole build, rests on.
std::vector<FileId> basisOf(const Project& project, std::optional<FileId> focus);

/// `index` is of the snapshot.
AdviceReport adviseWith(const NameIndex& index, const Snapshot& snapshot, const AdviceRequest& request,
                        const TaskControl& control);

}  // namespace includelens::advice
