#include "server/features/rename_files.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "graph/moves/moved_tree.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "server/features/file_edits.hpp"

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

/// Returns one edit of all the lines from the first rewrite to the last.
LineEdit asLineEdit(const RewrittenFile& file) {
  const protocol::LineIndex index(file.text, protocol::PositionEncoding::utf8);
  const std::uint32_t first = index.positionOf(file.rewrites.front().begin).line;
  const std::uint32_t end = index.positionOf(file.rewrites.back().end).line + 1;
  std::string text = file.text.substr(0, index.offsetOf({end, 0}));
  for (const IncludeRewrite& rewrite : std::views::reverse(file.rewrites))
    text.replace(rewrite.begin, rewrite.end - rewrite.begin, rewrite.text);
  return {file.path, first + 1, end - first, text.substr(index.offsetOf({first, 0}))};
}

/// Returns nothing for a file in UTF-16, which no patch can edit.
std::string patchOnDisk(const RewrittenFile& file, std::string_view name) {
  std::string bytes;
  realFileSystem().readFileInto(file.path, UINT32_MAX, bytes);
  return bytes.ends_with(file.text) ? patchOf(name, bytes, std::vector{asLineEdit(file)}) : "";
}

/// Moves the rewrites of the files that the editor would damage from `plan` to the result's patch.
RenameEdits patchInstead(const std::vector<Harm>& harms, MovePlan& plan, const Snapshot& snapshot,
                         const std::vector<FileMove>& moves, const TaskControl& control) {
  if (harms.empty()) return {};
  // A patch has to fit the disk, and the buffer of such a file does not.
  InputChanges toDisk;
  for (const Harm& harm : harms) {
    if (snapshot.replacedTexts().contains(harm.path)) toDisk.restored.push_back(harm.path);
  }
  const std::vector<RewrittenFile> saved =
      toDisk.restored.empty() ? plan.files
                              : planMove(*snapshot.updated(toDisk, control), moves, control).files;
  const MovedTree tree(snapshot, moves, {});
  RenameEdits found;
  for (const Harm& harm : harms) {
    std::erase_if(plan.files, [&](const RewrittenFile& file) { return file.path == harm.path; });
    const auto file = std::ranges::find(saved, harm.path, &RewrittenFile::path);
    const std::string patch =
        file == saved.end() ? "" : patchOnDisk(*file, displayPath(snapshot.root(), tree.after(harm.path)));
    if (patch.empty()) {
      plan.warnings.push_back(fmt::format("Some includes were not rewritten, as {}.", harm.reason));
    } else {
      found.patched.push_back(harm);
      found.patch += patch;
    }
  }
  return found;
}

}  // namespace

std::string realEntryPath(const std::string& path) {
  const std::string normal = normalPath(path);
  return joinPath(platform::realPath(std::string(folderOf(normal))), baseNameOf(normal));
}

RenameEdits editsForRenames(const Editor& editor, const Snapshot& snapshot, std::vector<FileMove> moves,
                            const ReadInEditor& read, const TaskControl& control) {
  for (FileMove& move : moves) move = {realEntryPath(move.from), realEntryPath(move.to)};
  MovePlan plan = planMove(snapshot, moves, control);
  RenameEdits found = patchInstead(findHarm(editor, plan.files, read), plan, snapshot, moves, control);
  found.edit = workspaceEditOf(editor, plan.files);
  found.warning = warningText(plan.warnings);
  return found;
}

}  // namespace includelens
