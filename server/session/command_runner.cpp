#include "server/session/command_runner.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/support/paths.hpp"
#include "protocol/json_text.hpp"
#include "protocol/uri.hpp"
#include "server/features/commands.hpp"
#include "server/methods/conventions.hpp"
#include "server/methods/units.hpp"
#include "server/session/advice_command.hpp"

namespace includelens {

using nlohmann::json;
using protocol::MessageType;
using Answer = SlowRequests::Answer;

namespace {

/// "who-Types.hpp.txt", for the editor's tab.
std::string answerFileName(const Method& method, const Params& params) {
  constexpr std::size_t maxBytes = 100;
  std::string subject(baseNameOf(params.text(params.has("to") ? "to" : "file")).substr(0, maxBytes));
  std::ranges::replace_if(subject, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.'; }, '_');
  return fmt::format("{}-{}.txt", method.command, subject);
}

}  // namespace

void CommandRunner::execute(const protocol::RequestId& id, const json& params) {
  const auto command = params.at("command").get<std::string>();
  const std::optional<CommandKind> kind = commandWithId(link_.editor.settings, command);
  if (!kind)
    throw protocol::RpcError(protocol::ErrorCode::invalidParams, "unknown command '" + command + "'");
  const json& argument = params.at("arguments").at(0);
  if (!argument.is_object()) {
    throw protocol::RpcError(protocol::ErrorCode::invalidParams, "a command's argument must be an object");
  }
  if (kind == CommandKind::chooseUnit) return requests_.submit(id, true, offerUnits(argument));
  if (methodOf(*kind).empty()) return applyAdvice(link_, requests_, id, argument, *kind);
  const Method& method = *findMethod(methodOf(*kind));
  requests_.submit(
      id, true, answerWith(method, argument),
      std::make_shared<Progress>(link_, std::string(methodPrefix) + method.name, Progress::Start::onceSlow));
}

SlowRequests::Work CommandRunner::answerWith(const Method& method, const json& argument) {
  return [this, &method, argument, chosen = link_.editor.chosenUnits](const View& view,
                                                                      const TaskControl& control) {
    Printer out;
    method.render(callMethod(method, {*view.snapshot, control, chosen}, argument), Params(argument), out);
    return Answer{.followUp = [this, name = answerFileName(method, Params(argument)), text = out.printed()] {
      show(name, text);
    }};
  };
}

void CommandRunner::show(const std::string& name, const std::string& text) {
  if (!link_.editor.settings.showDocument) return showInMessage(text);
  if (!answers_) answers_.emplace();
  // A new path each time, or an editor that still has the last answer open would show that.
  const std::string path = answers_->write(fmt::format("{}/{}", ++answerCount_, name), text);
  link_.peer.request("window/showDocument", {{"uri", protocol::uriOfPath(path)}, {"takeFocus", true}},
                     [this, text](const json* result) {
                       if (result == nullptr || protocol::fieldAt(*result, {"success"}) == false)
                         showInMessage(text);
                     });
}

void CommandRunner::showInMessage(const std::string& text) const {
  constexpr std::int64_t maxLines = 20;
  std::size_t end = 0;
  for (std::int64_t line = 0; line < maxLines && end < text.size(); ++line) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  const std::int64_t more = std::ranges::count(std::string_view(text).substr(end), '\n');
  link_.showMessage(MessageType::info,
                    text.substr(0, end) + (more > 0 ? "… and " + counted(more, "more line") : ""));
}

SlowRequests::Work CommandRunner::offerUnits(const json& argument) {
  static constexpr std::size_t maxOffered = 30;
  return [this, argument, chosen = link_.editor.chosenUnits](const View& view, const TaskControl& control) {
    const MethodContext context{*view.snapshot, control, chosen};
    const std::string file = fileParam(context, Params(argument), "file");
    const UnitsResult found =
        callMethod(*findMethod("units"), context, {{"file", file}, {"limit", maxOffered}});

    std::map<std::string, std::string> idOfTitle;
    json question = {{"type", static_cast<int>(MessageType::info)}, {"actions", json::array()}};
    question["message"] = fmt::format("This file is read by {}. Which one should its figures come from?",
                                      counted(found.total, "translation unit"));
    for (const UnitsResult::Reader& unit : found.units) {
      std::string title = printable(unit.file);
      if (!unit.configuration.empty()) title += " in " + printable(unit.configuration);
      if (idOfTitle.contains(title)) title += " (" + printable(unit.id) + ")";
      idOfTitle[title] = unit.id;
      question["actions"].push_back({{"title", title}});
    }
    return Answer{.followUp = [this, file, question, idOfTitle] {
      link_.peer.request("window/showMessageRequest", question, [this, file, idOfTitle](const json* choice) {
        if (choice == nullptr || choice->is_null()) return;
        const auto unit = idOfTitle.find(choice->at("title").get<std::string>());
        if (unit != idOfTitle.end()) setUnit(file, unit->second);
      });
    }};
  };
}

void CommandRunner::chooseUnit(const protocol::RequestId& id, const json& params) {
  if (!params.is_object())
    throw protocol::RpcError(protocol::ErrorCode::invalidParams, "params must be an object");
  requests_.submit(id, true, [this, params](const View& view, const TaskControl& control) {
    const MethodContext context{*view.snapshot, control};
    const std::string file = fileParam(context, Params(params), "file");
    const std::optional<UnitIndex> unit = unitParam(context, Params(params), file);
    const std::string unitId = unit ? view.snapshot->scan()->database().entries[*unit].id : "";
    const json result = {{"file", shownPath(context, file)}, {"unit", unit ? json(unitId) : json()}};
    return Answer{protocol::toText(result), [this, file, unitId] { setUnit(file, unitId); }};
  });
}

void CommandRunner::setUnit(const std::string& file, const std::string& unitId) {
  ChosenUnits& chosen = link_.editor.chosenUnits;
  if (unitId.empty()) {
    chosen.erase(file);
  } else {
    chosen[file] = unitId;
  }
  link_.workspace().setChosenUnits(link_.client, chosen);
  onUnitChosen_();
}

}  // namespace includelens
