// Edits as an editor takes them.
#pragma once

#include <span>
#include <vector>

#include "graph/moves/file_moves.hpp"
#include "graph/patch/line_edit.hpp"
#include "server/features/editor.hpp"

namespace includelens {

/// `texts` has the text on which each file's edits were planned. A file that it lacks is a new one.
std::vector<RewrittenFile> rewrittenFilesOf(std::span<const LineEdit> edits, const ReplacedTexts& texts);

/// The edit is tied to the versions of the open documents, if the client can check those. The caller must
/// leave out the files that `findHarm` names.
protocol::WorkspaceEdit workspaceEditOf(const Editor& editor, std::span<const RewrittenFile> files);

}  // namespace includelens
