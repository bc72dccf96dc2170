#include "server/methods/conventions.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/support/paths.hpp"
#include "protocol/uri.hpp"

namespace includelens {

using nlohmann::json;

std::string pathOrName(std::string_view argument) {
  if (!argument.starts_with("file:/")) return std::string(argument);
  if (auto path = protocol::pathOfUri(argument)) return std::move(*path);
  throw InputError(fmt::format("'{}' is not the URI of a local file", argument));
}

std::string fileParam(const MethodContext& context, const Params& params, std::string_view name) {
  return resolveFile(context.snapshot, pathOrName(params.text(name)), context.control);
}

FileId scannedFileParam(const MethodContext& context, const Params& params, std::string_view name) {
  return resolveScannedFile(context.snapshot, pathOrName(params.text(name)));
}

std::optional<UnitIndex> unitParam(const MethodContext& context, const Params& params,
                                   std::string_view file) {
  const std::optional<std::string> argument = params.optionalText("unit");
  if (!argument) return std::nullopt;
  const Scan& scan = context.snapshot.requireScan();
  const std::optional<FileId> id = scan.find(file);
  for (const UnitIndex unit : resolveUnits(context.snapshot, pathOrName(*argument))) {
    if (id && std::ranges::binary_search(scan.readersOf(*id), unit)) return unit;
  }
  throw InputError(
      fmt::format("the unit '{0}' does not read {1}; `includelens units {1}` lists those that do", *argument,
                  shownPath(context, file)));
}

std::optional<UnitIndex> unitFor(const MethodContext& context, const Params& params, std::string_view file) {
  if (const auto unit = unitParam(context, params, file)) return unit;
  const Scan* scan = context.snapshot.scan().get();
  const std::optional<FileId> id = scan != nullptr ? scan->find(file) : std::nullopt;
  if (!id) return std::nullopt;
  const auto chosen = context.chosenUnits.find(file);
  return contextOf(*scan, *id, chosen != context.chosenUnits.end() ? chosen->second : std::string_view());
}

std::string shownPath(const MethodContext& context, std::string_view path) {
  return context.snapshot.shownPath(path);
}

std::string shownPath(const MethodContext& context, FileId file) {
  return shownPath(context, context.snapshot.requireScan().pathOf(file));
}

const char* nameOf(Origin origin) {
  return origin == Origin::scan ? "scan" : origin == Origin::map ? "map" : "text";
}

json toJson(const Size& size) {
  return {{"files", size.files}, {"codeBytes", size.codeBytes}, {"diskBytes", size.diskBytes}};
}

json toJson(const Saving& saving) {
  return {{"units", saving.units}, {"codeBytes", saving.codeBytes}, {"diskBytes", saving.diskBytes}};
}

json toJson(const MethodContext& context, const Chain& route) {
  json steps = json::array();
  for (const ChainStep& step : route) {
    json& item = steps.emplace_back();
    item["path"] = shownPath(context, step.path);
    if (step.line != 0) item["line"] = step.line;
    if (step.forced) item["forced"] = true;
  }
  return steps;
}

json toJson(const MethodContext& context, const Problem& problem) {
  json item = {{"path", shownPath(context, problem.path)}, {"message", problem.message}};
  if (problem.line != 0) item["line"] = problem.line;
  return item;
}

void nameUnit(const MethodContext& context, UnitIndex unit, json& result) {
  const Scan& scan = context.snapshot.requireScan();
  result["unit"] = scan.database().entries[unit].id;
  result["unitFile"] = shownPath(context, scan.sourceOf(unit));
}

std::string serialised(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string placeText(const json& object, const char* pathKey) {
  const auto& path = object.at(pathKey).get_ref<const std::string&>();
  const std::int64_t line = object.value("line", std::int64_t{0});
  return line != 0 ? fmt::format("{}:{}", path, line) : path;
}

std::string routeText(const json& route) {
  std::string text;
  for (const json& step : route) {
    text += (text.empty() ? "" : " → ") + placeText(step);
    if (step.value("forced", false)) text += " (command line)";
  }
  return text;
}

std::string savingText(const json& saving) {
  return fmt::format("{} of code in {}", humanBytes(saving.at("codeBytes")),
                     counted(std::abs(saving.at("units").get<std::int64_t>()), "unit"));
}

Argument fileArgument(std::string name, std::string param, std::string help) {
  return {std::move(name), std::move(param), Argument::Kind::file, std::move(help), true};
}

Argument unitArgument() {
  return {"--unit UNIT", "unit", Argument::Kind::file,
          "Answer within this unit: a source file, or an id from `units`"};
}

Argument limitArgument(std::string help) {
  return {"-n,--limit", "limit", Argument::Kind::integer, std::move(help)};
}

}  // namespace includelens
