#include "server/features/rename_files.hpp"

#include "graph/paths.hpp"
#include "graph/platform/files.hpp"

namespace includelens {

std::string realEntryPath(const std::string& path) {
  const std::string normal = normalPath(path);
  return joinPath(platform::realPath(std::string(folderOf(normal))), baseNameOf(normal));
}

protocol::WorkspaceEdit editsForRenames(const Editor& editor, const Snapshot& snapshot,
                                        std::vector<FileMove> moves, const TaskControl& control) {
  for (FileMove& move : moves) move = {realEntryPath(move.from), realEntryPath(move.to)};
  protocol::WorkspaceEdit edit;
  for (const RewrittenFile& file : rewriteIncludes(snapshot, moves, control)) {
    const protocol::LineIndex index(file.text);
    auto& edits = edit.changes[editor.uriOf(file.path)];
    for (const IncludeRewrite& rewrite : file.rewrites) {
      edits.push_back({{index.positionOf(rewrite.begin), index.positionOf(rewrite.end)}, rewrite.text});
    }
  }
  return edit;
}

}  // namespace includelens
