#include "server/session/edit_requests.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/scan/limits.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"
#include "protocol/json_text.hpp"
#include "server/features/file_edits.hpp"
#include "server/methods/params.hpp"
#include "server/present/wording.hpp"
#include "server/session/documents.hpp"
#include "server/session/editor_reader.hpp"

namespace includelens {
namespace {

std::vector<LineEdit> lineEditsIn(const Params& params, const std::string& root) {
  std::vector<LineEdit> edits;
  for (const Params& edit : params.objects("edits")) {
    const std::uint32_t line = edit.line("line");
    const std::size_t remove = edit.optionalCount("remove").value_or(0);
    edits.push_back({joinPath(root, edit.text("file")), line,
                     static_cast<std::uint32_t>(std::min<std::size_t>(remove, UINT32_MAX - line)),
                     edit.text("insert")});
  }
  return edits;
}

ReplacedTexts textsEditedBy(const std::vector<LineEdit>& edits, const Snapshot& snapshot) {
  ReplacedTexts texts;
  for (const LineEdit& edit : edits) {
    const bool fillsNewFile = edit.line == 1 && edit.remove == 0 && !edit.insert.empty() &&
                              !snapshot.fileSystem().exists(edit.file);
    if (fillsNewFile || texts.contains(edit.file)) continue;
    try {
      texts[edit.file] = std::make_shared<const std::string>(
          snapshot.fileSystem().readText(edit.file, scan::limits::sourceBytes));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", displayPath(snapshot.root(), edit.file), error.what()));
    }
  }
  return texts;
}

}  // namespace

void EditRequests::workspaceEdit(const protocol::RequestId& id, const nlohmann::json& params) {
  const auto work = [params, editor = link_.editor, reader = EditorReader(link_)](
                        const View& view, const TaskControl& control) {
    const std::vector<LineEdit> edits = lineEditsIn(Params(params), editor.root);
    const ReplacedTexts texts = textsEditedBy(edits, *view.snapshot);
    const std::vector<RewrittenFile> files = rewrittenFilesOf(edits, texts);
    const std::vector<Harm> harms =
        findHarm(editor, files, [&](const auto& wanted) { return reader.read(wanted, control); });
    if (!harms.empty()) {
      throw protocol::RpcError(protocol::ErrorCode::requestFailed,
                               printable(refusalText(harms.front(), "advise --diff")));
    }
    protocol::WorkspaceEdit edit = workspaceEditOf(editor, files);
    for (const RewrittenFile& file : files) {
      if (!texts.contains(file.path)) edit.created.push_back(editor.uriOf(file.path));
    }
    return SlowRequests::Answer{protocol::toText(edit)};
  };
  requests_.submit(id, true, work);
}

void EditRequests::willRenameFiles(const protocol::RequestId& id, const nlohmann::json& params) {
  std::vector<FileMove> moves;
  for (const nlohmann::json& file : params.at("files")) {
    const auto from = pathInUri(file.at("oldUri"));
    const auto to = pathInUri(file.at("newUri"));
    if (from && to) moves.push_back({*from, *to});
  }
  const auto work = [this, moves, editor = link_.editor, reader = EditorReader(link_)](
                        const View& view, const TaskControl& control) {
    const RenameEdits found = editsForRenames(
        editor, *view.snapshot, moves, [&](const auto& wanted) { return reader.read(wanted, control); },
        control);
    return SlowRequests::Answer{found.edit.changes.empty() ? "null" : protocol::toText(found.edit),
                                [this, found] { reportWhatIsLeft(found); }};
  };
  requests_.submit(
      id, true, work,
      std::make_shared<Progress>(link_, "Updating includes for the move", Progress::Start::onceSlow));
}

void EditRequests::reportWhatIsLeft(const RenameEdits& found) {
  const auto warn = [&](const std::string& text) {
    link_.showMessage(protocol::MessageType::warning, printable(text));
  };
  if (!found.warning.empty()) warn(found.warning);
  if (found.patch.empty()) return;
  if (!patches_) patches_.emplace();
  const std::vector<std::string> command = {
      "git", "apply", patches_->write(fmt::format("move-{}.patch", ++patchCount_), found.patch)};
  warn(fmt::format(
      "The includes of {} were not rewritten, as {}. After the move, and while the editor is open, "
      "run `{}` in {}.",
      counted(std::ssize(found.patched), "file"), found.patched.front().reason,
      joinWords(command, platform::hasDrives ? Quoting::windows : Quoting::shell), link_.editor.root));
}

}  // namespace includelens
