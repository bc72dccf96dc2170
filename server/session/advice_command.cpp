#include "server/session/advice_command.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/platform/files.hpp"
#include "server/methods/printer.hpp"
#include "server/session/progress.hpp"

namespace includelens {

using protocol::MessageType;

namespace {

struct Proposal {
  Advice advice;
  std::map<std::string, std::string> texts;  ///< That the edits were made for, by path.
  std::string refusal;                       ///< If there is nothing to apply.
};

Proposal propose(LineAdviser& adviser, const Snapshot& snapshot, const std::string& file, std::uint32_t line,
                 bool verify, const TaskControl& control) {
  try {
    Proposal proposal{.advice = adviser.adviceFor(snapshot, file, line, verify, control)};
    if (verify && proposal.advice.verified != true) {
      return {.refusal = "Nothing was changed, as the edit could not be verified: " + proposal.advice.reason};
    }
    for (const LineEdit& edit : proposal.advice.edits) proposal.texts[edit.path] = snapshot.textOf(edit.path);
    return proposal;
  } catch (const InputError& error) {
    return {.refusal = error.what()};
  }
}

/// Compiling takes long enough for the user to have gone on typing.
bool textsAreCurrent(const Editor& editor, const Proposal& proposal) {
  return std::ranges::all_of(proposal.texts, [&](const auto& entry) {
    const Document* open = editor.documentAt(entry.first);
    return entry.second == (open != nullptr ? *open->text : platform::readText(entry.first, UINT32_MAX));
  });
}

std::string outcomeOf(const Advice& advice) {
  std::string text = fmt::format("{}. Saves {} of code in {}. ", advice.summary,
                                 humanBytes(advice.saves.codeBytes), counted(advice.saves.units, "unit"));
  text += advice.verified == true ? "Every unit at risk compiles." : "Unverified: build before you commit.";
  if (const auto unbuilt = std::ssize(advice.unbuiltAtRisk); unbuilt > 0) {
    text += fmt::format(" Not checked: {} that no unit reads.", counted(unbuilt, "file"));
  }
  return printable(text);
}

void offerEdit(Link& link, const Proposal& proposal) {
  if (!proposal.refusal.empty()) return link.showMessage(MessageType::warning, printable(proposal.refusal));
  if (!textsAreCurrent(link.editor, proposal)) {
    return link.showMessage(MessageType::warning,
                            "Nothing was changed, as the files were edited meanwhile. Try again.");
  }
  protocol::WorkspaceEdit edit;
  for (const LineEdit& change : proposal.advice.edits) {
    const protocol::LineIndex index(proposal.texts.at(change.path));
    const auto startOf = [&](std::uint32_t line) { return index.positionOf(index.offsetOf({line - 1, 0})); };
    edit.changes[link.editor.uriOf(change.path)].push_back(
        {{startOf(change.line), startOf(change.line + change.remove)}, change.insert});
  }
  link.peer.request("workspace/applyEdit", {{"label", printable(proposal.advice.summary)}, {"edit", edit}},
                    [&link, outcome = outcomeOf(proposal.advice)](const nlohmann::json* result) {
                      if (result != nullptr && protocol::fieldAt(*result, {"applied"}) == true) {
                        link.showMessage(MessageType::info, outcome);
                      }
                    });
}

}  // namespace

void applyAdvice(Link& link, SlowRequests& requests, const protocol::RequestId& id,
                 const nlohmann::json& argument, bool verify) {
  const auto file = argument.at("file").get<std::string>();
  const std::uint32_t line = argument.at("position").get<protocol::Position>().line + 1;
  auto progress =
      std::make_shared<Progress>(link, verify ? "Compiling the units at risk" : "Working out the edit");
  const auto work = [&link, &adviser = link.host.adviser, mailbox = link.mailbox,
                     bar = std::weak_ptr(progress), file, line,
                     verify](const View& view, TaskControl control) {
    control.progress = [&](std::string_view name, std::size_t done, std::size_t total) {
      if (done % (total / 100 + 1) != 0) return;
      mailbox.post([bar, activity = Activity{std::string(name), done, total}] {
        if (const auto shown = bar.lock()) shown->report(activity);
      });
    };
    Proposal proposal = propose(adviser, *view.snapshot, file, line, verify, control);
    return SlowRequests::Answer{
        .followUp = [&link, proposal = std::move(proposal)] { offerEdit(link, proposal); }};
  };
  requests.submit(id, true, work, std::move(progress));
}

}  // namespace includelens
