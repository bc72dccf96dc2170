// `workspace/willRenameFiles`: the edits that keep includes working when files or folders move.
#pragma once

#include <string>
#include <vector>

#include "graph/moves/file_moves.hpp"
#include "server/features/editor.hpp"

namespace includelens {

struct RenameEdits {
  protocol::WorkspaceEdit edit;
  std::string warning;  ///< What the edit cannot mend, if anything.
};

/// The paths of `moves` are as the client spells them. Reads the project's files, so it is for a worker
/// thread.
RenameEdits editsForRenames(const Editor& editor, const Snapshot& snapshot, std::vector<FileMove> moves,
                            const TaskControl& control);

/// With links resolved in all but the last component, since a link that is moved or removed is not its
/// target.
std::string realEntryPath(const std::string& path);

}  // namespace includelens
