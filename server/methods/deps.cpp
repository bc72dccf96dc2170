#include <algorithm>
#include <utility>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unity_sources.hpp"
#include "graph/scan/module_graph.hpp"
#include "protocol/json_text.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct DepsResult {
  struct Unit {
    std::string id, file, target;
    bool exact = true;
    std::vector<std::string> files;
    std::vector<std::string> provides, requires_, sources;
    std::string configuration;
    JSON_FIELDS(id, file, target, exact, files, provides, requires_)
    JSON_FIELDS_IF_SET(sources, configuration)
  };
  std::vector<Unit> units;
  JSON_FIELDS(units)
};

/// Returns the units of a source, or those that read a header, or all of them if no file is named.
std::vector<UnitIndex> unitsAskedFor(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  std::vector<UnitIndex> units = scan.units();
  if (params.has("file")) {
    const std::string argument = pathOrName(params.text("file"));
    const std::optional<std::string> file = findScannedFile(context.snapshot, argument);
    const std::optional<FileId> id = file ? scan.find(*file) : std::nullopt;
    if (!id) {
      if (const std::optional<UnitIndex> unit = unitWithId(scan, argument)) return {*unit};
      fileParam(context, params, "file");  // Refuses an unknown name; a known file is just not read.
      return {};
    }
    std::erase_if(units, [&](UnitIndex unit) { return scan.sourceOf(unit) != *id; });
    if (units.empty()) units.assign(scan.readersOf(*id).begin(), scan.readersOf(*id).end());
  }
  units.resize(std::min(units.size(), params.limit()));
  return units;
}

/// All of a unit's result but its files.
DepsResult::Unit describeUnit(const MethodContext& context, UnitIndex unit) {
  const Scan& scan = context.snapshot.requireScan();
  const CompileEntry& entry = scan.database().entries[unit];
  const std::string file = shownPath(context, scan.sourceOf(unit));
  DepsResult::Unit described{entry.id, file,
                             entry.output.empty() ? file + ".o" : shownPath(context, entry.output),
                             scan.isExact(unit)};
  if (const std::string& module = scan.modules().providedBy(unit); !module.empty())
    described.provides = {module};
  for (const Import& import : scan.modules().importsOf(unit)) {
    if (std::ranges::count(described.requires_, import.module) == 0)
      described.requires_.push_back(import.module);
  }
  for (const FileId source : unitySourcesOf(context.snapshot, unit))
    described.sources.push_back(shownPath(context, source));
  described.configuration = entry.configuration;
  return described;
}

std::vector<FileId> prerequisitesOf(const Scan& scan, UnitIndex unit) {
  std::vector<FileId> files = scan.filesOf(unit);
  for (const FileId file : scan.embeddedBy(unit)) {
    if (std::ranges::count(files, file) == 0) files.push_back(file);
  }
  return files;
}

DepsResult answerDeps(const MethodContext& context, const Params& params) {
  DepsResult result;
  for (const UnitIndex unit : unitsAskedFor(context, params)) {
    context.control.throwIfCancelled();
    std::vector<std::string>& files = result.units.emplace_back(describeUnit(context, unit)).files;
    for (const FileId file : prerequisitesOf(*context.snapshot.scan(), unit))
      files.push_back(shownPath(context, file));
  }
  return result;
}

std::string escapedForMake(const std::string& path) {
  // Make has no spelling for a control character. Any other byte must stay, or the name would be another.
  const bool hasControl =
      std::ranges::any_of(path, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; });
  std::string escaped;
  for (const char byte : hasControl ? printable(path) : path) {
    if (byte == ' ' || byte == '#' || byte == ':') escaped += '\\';
    if (byte == '$') escaped += '$';
    escaped += byte;
  }
  return escaped;
}

std::string makePrerequisite(const std::string& path) { return " \\\n  " + escapedForMake(path); }

void renderDeps(const DepsResult& result, const Params& /*params*/, Printer& out) {
  for (const DepsResult::Unit& unit : result.units) {
    out.raw(escapedForMake(unit.target)).raw(":");
    for (const std::string& file : unit.files) out.raw(makePrerequisite(file));
    out.line();
  }
}

/// A large build names a few thousand files a million times, so each is spelled once.
void streamDeps(const MethodContext& context, const Params& params, bool asJson, Printer& out) {
  const Scan& scan = context.snapshot.requireScan();
  const std::vector<UnitIndex> units = unitsAskedFor(context, params);
  std::vector<std::string> spellings;
  const auto spellingOf = [&](FileId file) -> std::string_view {
    if (file >= spellings.size()) spellings.resize(2 * file + 1);
    if (spellings[file].empty()) {
      const std::string path = shownPath(context, file);
      spellings[file] = asJson ? ',' + protocol::toText(path) : makePrerequisite(path);
    }
    return spellings[file];
  };

  if (asJson) out.raw(R"({"units":[)");
  for (const UnitIndex& unit : units) {
    const DepsResult::Unit head = describeUnit(context, unit);
    if (asJson) {
      nlohmann::json object = head;
      object.erase("files");
      std::string fields = protocol::toText(object);
      fields.back() = ',';
      out.raw(&unit == units.data() ? "" : ",").raw(fields).raw(R"("files":[)");
    } else {
      out.raw(escapedForMake(head.target)).raw(":");
    }
    std::size_t leadingComma = asJson ? 1 : 0;
    for (const FileId file : prerequisitesOf(scan, unit))
      out.raw(spellingOf(file).substr(std::exchange(leadingComma, 0)));
    out.raw(asJson ? "]}" : "\n");
  }
  if (asJson) out.raw("]}\n");
}

const MethodRegistration<answerDeps, renderDeps> depsMethod({
    .name = "deps",
    .command = "deps",
    .group = Method::Group::scripts,
    .summary = "Print the files that each translation unit reads, as Make rules",
    .details = "With --json, each unit also has the modules that it provides and requires.",
    .examples = {"includelens deps", "includelens deps src/main.cpp --json"},
    .arguments = {{"FILE", "file", Argument::Kind::file,
                   "Only this source's units, or those that read this header"}},
    .stream = streamDeps,
});

}  // namespace
}  // namespace includelens
