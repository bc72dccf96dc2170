#include "server/features/rename_files.hpp"

#include <fmt/core.h>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens {
namespace {

std::string warningText(const std::vector<std::string>& warnings) {
  constexpr std::size_t maxShown = 3;
  if (warnings.empty()) return {};
  std::string text = "This move needs edits by hand.";
  for (std::size_t at = 0; at < std::min(warnings.size(), maxShown); ++at) text += ' ' + warnings[at];
  if (warnings.size() > maxShown) text += fmt::format(" Other such places: {}.", warnings.size() - maxShown);
  return text;
}

}  // namespace

std::string realEntryPath(const std::string& path) {
  const std::string normal = normalPath(path);
  return joinPath(platform::realPath(std::string(folderOf(normal))), baseNameOf(normal));
}

RenameEdits editsForRenames(const Editor& editor, const Snapshot& snapshot, std::vector<FileMove> moves,
                            const TaskControl& control) {
  for (FileMove& move : moves) move = {realEntryPath(move.from), realEntryPath(move.to)};
  const MovePlan plan = planMove(snapshot, moves, control);
  protocol::WorkspaceEdit edit = editor.emptyEdit();
  for (const RewrittenFile& file : plan.files) {
    const protocol::LineIndex index = editor.lineIndexOf(file.text);
    auto& edits = edit.changes[editor.uriOf(file.path)];
    for (const IncludeRewrite& rewrite : file.rewrites) {
      edits.push_back({{index.positionOf(rewrite.begin), index.positionOf(rewrite.end)}, rewrite.text});
    }
  }
  return {std::move(edit), warningText(plan.warnings)};
}

}  // namespace includelens
