// Reading a scan: joins the stored visits with the lines and sizes of its files.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "graph/model/file_kinds.hpp"
#include "graph/scan/header_search.hpp"
#include "graph/scan/limits.hpp"
#include "graph/scan/scan_state.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

using lex::SourceFile;
using scan::UnitRecord;
using scan::Visit;

std::uint32_t codeBytesOf(const Visit& visit, const SourceFile& source) {
  if (visit.macrosOnly) return 0;
  std::uint32_t bytes = source.regions[0].codeBytes;
  for (const std::uint32_t region : visit.regions) bytes += source.regions[region].codeBytes;
  return bytes;
}

std::vector<const Visit*> visitsTo(FileId file, const UnitRecord& unit) {
  std::vector<const Visit*> visits;
  for (const Visit* visit : unit.entries) {
    if (visit->file == file && std::ranges::count(visits, visit) == 0) visits.push_back(visit);
  }
  return visits;
}

std::vector<std::uint32_t> regionsTakenBy(const std::vector<const Visit*>& visits) {
  std::vector<std::uint32_t> regions;
  for (const Visit* visit : visits) append(regions, visit->regions);
  return sortedUnique(std::move(regions));
}

void explainInactive(IncludeSite& site, std::uint32_t region, const SourceFile& source,
                     const std::vector<std::uint32_t>& taken, const NameTable& names) {
  const auto isTaken = [&](std::uint32_t index) { return index == 0 || holds(taken, index); };
  if (isTaken(region)) return;  // The unit stopped at a limit before it came here.
  while (!isTaken(source.regions[region].parent)) region = source.regions[region].parent;
  std::uint32_t preferred = source.regions[region].earlierBranch;
  while (!isTaken(preferred)) preferred = source.regions[preferred].earlierBranch;

  site.condition = source.spellingOfBranch(region, names);
  if (preferred != 0) site.condition += " after " + source.spellingOfBranch(preferred, names);
  site.conditionLine = source.directives[source.regions[preferred != 0 ? preferred : region].directive].line;
}

void addProblemsOf(const Visit& visit, const Scan::State& state, std::vector<Problem>& problems) {
  const SourceFile& source = state.sourceOf(visit);
  const std::string& path = state.tables->paths.pathOf(visit.file);
  for (const scan::LineProblem& problem : source.problems)
    problems.push_back({path, problem.line, problem.message});
  for (const Visit::Fault& fault : visit.faults) {
    problems.push_back(
        {path, source.directives[fault.directive].line, state.tables->names.text(fault.message)});
  }
}

}  // namespace

std::size_t Scan::rescannedUnits() const { return state_->rescannedUnits; }
const Database& Scan::database() const { return *state_->database; }
const std::shared_ptr<const SetupProvider>& Scan::sharedSetups() const { return state_->setups; }
const TimeRates* Scan::timeRates() const { return state_->rates.get(); }
const ReplacedTexts& Scan::replacedTexts() const { return state_->replaced; }
std::size_t Scan::unitCount() const { return state_->units.size(); }

std::vector<UnitIndex> Scan::units() const {
  std::vector<UnitIndex> all(unitCount());
  std::iota(all.begin(), all.end(), UnitIndex{0});
  return all;
}

FileId Scan::sourceOf(UnitIndex unit) const { return state_->units[unit]->source; }
bool Scan::isSource(FileId file) const {
  const scan::FileUse* use = state_->useOf(file);
  return use != nullptr && use->unitsOfSource > 0;
}
bool Scan::isExact(UnitIndex unit) const { return state_->units[unit]->exact; }
bool Scan::skipsToPrecompiledHeader(UnitIndex unit) const {
  return state_->units[unit]->skipsToPrecompiledHeader;
}
std::vector<FileId> Scan::filesOf(UnitIndex unit) const { return state_->units[unit]->files; }
FileId Scan::idOf(std::string_view realPath) const { return state_->tables->paths.intern(realPath); }
const std::string& Scan::pathOf(FileId file) const { return state_->tables->paths.pathOf(file); }

Chain Scan::chainOf(std::span<const FileLine> lines) const {
  Chain chain;
  for (const FileLine& at : lines) {
    chain.push_back(
        {pathOf(at.file), at.line, at.line == 0 && &at != &lines.back(), modules().moduleImportedAt(at)});
  }
  return chain;
}

std::vector<FileId> Scan::includedSourcesOf(UnitIndex unit) const {
  std::vector<FileId> sources;
  if (const auto& entries = state_->units[unit]->entries; !entries.empty()) {
    for (const Visit::Include& include : entries.front()->includes) {
      if (include.target != noFile && hasSourceExtension(pathOf(include.target)))
        sources.push_back(include.target);
    }
  }
  return sources;
}

std::vector<FileId> Scan::embeddedBy(UnitIndex unit) const {
  std::vector<FileId> files;
  for (const scan::Resource& resource : state_->units[unit]->resources) {
    if (resource.embedded) files.push_back(resource.file);
  }
  std::ranges::sort(files, {}, [this](FileId file) -> const std::string& { return pathOf(file); });
  return files;
}

const ModuleGraph& Scan::modules() const {
  return *state_->modules.get([this] { return std::make_shared<ModuleGraph>(*this); });
}

std::string_view Scan::moduleProvidedBy(UnitIndex unit) const {
  const NameId name = state_->units[unit]->providedModule;
  return name == noName ? std::string_view() : state_->tables->names.text(name);
}

std::vector<Import> Scan::writtenImportsOf(UnitIndex unit) const {
  const UnitRecord& record = *state_->units[unit];
  std::vector<Import> imports;
  for (const UnitRecord::Import& import : record.imports) {
    const Visit& visit = *record.entries[import.entry];
    const lex::Directive& directive = state_->sourceOf(visit).directives[import.directive];
    imports.push_back(
        {.unit = unit,
         .entry = import.entry,
         .at = {visit.file, directive.line},
         .module = state_->tables->names.text(import.name),
         .written = directive.body(),
         .provider = import.isHeaderUnit ? Import::Provider::headerUnit : Import::Provider::none,
         .target = import.header});
  }
  return imports;
}

UnitGraph Scan::graphOf(UnitIndex unit) const {
  UnitGraph graph = parsedGraphOf(unit);
  const UnitRecord& record = *state_->units[unit];
  for (EntryIndex index = record.firstPrecompiled;
       index < std::min<std::size_t>(record.endPrecompiled, graph.entries.size()); ++index) {
    UnitGraph::Entry& entry = graph.entries[index];
    for (std::uint32_t* cost : {&entry.codeBytes, &entry.microseconds})
      *cost = static_cast<std::uint32_t>(std::uint64_t{*cost} * record.percentToLoad / 100);
  }
  return graph;
}

UnitGraph Scan::parsedGraphOf(UnitIndex unit) const {
  using Kind = UnitGraph::EdgeKind;
  const UnitRecord& record = *state_->units[unit];
  UnitGraph graph;
  graph.entries.resize(record.entries.size());
  graph.edges.resize(record.targets.size() + record.links.size());
  auto target = record.targets.begin();
  auto link = record.links.begin();
  std::uint32_t edges = 0;
  for (EntryIndex index = 0; index < record.entries.size(); ++index) {
    const Visit& visit = *record.entries[index];
    const SourceFile& source = state_->sourceOf(visit);
    const std::uint32_t firstEdge = edges;
    for (; link != record.links.end() && link->from == index; ++link) {
      graph.edges[edges++] = {link->to, 0, link->kind};
    }
    for (const Visit::Include& include : visit.includes) {
      if (include.target == noFile) continue;
      const UnitRecord::Target to = *target++;
      graph.edges[edges++] = {to.entry, source.directives[include.directive].line,
                              to.entered != 0 ? Kind::entered : Kind::skipped};
    }
    graph.entries[index] = {visit.file, codeBytesOf(visit, source),
                            static_cast<std::uint32_t>(source.stamp.size), firstEdge, edges};
  }
  if (const TimeRates* rates = timeRates()) {
    for (UnitGraph::Entry& entry : graph.entries)
      entry.microseconds = rates->microsecondsOf(entry.file, entry.codeBytes, entry.file == record.source);
  }
  return graph;
}

const std::vector<FileId>& Scan::files() const {
  state_->sortFiles(nullptr);
  return state_->files;
}

std::uint64_t Scan::distinctBytes() const {
  std::uint64_t bytes = 0;
  for (const FileId file : files()) bytes += state_->disk.find(file)->stamp.size;
  return bytes;
}

std::optional<FileId> Scan::find(std::string_view realPath) const {
  const std::optional<FileId> file = state_->tables->paths.find(realPath);
  return file && state_->useOf(*file) != nullptr ? file : std::nullopt;
}

std::span<const UnitIndex> Scan::readersOf(FileId file) const {
  const scan::FileUse* use = state_->useOf(file);
  return use == nullptr ? std::span<const UnitIndex>() : use->readers;
}

UnitIndex Scan::nearestReaderOf(FileId file) const {
  const scan::FileUse* use = state_->useOf(file);
  if (use == nullptr) return {};
  std::call_once(use->nearestReaderChosen, [&] {
    std::optional<std::pair<PathSimilarity, bool>> best;
    for (const UnitIndex unit : use->readers) {
      std::pair rank(pathSimilarity(pathOf(sourceOf(unit)), pathOf(file)), isExact(unit));
      // A file's own unit must still win over one that includes it.
      for (const FileId source : includedSourcesOf(unit)) {
        if (source != file) rank.first = std::max(rank.first, pathSimilarity(pathOf(source), pathOf(file)));
      }
      if (best && rank <= *best) continue;
      best = rank;
      use->nearestReader = unit;
    }
  });
  return use->nearestReader;
}

bool Scan::isGuarded(FileId file) const {
  const SourceFile* source = state_->disk.find(file);
  return source != nullptr && (source->hasPragmaOnce || source->guard != noName);
}

std::vector<FileId> Scan::onceTwins() const {
  std::map<std::size_t, FileId> firstWithIdentity;
  std::vector<FileId> twins;
  for (FileId file{}; file < state_->disk.sources.size(); ++file) {
    const SourceFile* source = state_->disk.find(file);
    // Clang's twins are among GCC's.
    const std::size_t identity = source == nullptr ? 0 : source->onceIdentity(CompilerFamily::gcc);
    if (identity == 0) continue;
    if (const auto [first, isNew] = firstWithIdentity.try_emplace(identity, file); !isNew)
      append(twins, {first->second, file});
  }
  return sortedUnique(std::move(twins));
}

OverlayFileSystem Scan::fileSystem() const { return state_->fileSystem(); }

std::string Scan::textOf(FileId file) const {
  const std::string& path = pathOf(file);
  try {
    std::string text = fileSystem().readText(path, scan::limits::sourceBytes);
    const lex::SourceFile* scanned = state_->disk.find(file);
    if (scanned == nullptr || fileSystem().statusOf(path).stamp == scanned->stamp) return text;
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
  throw InputError(path + " was changed after it was scanned. Try again.");
}

const FileStamp& Scan::stampOf(FileId file) const { return state_->disk.find(file)->stamp; }

std::vector<IncludeSite> Scan::includesOf(FileId file, UnitIndex unit) const {
  const std::vector<const Visit*> visits = visitsTo(file, *state_->units[unit]);
  if (visits.empty()) return {};
  const SourceFile& source = state_->sourceOf(*visits.front());
  const NameTable& names = state_->tables->names;

  std::map<std::uint32_t, std::vector<FileId>> targetsByDirective;
  for (const Visit* visit : visits) {
    for (const Visit::Include& include : visit->includes) {
      std::vector<FileId>& targets = targetsByDirective[include.directive];
      if (include.target != noFile && std::ranges::count(targets, include.target) == 0) {
        targets.push_back(include.target);
      }
    }
  }
  const std::vector<std::uint32_t> taken = regionsTakenBy(visits);
  std::vector<IncludeSite> sites;
  for (std::uint32_t at = 0; at < source.directives.size(); ++at) {
    const lex::Directive& directive = source.directives[at];
    if (!isInclude(directive.kind)) continue;
    IncludeSite& site = sites.emplace_back(IncludeSite{
        .line = directive.line,
        .name = directive.name == noName ? std::string(directive.body()) : names.text(directive.name),
        .style = directive.style,
        .active = targetsByDirective.contains(at)});
    if (site.active) {
      site.targets = std::move(targetsByDirective[at]);
    } else {
      explainInactive(site, directive.region, source, taken, names);
    }
  }
  return sites;
}

bool Scan::mayName(FileId file, const std::function<bool(std::string_view)>& test) const {
  const SourceFile& source = *state_->disk.find(file);
  const std::string_view bodies(source.bodies.data(), source.bodies.size());
  return bodies.find("__has_include") != bodies.npos ||
         std::ranges::any_of(source.directives, [&](const lex::Directive& directive) {
           return isInclude(directive.kind) && directive.name != noName &&
                  test(state_->tables->names.text(directive.name));
         });
}

std::vector<std::string> Scan::systemFolders() const {
  std::set<FileId> folders;
  const std::vector<FileId>* last = nullptr;
  for (const auto& unit : state_->units) {
    if (last == nullptr || *last != unit->systemFolders)
      folders.insert(unit->systemFolders.begin(), unit->systemFolders.end());
    last = &unit->systemFolders;
  }
  std::vector<std::string> paths;
  for (const FileId folder : folders) paths.push_back(pathOf(folder));
  return sortedUnique(std::move(paths));
}

std::vector<UnitIndex> Scan::searchClasses(const TaskControl& control) const {
  std::vector<std::string> keys(unitCount());
  parallelFor(control, {}, unitCount(), [&](std::size_t unit, unsigned) {
    const PreprocessorSetup setup = setups().setupFor(database().entries[unit]);
    std::string& key = keys[unit] =
        fmt::format("{} {} {} {}", setup.firstAngled, setup.searchesBesideIncluder, setup.takesMicrosoftNames,
                    setup.ignoresCase);
    for (const SearchFolder& folder : setup.searchPath)
      (key += folder.holdsFrameworks ? '\2' : folder.system ? '\1' : '\0') += folder.path;
  });
  std::unordered_map<std::string_view, UnitIndex> firstWithPath;
  std::vector<UnitIndex> classes;
  for (const UnitIndex unit : units())
    classes.push_back(firstWithPath.try_emplace(keys[unit], unit).first->second);
  return classes;
}

std::vector<std::span<const std::uint32_t>> Scan::branchesByEntry(UnitIndex unit) const {
  std::vector<std::span<const std::uint32_t>> branches;
  for (const Visit* visit : state_->units[unit]->entries) branches.emplace_back(visit->regions);
  return branches;
}

Scan::Resolver Scan::resolverFor(UnitIndex unit) const {
  return resolverFor(setups().setupFor(database().entries[unit]), state_->replaced);
}

Scan::Resolver Scan::resolverFor(const PreprocessorSetup& setup, const ReplacedTexts& texts) const {
  struct Finder {
    Finder(const State& state, const ReplacedTexts& texts)
        : disk(*state.tables, texts, known, Shortcuts::none) {}
    scan::DiskKnowledge known;
    scan::DiskView disk;
    scan::HeaderSearch search{disk};
    std::map<std::pair<FileId, NameId>, FileId> found;  ///< By the folder that is searched first, and name.
  };
  const auto finder = std::make_shared<Finder>(*state_, texts);
  finder->search.use(setup);
  return [this, finder](std::string_view name, IncludeStyle style,
                        const std::string& includer) -> std::optional<std::string> {
    if (style == IncludeStyle::computed) return std::nullopt;
    const scan::HeaderName header =
        finder->search.respelled({state_->tables->names.intern(name), style == IncludeStyle::angled});
    const FileId folder = header.angled ? noFile : finder->disk.anchor(std::string(folderOf(includer))).path;
    const auto [found, isNew] = finder->found.try_emplace({folder, header.name});
    if (isNew) found->second = finder->search.find(header, false, {.folder = folder}).file;
    return found->second != noFile ? std::optional(pathOf(found->second)) : std::nullopt;
  };
}

std::vector<std::uint32_t> Scan::takenBranches(FileId file, UnitIndex unit) const {
  const std::vector<const Visit*> visits = visitsTo(file, *state_->units[unit]);
  std::vector<std::uint32_t> taken = regionsTakenBy(visits);
  std::erase_if(taken, [&](std::uint32_t region) {
    const SourceFile& source = state_->sourceOf(*visits.front());
    if (region == 1 && source.guard != noName) return true;
    // A branch that gives its macro a value supplies a default, and so does more than guard.
    const NameId guard = source.regions[region].ownGuard;
    const lex::Directive* branch = &source.directives[source.regions[region].directive];
    return guard != noName &&
           std::all_of(branch, source.directives.data() + branch->next, [guard](const lex::Directive& inner) {
             return inner.kind != lex::DirectiveKind::define || inner.name != guard || inner.body().empty();
           });
  });
  return taken;
}

std::vector<std::uint32_t> Scan::skippedBranches(FileId file, UnitIndex unit) const {
  const std::vector<const Visit*> visits = visitsTo(file, *state_->units[unit]);
  if (visits.empty()) return {};
  const SourceFile& source = state_->sourceOf(*visits.front());
  const std::vector<std::uint32_t> taken = regionsTakenBy(visits);
  std::vector<std::uint32_t> lines;
  for (std::uint32_t region = 1; region < source.regions.size(); ++region) {
    if (!holds(taken, region)) lines.push_back(source.directives[source.regions[region].directive].line);
  }
  return lines;
}

const std::vector<ScannedEdge>& Scan::edges() const {
  state_->gatherEdges(nullptr);
  return state_->edges;
}

std::vector<UnresolvedInclude> Scan::unresolvedIncludes() const {
  std::vector<UnresolvedInclude> unresolved;
  for (const Visit* visit : state_->faultyVisits()) {
    for (const Visit::Include& include : visit->includes) {
      if (include.target != noFile || include.name == noName) continue;
      const std::uint32_t line = state_->sourceOf(*visit).directives[include.directive].line;
      unresolved.push_back({{visit->file, line}, state_->tables->names.text(include.name)});
    }
  }
  return sortedUnique(std::move(unresolved));
}

std::vector<Problem> Scan::problemsOf(UnitIndex unit) const {
  const UnitRecord& record = *state_->units[unit];
  std::vector<Problem> problems;
  if (record.exact) return problems;
  for (const std::string& fault : record.faults) problems.push_back({pathOf(record.source), 0, fault});
  for (const NameId fault : record.commandFaults) {
    problems.push_back({pathOf(record.source), 0, state_->tables->names.text(fault)});
  }
  for (const Visit* visit : record.entries) addProblemsOf(*visit, *state_, problems);
  return sortedUnique(std::move(problems));
}

std::vector<Problem> Scan::problems() const {
  std::vector<Problem> problems;
  std::map<NameId, std::vector<FileId>> sourcesByFault;
  for (const auto& unit : state_->units) {
    for (const std::string& fault : unit->faults) problems.push_back({pathOf(unit->source), 0, fault});
    for (const NameId fault : unit->commandFaults) sourcesByFault[fault].push_back(unit->source);
  }
  for (const auto& [fault, sources] : sourcesByFault) {
    std::string message = state_->tables->names.text(fault);
    if (sources.size() > 1) message += fmt::format(" (here and in {} more of the units)", sources.size() - 1);
    problems.push_back({pathOf(sources.front()), 0, std::move(message)});
  }
  for (const Visit* visit : state_->faultyVisits()) addProblemsOf(*visit, *state_, problems);
  for (const Import* import : modules().unresolved())
    problems.push_back({pathOf(import->at.file), import->at.line, unresolvedImportMessage(*import)});
  return sortedUnique(std::move(problems));
}

}  // namespace includelens
