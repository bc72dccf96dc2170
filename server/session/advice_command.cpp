#include "server/session/advice_command.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/check/mending.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"
#include "server/features/file_edits.hpp"
#include "server/present/obstacles.hpp"
#include "server/present/wording.hpp"
#include "server/session/editor_reader.hpp"
#include "server/session/progress.hpp"

namespace includelens {

using protocol::MessageType;

namespace {

struct Proposal : LineAdvice {
  std::vector<std::string> unsaved;  ///< The paths whose texts came from buffers.
  std::string outcome;               ///< If there is one, it is said once the editor has applied the edit.
  std::string refusal;               ///< If it is not empty, it says why there is nothing to apply.
  std::vector<RewrittenFile> files;
};

bool isVerified(CommandKind kind) {
  return kind == CommandKind::adviseVerified || kind == CommandKind::splitVerified;
}

Proposal propose(LineAdviser& adviser, const Snapshot& snapshot, const std::string& file, std::uint32_t line,
                 CommandKind kind, const TaskControl& control) {
  const bool splits = kind == CommandKind::split || kind == CommandKind::splitVerified;
  const bool verify = isVerified(kind);
  Proposal proposal;
  try {
    proposal = {kind == CommandKind::addInclude ? mendMissingAt(snapshot, file, line, control)
                : splits                        ? adviser.splitFor(snapshot, file, verify, control)
                                                : adviser.adviceFor(snapshot, file, line, verify, control)};
  } catch (const InputError& error) {
    proposal.refusal = error.what();
    return proposal;
  }
  if (proposal.obstacle != Obstacle::none) {
    proposal.refusal =
        fmt::format("{}: {}.", splits ? "This header was not split" : "This include has to stay",
                    obstacleText(proposal.obstacle, Reader::editor));
    return proposal;
  }
  if (verify && proposal.advice.verified != true)
    proposal.refusal = "Nothing was changed, as the edit could not be verified: " + proposal.advice.reason;
  for (const auto& [path, text] : snapshot.replacedTexts()) proposal.unsaved.push_back(path);
  proposal.files = rewrittenFilesOf(proposal.advice.edits, proposal.basis);
  return proposal;
}

/// Refuses the proposal if the editor would damage a file, and otherwise suits it to the editor's texts.
void fitToEditor(Proposal& proposal, const Editor& editor, const EditorReader& reader,
                 const TaskControl& control) {
  EditorTexts texts;
  const std::vector<Harm> harms = findHarm(
      editor, proposal.files, [&](const auto& wanted) { return texts = reader.read(wanted, control); });
  if (!harms.empty()) {
    proposal.refusal =
        refusalText(harms.front(), proposal.newFile.empty() ? "advise --diff" : "split --diff HEADER");
  }
  for (RewrittenFile& file : proposal.files) {
    const auto held = texts.find(file.path);
    if (held == texts.end() || editor.documentAt(file.path) != nullptr) continue;
    // Reading has opened the file, perhaps in another encoding, which `changedBuffer` would take for typing.
    proposal.basis.erase(file.path);
    // Emacs holds CRLF as LF, so it would save the CR of a new line twice.
    if (held->second.find('\r') != std::string::npos) continue;
    for (IncludeRewrite& rewrite : file.rewrites) std::erase(rewrite.text, '\r');
  }
}

/// Compiling takes long enough for the user to have gone on typing. Advice has just checked the files that it
/// read from disk, so this is for buffers, open or closed since. Returns nothing if all are as they were.
std::optional<std::string> changedBuffer(const Editor& editor, const Proposal& proposal) {
  for (const auto& [path, text] : proposal.basis) {
    try {
      if (const Document* open = editor.documentAt(path)) {
        if (*open->text != *text) return path;
      } else if (holds(proposal.unsaved, path) && realFileSystem().readText(path, UINT32_MAX) != *text) {
        return path;
      }
    } catch (const InputError&) {
      return path;
    }
  }
  return std::nullopt;
}

std::string outcomeOf(const Advice& advice) {
  std::string text = fmt::format("{}. Saves {}. ", advice.summary, savingText(advice.saves));
  text += advice.verified == true ? "Verified: every unit at risk compiles to the same code."
                                  : "Unverified: build before you commit.";
  if (const auto unbuilt = std::ssize(advice.unbuiltAtRisk); unbuilt > 0) {
    text += fmt::format(" {} could not be checked.", counted(unbuilt, "unbuilt file"));
  }
  return printable(text);
}

void offerEdit(Link& link, const Proposal& proposal) {
  if (!proposal.refusal.empty()) return link.showMessage(MessageType::warning, printable(proposal.refusal));
  if (const std::optional<std::string> changed = changedBuffer(link.editor, proposal)) {
    return link.showMessage(
        MessageType::warning,
        printable(fmt::format("Nothing was changed, as {} was edited meanwhile. Try again.",
                              link.editor.shownPath(*changed))));
  }
  protocol::WorkspaceEdit edit = workspaceEditOf(link.editor, proposal.files);
  if (!proposal.newFile.empty()) edit.created = {link.editor.uriOf(proposal.newFile)};
  link.peer.request(
      "workspace/applyEdit", {{"label", printable(proposal.advice.summary)}, {"edit", edit}},
      [&link, outcome = proposal.outcome](const nlohmann::json* result) {
        if (!outcome.empty() && result != nullptr && protocol::fieldAt(*result, {"applied"}) == true) {
          link.showMessage(MessageType::info, outcome);
        }
      });
}

}  // namespace

void applyAdvice(Link& link, SlowRequests& requests, const protocol::RequestId& id,
                 const nlohmann::json& argument, CommandKind kind) {
  const auto file = argument.at("file").get<std::string>();
  const std::uint32_t line = argument.at("position").get<protocol::Position>().line + 1;
  auto progress = std::make_shared<Progress>(
      link, isVerified(kind) ? "Compiling the units at risk" : "Planning the edit");
  const auto work = [&link, &adviser = link.host.adviser, file, line, kind, editor = link.editor,
                     reader = EditorReader(link)](const View& view, const TaskControl& control) {
    Proposal proposal = propose(adviser, *view.snapshot, file, line, kind, control);
    proposal.outcome = kind == CommandKind::addInclude ? "" : outcomeOf(proposal.advice);
    if (proposal.refusal.empty()) fitToEditor(proposal, editor, reader, control);
    return SlowRequests::Answer{
        .followUp = [&link, proposal = std::move(proposal)] { offerEdit(link, proposal); }};
  };
  requests.submit(id, true, work, std::move(progress));
}

}  // namespace includelens
