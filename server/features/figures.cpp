#include "server/features/figures.hpp"

#include <algorithm>
#include <map>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unity_sources.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/git/change_history.hpp"
#include "graph/model/unit_walk.hpp"
#include "graph/names/unit_visibility.hpp"
#include "graph/project/edit_policy.hpp"
#include "server/workspace/preview.hpp"

namespace includelens {
namespace {

/// Pairs the nth line that has some spelling with the nth item that has it, or with null.
template <class Item, class SiteOf>
std::vector<const Item*> matchBySpelling(const std::vector<LineFigures>& lines, std::span<const Item> items,
                                         SiteOf siteOf) {
  std::multimap<std::pair<IncludeStyle, std::string_view>, const Item*> unmatched;
  for (const Item& item : items) {
    const auto& site = std::invoke(siteOf, item);
    unmatched.emplace(std::pair(site.style, std::string_view(site.name)), &item);
  }
  std::vector<const Item*> matches;
  for (const LineFigures& line : lines) {
    const auto [first, end] = unmatched.equal_range({line.include.style, line.include.name});
    matches.push_back(first == end ? nullptr : first->second);
    if (first != end) unmatched.erase(first);
  }
  return matches;
}

void addUnitFigures(const Editor& editor, const Scan& scan, FileId file, DocumentFigures& figures) {
  const std::string& path = scan.pathOf(file);
  const UnitIndex unit = shownUnitOf(scan, file, editor.chosenUnits);
  const std::string& id = scan.database().entries[unit].id;
  const auto chosen = editor.chosenUnits.find(path);
  figures.unit = {id,
                  scan.pathOf(scan.sourceOf(unit)),
                  chosen != editor.chosenUnits.end() && chosen->second == id,
                  scan.isExact(unit),
                  scan.database().entries[unit].configuration,
                  scan.pathOf(scan.sourceOf(unit))};
  figures.unitCost = sizeOf(scan.graphOf(unit));

  const std::vector<IncludeCost> costs = includeCostsOf(scan, file, unit);
  auto line = figures.lines.begin();
  for (const IncludeCost* cost : matchBySpelling(figures.lines, std::span(costs), &IncludeCost::site)) {
    if (cost != nullptr) {
      Chain& route = line->scanned.emplace(ScannedLine{*cost}).otherRoute;
      // The reader is looking at this file, so the steps that lead down to it say nothing.
      if (const auto here = std::ranges::find(route, path, &ChainStep::path); here != route.end())
        route.erase(route.begin(), here);
      if (!cost->site.targets.empty()) line->target = scan.pathOf(cost->site.targets.front());
      line->trivial = !line->target.empty() && isTrivial(cost->pulls.codeBytes, editor.settings, figures);
    }
    ++line;
  }
}

void addBuildFigures(const Snapshot& snapshot, FileId file, DocumentFigures& figures) {
  const Scan& scan = *snapshot.scan();
  const BuildCosts& costs = snapshot.costs();
  figures.buildCodeBytes = costs.total().codeBytes;
  figures.buildSeconds = costs.total().seconds;
  figures.rebuild = costs.ofRebuilding(file);

  const std::vector<IncludeSite> sites = scan.includesOf(file, scan.readersOf(file).front());
  auto line = figures.lines.begin();
  for (const IncludeSite* site : matchBySpelling(figures.lines, std::span(sites), std::identity())) {
    if (site != nullptr && line->scanned) {
      line->indexedLine = site->line;
      if (costs.isProjectFile(file)) line->scanned->saves = costs.ofLine({file, site->line});
    }
    ++line;
  }
}

void copyUses(std::span<const LineFigures> earlier, DocumentFigures& figures) {
  auto line = figures.lines.begin();
  for (const LineFigures* match : matchBySpelling(figures.lines, earlier, &LineFigures::include)) {
    if (match != nullptr && match->target == line->target) line->use = match->use;
    ++line;
  }
  figures.hasEarlierUses = true;
}

void addUses(const Snapshot& snapshot, FileId file, UnitIndex unit, std::span<const LineFigures> earlier,
             DocumentFigures& figures) {
  constexpr std::uint64_t maxBytesToIndexNow = 4'000'000;
  constexpr std::size_t maxFilesToMatchAfterEachEdit = 300;
  const NameIndex index = snapshot.names();
  const std::string& path = index.scan().pathOf(file);
  figures.isPublicHeader =
      !hasSourceExtension(path) && isPublicHeader(snapshot, snapshot.installedPaths(), path);
  std::vector<FileId> visible = filesVisibleFrom(index.scan(), file, unit);
  if (!earlier.empty() && visible.size() > maxFilesToMatchAfterEachEdit) copyUses(earlier, figures);
  if (index.unindexedBytes(visible) > maxBytesToIndexNow) figures.awaitedFiles = std::move(visible);
  if (figures.hasEarlierUses || !figures.awaitedFiles.empty()) return;
  IncludeUses uses;
  try {
    uses = includeUsesOf(index, file, unit, {.jobs = snapshot.options().jobs});
  } catch (const InputError&) {
    return;  // A file has changed, so a new snapshot is on its way.
  }
  for (LineFigures& line : figures.lines) {
    const auto use = std::ranges::lower_bound(uses.includes, line.indexedLine, {}, &IncludeUse::line);
    if (use != uses.includes.end() && use->line == line.indexedLine && !line.target.empty())
      line.use = std::move(*use);
  }
}

void addImportFigures(const Editor& editor, const Scan& scan, FileId file, UnitIndex unit,
                      std::string_view text, DocumentFigures& figures) {
  const ModuleGraph& modules = scan.modules();
  const std::span<const Import> imports = modules.importsOf(unit);
  if (imports.empty()) return;
  const protocol::LineIndex index = editor.lineIndexOf(text);
  for (const ModuleLine& line : moduleLinesOf(text)) {
    const auto import = std::ranges::find_if(
        imports, [&](const Import& one) { return one.at.file == file && one.written == line.written; });
    if (import == imports.end()) continue;
    ImportFigures& added = figures.imports.emplace_back();
    added.range = index.rangeOfLines(line.line - 1, line.line - 1);
    added.module = import->module;
    added.provider = import->provider;
    if (import->target == noFile) continue;
    added.target = scan.pathOf(import->target);
    added.rebuilt = modules.dependentsOf(import->target).size();
    if (import->provider == Import::Provider::unit) added.size = sizeOf(scan.graphOf(import->providingUnit));
  }
}

/// Adds what needs the whole build, in the configuration of the unit in which the document is shown.
void addSnapshotFigures(const Editor& editor, const Document& document, const Snapshot& snapshot,
                        std::span<const LineFigures> earlier, DocumentFigures& figures) {
  figures.build = &snapshot;
  if (const std::optional<FileId> file = scannedIdOf(snapshot, document.path)) {
    const Scan& scan = *snapshot.scan();
    const UnitIndex unit = shownUnitOf(scan, *file, editor.chosenUnits);
    const CompileEntry& entry = scan.database().entries[unit];
    figures.build = &snapshot.inConfiguration(entry.configuration);
    figures.hasOtherUnits = scan.readersOf(*file).size() > 1;
    if (figures.unit && figures.unit->id == entry.id)
      figures.unit->shownSource = scan.pathOf(sourceShownFor(snapshot, unit, *file));
    addBuildFigures(*figures.build, *file, figures);
    if (!snapshot.isPreview() && !figures.lines.empty() && snapshot.ownership().isProjectFile(document.path))
      addUses(snapshot, *file, unit, earlier, figures);
    // A preview has too few units to know who provides a module.
    if (!snapshot.isPreview()) addImportFigures(editor, scan, *file, unit, *document.text, figures);
  }
  if (const auto& scan = figures.build->scan())
    figures.buildUnits = static_cast<std::int64_t>(scan->unitCount());
}

template <class Figures>
const Figures* figuresCovering(const std::vector<Figures>& all, std::uint32_t line) {
  const auto found = std::ranges::find_if(all, [&](const LineFigures& candidate) {
    return candidate.range.start.line <= line && line <= candidate.range.end.line;
  });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

const LineFigures* DocumentFigures::at(std::uint32_t line) const { return figuresCovering(lines, line); }

const ImportFigures* DocumentFigures::importAt(std::uint32_t line) const {
  return figuresCovering(imports, line);
}

bool isTrivial(std::int64_t codeBytes, const EditorSettings& settings, const DocumentFigures& figures) {
  return codeBytes < settings.trivialBytes && codeBytes * 100 < figures.unitCost.codeBytes;
}

DocumentFigures figuresOf(const Editor& editor, const Document& document, const View& view,
                          std::span<const LineFigures> earlier) {
  DocumentFigures figures{.stale = view.hasStaleFigures()};
  const protocol::LineIndex index = editor.lineIndexOf(*document.text);
  for (IncludeLine& include : includeLinesOf(*document.text)) {
    const protocol::Range range = index.rangeOfLines(include.line - 1, include.lastLine - 1);
    figures.lines.push_back({.include = std::move(include), .range = range});
  }

  const Snapshot* build = view.withBuild().get();
  const auto inBuild = build != nullptr ? scannedIdOf(*build, document.path) : std::nullopt;
  if (const auto inPreview = view.preview ? view.preview->find(document.path) : std::nullopt) {
    addUnitFigures(editor, *view.preview, *inPreview, figures);
  } else if (inBuild) {
    addUnitFigures(editor, *build->scan(), *inBuild, figures);
  } else if (view.snapshot) {
    PullCounter counter(*view.snapshot);
    for (LineFigures& line : figures.lines) {
      line.estimated = counter.count(document.path, line.include);
      line.target = line.estimated->target;
    }
  }
  if (view.snapshot || inBuild) addSnapshotFigures(editor, document, *build, earlier, figures);
  if (view.snapshot) {
    figures.includers = summariseIncluders(*figures.build, document.path);
    if (figures.includers.origin == Origin::map) figures.mappedReach = includedBy(*build, {document.path});
  } else if (inBuild) {
    figures.includers = summariseIncludersInBuild(*figures.build, *inBuild);
  }
  if (inBuild && view.history) {
    figures.changingCommits = view.history->commitsChanging(document.path);
    figures.commits = view.history->commits;
  }
  return figures;
}

}  // namespace includelens
