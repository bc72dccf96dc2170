#include "graph/advice/project.hpp"

#include <algorithm>
#include <map>

#include "graph/analysis/unit_walk.hpp"
#include "graph/commands/build_folder.hpp"
#include "graph/paths.hpp"
#include "graph/platform/files.hpp"

namespace includelens::advice {

std::string bytesOf(const Scan& scan, FileId file) {
  if (scan.replacedTexts().contains(scan.pathOf(file))) return scan.textOf(file);
  std::string bytes;
  platform::readFileInto(scan.pathOf(file), UINT32_MAX, bytes);
  return bytes;
}

bool hasHeaderName(std::string_view path) {
  static constexpr std::string_view extensions[] = {"", ".h", ".H", ".hh", ".hpp", ".hxx", ".h++", ".cuh"};
  return std::ranges::find(extensions, extensionOf(path)) != std::end(extensions);
}

Project::Project(std::shared_ptr<const Scan> scan, std::string root, std::optional<FileId> focus,
                 const TaskControl& control)
    : scan_(std::move(scan)), root_(std::move(root)) {
  classifyFiles();
  weighFiles(control);
  linkFiles();
  findReach(control);
  chooseFilesToIndex(focus);
  readFiles(control);
  findIncludable();
}

FileId Project::targetAt(FileLine line) const {
  const std::vector<Link>& links = files_[line.file].links;
  const auto link = std::ranges::find(links, line.line, &Link::line);
  return link == links.end() ? noFile : link->target;
}

std::string Project::shownPath(FileId file) const {
  return std::string(displayPath(root_, scan_->pathOf(file)));
}

std::string Project::textOf(FileId file) const {
  try {
    return scan_->textOf(file);
  } catch (const InputError&) {
    return {};
  }
}

/// Returns the folders within the root that the build treats as somebody else's.
std::set<std::string> Project::readSearchPaths() {
  std::map<std::string, UnitIndex> firstWithPath;
  std::set<std::string> systemFolders;
  for (UnitIndex unit = 0; unit < scan_->unitCount(); ++unit) {
    const PreprocessorSetup setup = scan_->setups().setupFor(scan_->database().entries[unit]);
    std::string key = std::to_string(setup.firstAngled);
    for (const SearchFolder& folder : setup.searchPath) (key += folder.system ? '\1' : '\0') += folder.path;
    const auto [first, added] = firstWithPath.try_emplace(std::move(key), unit);
    searchesLike_.push_back(first->second);
    for (const SearchFolder& folder : setup.searchPath) {
      if (!added || !folder.system) continue;
      std::string real = platform::realPath(folder.path);
      if (real != root_ && isWithin(root_, real)) systemFolders.insert(std::move(real));
    }
  }
  return systemFolders;
}

std::set<UnitIndex> Project::searchContextsOf(FileId file) const {
  std::set<UnitIndex> units;
  for (const UnitIndex reader : scan_->readersOf(file)) units.insert(searchesLike_[reader]);
  return units;
}

void Project::classifyFiles() {
  FileId last = 0;
  for (const FileId file : scan_->files()) last = std::max(last, file);
  for (UnitIndex unit = 0; unit < scan_->unitCount(); ++unit) last = std::max(last, scan_->sourceOf(unit));
  files_.resize(last + std::size_t{1});
  for (UnitIndex unit = 0; unit < scan_->unitCount(); ++unit) ++files_[scan_->sourceOf(unit)].units;

  const std::set<std::string> systemFolders = readSearchPaths();
  const std::string buildFolder = separateBuildFolder(scan_->database(), root_);
  for (const FileId id : scan_->files()) {
    const std::string& path = scan_->pathOf(id);
    const auto holdsIt = [&](const std::string& folder) { return !folder.empty() && isWithin(folder, path); };
    const bool projects = holdsIt(root_) && std::ranges::none_of(systemFolders, holdsIt);
    files_[id].own = projects || files_[id].units > 0;
    files_[id].editable = projects && !holdsIt(buildFolder);
  }
}

void Project::weighFiles(const TaskControl& control) {
  std::vector sums(control.workersFor(scan_->unitCount()), std::vector<std::int64_t>(capacity()));
  parallelFor(control, {}, scan_->unitCount(), [&](std::size_t unit, unsigned worker) {
    const UnitGraph graph = scan_->graphOf(static_cast<UnitIndex>(unit));
    for (const UnitGraph::Entry& entry : graph.entries) sums[worker][entry.file] += entry.codeBytes;
  });
  for (const FileId file : scan_->files()) {
    std::int64_t total = 0;
    for (const std::vector<std::int64_t>& sum : sums) total += sum[file];
    files_[file].ownBytes = total / std::ssize(scan_->readersOf(file));
    codeBytes_ += total;
  }
}

// An edit in the focus can only deprive the files that reach it, and these can only name what they reach.
void Project::chooseFilesToIndex(std::optional<FileId> focus) {
  FileSet chosen(capacity());
  for (const FileId id : scan_->files()) {
    if (!focus || id == *focus) chosen.add(id);
    if (focus && files_[id].reach.has(*focus)) chosen.addAll(files_[id].reach);
  }
  chosen.forEachNotIn({}, [this](FileId id) { files_[id].indexed = true; });
}

void Project::readFiles(const TaskControl& control) {
  std::vector<FileId> ids = scan_->files();
  std::erase_if(ids, [this](FileId id) { return !files_[id].indexed; });
  std::vector<std::vector<Declaration>> found(ids.size());
  parallelFor(control, "Indexing names", ids.size(), [&](std::size_t item, unsigned) {
    ProjectFile& file = files_[ids[item]];
    const std::string text = textOf(ids[item]);
    const TokenizedText tokens = tokenize(text);
    FileDeclarations declared = declarationsOf(tokens);
    if (file.own) file.layout = layoutOf(text, tokens);
    file.editable = file.editable && !text.empty() && bytesOf(*scan_, ids[item]).ends_with(text);
    file.hasEffects = file.own && declared.hasEffects;
    file.scopes = std::move(declared.scopes);
    for (Declaration& declaration : declared.declarations) {
      declaration.file = ids[item];
      if (file.own || declaration.kind != Declaration::Kind::member) found[item].push_back(declaration);
    }
  });
  for (const std::vector<Declaration>& some : found) {
    declarations_.insert(declarations_.end(), some.begin(), some.end());
  }
  std::stable_sort(declarations_.begin(), declarations_.end(),
                   [](const Declaration& a, const Declaration& b) { return a.name < b.name; });
}

void Project::linkFiles() {
  for (const ScannedEdge& edge : scan_->edges()) {
    if (!files_[edge.from].own) continue;
    files_[edge.from].links.push_back({edge.to, edge.line});
    files_[edge.to].includedAt.push_back({edge.from, edge.line});
  }
  // Ids depend on the order in which threads met the files; advice must not.
  for (ProjectFile& file : files_) {
    std::ranges::sort(file.includedAt, {}, [&](FileLine at) {
      return std::pair(std::string_view(scan_->pathOf(at.file)), at.line);
    });
  }
}

// Within one unit, since merging units would invent routes through unguarded headers.
FileSet Project::externalReach(FileId file) const {
  const std::span<const UnitIndex> readers = scan_->readersOf(file);
  const std::span<const UnitIndex> ofIncluder = scan_->readersOf(files_[file].includedAt[0].file);
  const auto common = std::ranges::find_if(
      ofIncluder, [&](UnitIndex unit) { return std::ranges::binary_search(readers, unit); });
  const UnitGraph graph = scan_->graphOf(common == ofIncluder.end() ? readers[0] : *common);
  const UnitWalk walk(graph, entriesOf(graph, file));
  FileSet reach(capacity());
  for (const EntryIndex entry : walk.reached()) reach.add(graph.entries[entry].file);
  return reach;
}

FileSet Project::ownReach(FileId file) const {
  FileSet reach(capacity());
  FileSet visited(capacity());
  visited.add(file);
  for (std::vector<FileId> pending{file}; !pending.empty();) {
    const ProjectFile& next = files_[pending.back()];
    pending.pop_back();
    if (!next.own) reach.addAll(next.reach);
    for (const Link& link : next.links) {
      if (!visited.has(link.target)) pending.push_back(link.target);
      visited.add(link.target);
    }
  }
  reach.addAll(visited);
  return reach;
}

void Project::findReach(const TaskControl& control) {
  for (const bool own : {false, true}) {
    parallelFor(control, {}, scan_->files().size(), [&](std::size_t item, unsigned) {
      const FileId id = scan_->files()[item];
      ProjectFile& file = files_[id];
      if (file.own != own || (!own && file.includedAt.empty())) return;
      file.reach = own ? ownReach(id) : externalReach(id);
      file.rank = file.reach.size();
      file.reach.forEachNotIn({}, [&](FileId reached) { file.reachBytes += files_[reached].ownBytes; });
    });
  }
}

bool Project::isPlainInclude(FileLine at, bool ofOwnFile) {
  ProjectFile& includer = files_[at.file];
  if (!includer.indexed && includer.layout.includes.empty()) {
    const std::string text = textOf(at.file);
    includer.layout = layoutOf(text, tokenize(text));
  }
  const PlacedInclude* include = includer.layout.includeAt(at.line);
  return include && !include->inBraces && (ofOwnFile || !include->conditional) &&
         include->style != IncludeStyle::computed;
}

void Project::findIncludable() {
  for (const FileId id : scan_->files()) {
    ProjectFile& file = files_[id];
    if (!file.indexed) continue;
    // Indexed includers first, as any other has to be read.
    const auto isPlainIn = [&](bool indexed) {
      return std::ranges::any_of(file.includedAt, [&](FileLine at) {
        return files_[at.file].indexed == indexed && isPlainInclude(at, file.own);
      });
    };
    const bool includedPlainly = isPlainIn(true) || isPlainIn(false);
    file.includable =
        includedPlainly && (!file.own || (scan_->isGuarded(id) && hasHeaderName(scan_->pathOf(id))));
    if (file.includable) includable_.push_back(id);
  }
  std::ranges::stable_sort(includable_, {},
                           [&](FileId id) { return std::pair(files_[id].reachBytes, files_[id].rank); });
}

std::span<const Declaration> Project::declarationsNamed(NameKey name) const {
  return std::ranges::equal_range(declarations_, name, {}, &Declaration::name);
}

FileId Project::headerFor(std::span<const FileId> providers, const FileSet& seen) const {
  if (providers.size() == 1 && files_[providers[0]].includable) return providers[0];
  const auto found = std::ranges::find_if(
      includable_, [&](FileId header) { return seen.has(header) && files_[header].reach.hasAny(providers); });
  return found == includable_.end() ? noFile : *found;
}

}  // namespace includelens::advice
