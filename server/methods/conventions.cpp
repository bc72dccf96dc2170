#include "server/methods/conventions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unity_sources.hpp"
#include "protocol/uri.hpp"
#include "server/workspace/preview.hpp"

namespace includelens {

std::string pathOrName(std::string_view argument) {
  if (argument.size() > 2 && argument.starts_with('<') && argument.ends_with('>'))
    return std::string(argument.substr(1, argument.size() - 2));
  if (!argument.starts_with("file:/")) return inOwnSpelling(argument);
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
  const std::optional<FileId> id = scannedIdOf(context.snapshot, file);
  if (!id) return std::nullopt;
  return shownUnitOf(*context.snapshot.scan(), *id, context.chosenUnits);
}

std::string shownPath(const MethodContext& context, std::string_view path) {
  return context.snapshot.shownPath(path);
}

std::string shownPath(const MethodContext& context, FileId file) {
  return shownPath(context, context.snapshot.requireScan().pathOf(file));
}

std::vector<std::string> shown(const MethodContext& context, std::vector<std::string> paths) {
  for (std::string& path : paths) path = shownPath(context, path);
  return paths;
}

Chain shown(const MethodContext& context, Chain chain) {
  for (ChainStep& step : chain) step.path = shownPath(context, step.path);
  return chain;
}

Problem shown(const MethodContext& context, Problem problem) {
  problem.path = shownPath(context, problem.path);
  return problem;
}

WithinUnit withinUnit(const MethodContext& context, std::optional<UnitIndex> unit, std::string_view file) {
  if (!unit) return {};
  const Scan& scan = context.snapshot.requireScan();
  const std::optional<FileId> id = scan.find(file);
  return {scan.database().entries[*unit].id,
          shownPath(context, id ? sourceShownFor(context.snapshot, *unit, *id) : scan.sourceOf(*unit))};
}

std::string unitText(const WithinUnit& within) {
  const bool namesSource = within.unit.find(baseNameOf(within.unitFile)) != std::string::npos;
  return namesSource ? within.unit : fmt::format("{} (part of {})", within.unitFile, within.unit);
}

Argument fileArgument(std::string name, std::string param, std::string help) {
  return {std::move(name), std::move(param), Argument::Kind::file, std::move(help), true};
}

Argument unitArgument() {
  return {"--unit UNIT", "unit", Argument::Kind::file,
          "Answer for this translation unit: a source file, or an id from `units`"};
}

Argument outputArgument() {
  return {"-o,--output", "output", Argument::Kind::outputFile, "Write to this file"};
}

Argument limitArgument(std::string help) {
  return {"-n,--limit", "limit", Argument::Kind::integer, std::move(help)};
}

}  // namespace includelens
