// `workspace/willRenameFiles`: the edits that keep includes working when files or folders move.
#pragma once

#include <string>
#include <vector>

#include "graph/moves/file_moves.hpp"
#include "server/features/edit_harm.hpp"
#include "server/features/editor.hpp"

namespace includelens {

struct RenameEdits {
  protocol::WorkspaceEdit edit;
  std::string warning;        ///< It says what the edit cannot repair, if anything.
  std::vector<Harm> patched;  ///< The editor would damage these files, so the edit leaves them out.
  std::string patch;          ///< It rewrites their includes on disk, once the files have moved.
};

/// The paths of `moves` are as the client spells them. It reads files, so call it on a worker thread.
RenameEdits editsForRenames(const Editor& editor, const Snapshot& snapshot, std::vector<FileMove> moves,
                            const ReadInEditor& read, const TaskControl& control);

/// Resolves links in all but the last component, since moving or removing a link leaves its target alone.
std::string realEntryPath(const std::string& path);

}  // namespace includelens
