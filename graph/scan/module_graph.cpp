#include "graph/scan/module_graph.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// One source can be compiled for several targets, and two programs can each have a module of one name.
/// Units of one target have their objects in one folder.
auto closenessOf(const CompileEntry& importer, const CompileEntry& provider) {
  const auto outputDiffersAt = std::ranges::mismatch(importer.output, provider.output).in1;
  const std::string_view shared = folderOf({importer.output.begin(), outputDiffersAt});
  return std::pair(shared.size(), pathSimilarity(provider.file, importer.file));
}

bool isPrebuilt(const std::string& module, const PreprocessorSetup& setup, const FileSystem& disk) {
  std::string file = module + ".pcm";
  std::ranges::replace(file, ':', '-');
  return std::ranges::count(setup.prebuiltModules, module) != 0 ||
         std::ranges::any_of(setup.prebuiltModuleFolders,
                             [&](const std::string& folder) { return disk.isFile(joinPath(folder, file)); });
}

}  // namespace

ModuleGraph::ModuleGraph(const Scan& scan) : scan_(scan), importers_(scan.unitCount()) {
  const std::vector<CompileEntry>& entries = scan.database().entries;
  std::map<std::pair<std::string, std::string>, std::vector<UnitIndex>> providers;
  for (const UnitIndex unit : scan.units()) {
    append(imports_, scan.writtenImportsOf(unit));
    provided_.emplace_back(scan.moduleProvidedBy(unit));
    if (!provided_.back().empty()) providers[{entries[unit].configuration, provided_.back()}].push_back(unit);
  }
  for (Import& import : imports_) {
    if (import.provider != Import::Provider::headerUnit)
      resolve(import, providers[{entries[import.unit].configuration, import.module}]);
    if (import.provider == Import::Provider::unit) importers_[import.providingUnit].push_back(import.unit);
    byLine_.push_back(&import);
  }
  std::ranges::stable_sort(byLine_, {}, &Import::at);
}

void ModuleGraph::resolve(Import& import, std::span<const UnitIndex> candidates) const {
  const std::vector<CompileEntry>& entries = scan_.database().entries;
  if (!candidates.empty()) {
    import.provider = Import::Provider::unit;
    import.providingUnit = *std::ranges::max_element(
        candidates, {}, [&](UnitIndex unit) { return closenessOf(entries[import.unit], entries[unit]); });
    import.target = scan_.sourceOf(import.providingUnit);
    return;
  }
  const PreprocessorSetup setup = scan_.setups().setupFor(entries[import.unit]);
  const bool mayBeStandard = import.module == "std" || import.module.starts_with("std.");
  if (const auto standard = mayBeStandard ? setup.toolchain->standardModule(import.module) : std::nullopt) {
    import.provider = Import::Provider::standardLibrary;
    import.target = scan_.idOf(standard->source);
  } else if (isPrebuilt(import.module, setup, scan_.fileSystem())) {
    import.provider = Import::Provider::prebuilt;
  }
}

std::span<const Import> ModuleGraph::importsOf(UnitIndex unit) const {
  return std::ranges::equal_range(imports_, unit, {}, &Import::unit);
}

std::string ModuleGraph::moduleImportedAt(FileLine line) const {
  const auto onLine = std::ranges::equal_range(byLine_, line, {}, &Import::at);
  return onLine.empty() ? "" : onLine.front()->module;
}

std::vector<UnitIndex> ModuleGraph::withImporters(std::span<const UnitIndex> units) const {
  std::vector<UnitIndex> reached(units.begin(), units.end());
  std::vector<bool> seen(importers_.size());
  for (const UnitIndex unit : units) seen[unit] = true;
  for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    for (const UnitIndex importer : importers_[reached[next]]) {
      if (!seen[importer]) reached.push_back(importer);
      seen[importer] = true;
    }
  }
  return sortedUnique(std::move(reached));
}

std::vector<UnitIndex> ModuleGraph::withProviders(UnitIndex unit) const {
  std::vector<UnitIndex> reached{unit};
  std::set<UnitIndex> seen{unit};
  for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    for (const Import& import : importsOf(reached[next])) {
      if (import.provider == Import::Provider::unit && seen.insert(import.providingUnit).second)
        reached.push_back(import.providingUnit);
    }
  }
  return reached;
}

UnitGraph ModuleGraph::graphWithImports(UnitIndex unit) const {
  if (importsOf(unit).empty()) return scan_.graphOf(unit);
  std::vector<std::pair<UnitIndex, UnitGraph>> parts;
  std::map<UnitIndex, EntryIndex> firstEntries;
  EntryIndex count = 0;
  for (const UnitIndex part : withProviders(unit)) {
    firstEntries[part] = count;
    count += static_cast<EntryIndex>(parts.emplace_back(part, scan_.graphOf(part)).second.entries.size());
  }
  UnitGraph joined;
  for (const auto& [part, graph] : parts) {
    const EntryIndex first = firstEntries[part];
    const std::span<const Import> imports = importsOf(part);
    for (EntryIndex index = 0; index < graph.entries.size(); ++index) {
      UnitGraph::Entry entry =
          part == unit ? graph.entries[index] : UnitGraph::Entry{graph.entries[index].file};
      entry.firstEdge = static_cast<std::uint32_t>(joined.edges.size());
      for (const UnitGraph::Edge& edge : graph.edgesOf(index))
        joined.edges.push_back({first + edge.to, edge.line, edge.kind});
      for (const Import& import : imports) {
        if (import.entry != index || import.provider != Import::Provider::unit) continue;
        joined.edges.push_back(
            {firstEntries[import.providingUnit], import.at.line, UnitGraph::EdgeKind::imported});
      }
      entry.endEdge = static_cast<std::uint32_t>(joined.edges.size());
      joined.entries.push_back(entry);
    }
  }
  return joined;
}

// A depth-first walk meets each cycle at an import of a unit that is still open.
std::vector<std::vector<const Import*>> ModuleGraph::cycles() const {
  enum class Mark : std::uint8_t { unseen, open, closed };
  std::vector<Mark> marks(importers_.size());
  std::vector<std::vector<const Import*>> found;
  for (const Import& root : imports_) {
    if (marks[root.unit] != Mark::unseen) continue;
    marks[root.unit] = Mark::open;
    std::vector<const Import*> path{&root};  // The import being followed in each open unit.
    while (!path.empty()) {
      const Import& import = *path.back();
      if (import.provider == Import::Provider::unit) {
        const UnitIndex next = import.providingUnit;
        if (marks[next] == Mark::open) {
          found.emplace_back(std::ranges::find(path, next, &Import::unit), path.end());
        } else if (marks[next] == Mark::unseen && !importsOf(next).empty()) {
          marks[next] = Mark::open;
          path.push_back(importsOf(next).data());
          continue;
        }
      }
      if (&import != &importsOf(import.unit).back()) {
        ++path.back();
      } else {
        marks[import.unit] = Mark::closed;
        path.pop_back();
      }
    }
  }
  return found;
}

std::vector<const Import*> ModuleGraph::unresolved() const {
  std::vector<const Import*> found;
  for (const Import* import : byLine_) {
    if (import->provider == Import::Provider::none && (found.empty() || found.back()->at != import->at))
      found.push_back(import);
  }
  return found;
}

std::string unresolvedImportMessage(const Import& import) {
  return "no unit of the compile database provides the module '" + import.module + "'";
}

}  // namespace includelens
