// Plans advice, checks it, and measures what it saves.
#pragma once

#include "graph/advice/plan/needs.hpp"
#include "graph/advice/review/advice.hpp"

namespace includelens {

/// This takes seconds, or with `verify` as long as compiling takes. It throws InputError if there is no
/// database, or if a file that the advice depends on has changed on disk since the scan.
AdviceReport advise(const Snapshot& snapshot, const AdviceRequest& request, const TaskControl& control);

}  // namespace includelens

// A caller that asks more than once can keep the index between calls.
namespace includelens::advice {

/// The index is immutable, so any thread may read it.
struct AdviceIndex {
  /// With a `focus`, the index is valid only for advice on that file.
  AdviceIndex(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control,
              const ChangeHistory& history = {});

  Project project;
  Needs needs;
};

/// Returns the project files that advice on `focus`, or on the whole build, depends on.
std::vector<NodeId> basisOf(const MergedGraph& graph, std::optional<FileId> focus);

/// `index` must have been built from `snapshot`.
AdviceReport adviseWith(const AdviceIndex& index, const Snapshot& snapshot, const AdviceRequest& request,
                        const TaskControl& control);

}  // namespace includelens::advice
