#include "graph/merged/indexed_graph.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/merged/offered_headers.hpp"
#include "graph/names/name_index.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxBytesIndexedUnasked = 32'000'000;

}  // namespace

bool affordsWholeIndex(const Scan& scan) { return scan.distinctBytes() <= maxBytesIndexedUnasked; }

bool affordsIndexAround(const Scan& scan, FileId file) {
  if (affordsWholeIndex(scan)) return true;
  FileSet counted;
  std::uint64_t bytes = 0;
  for (const UnitIndex unit : scan.readersOf(file)) {
    for (const FileId read : scan.filesOf(unit)) {
      if (!counted.has(read)) bytes += scan.stampOf(read).size;
      counted.add(read);
    }
    if (bytes > maxBytesIndexedUnasked) return false;
  }
  return true;
}

IndexedGraph::IndexedGraph(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control)
    : MergedGraph(snapshot, scope, control), indexed_(capacity()) {
  const NodeSet chosen = filesBearingOn(scope.focus);
  std::vector<NodeId> ids = files();
  std::erase_if(ids, [&](NodeId id) { return !chosen.has(id); });
  // A server would otherwise hold the names of a whole large project for good, after one request.
  const auto retention =
      affordsWholeIndex(scan()) ? NameIndex::Retention::lasting : NameIndex::Retention::whileInUse;
  const NameIndex index = snapshot.names();
  parallelFor(control, "Indexing names", ids.size(),
              [&](std::size_t item, unsigned) { indexFile(index, ids[item], retention); });

  const auto noNames = std::make_shared<const FileNames>("", noFile, true);
  for (const NodeId id : files()) {
    if (!(*this)[id].isStandard) continue;
    standardHeaders_[baseNameOf(pathOf(id))].push_back(id);
    indexed_[(*this)[id].asWritten] = {.names = noNames, .path = &pathOf(id)};
  }
  std::vector<const FileNames*> names;
  std::vector<const Layout*> layouts(capacity());
  for (const NodeId id : ids) {
    names.push_back(&namesOf(id));
    layouts[id] = &layoutOf(id);
    for (const NameKey macro : namesOf(id).testedMacros) tests_.push_back({macro, id});
  }
  declarations_ = DeclarationTable(names);
  std::ranges::stable_sort(tests_, {}, &MacroTest::macro);
  markConditionalLinks(layouts, control);
  inheritPragmas();
  findIncludable(control);
}

void IndexedGraph::indexFile(const NameIndex& index, NodeId id, NameIndex::Retention retention) {
  const Node& node = (*this)[id];
  IndexedFile& file = indexed_[id];
  file = {.path = &pathOf(id), .isOwn = node.own, .isStandard = node.isStandard};
  file.names = node.unbuilt ? std::make_shared<const FileNames>(textOf(id), id, false)
                            : index.namesOf(scanned(id), retention);
  const FileDeclarations& declared = file.names->declared;
  if (node.own) file.layout = file.names->layout;
  file.effects = {.definesObjects = node.own && declared.definesObjects,
                  .definesSymbols = node.mayExtend() && declared.definesSymbols,
                  .usesNamespace = node.own && declared.usesNamespace,
                  .codePragmas = file.names->codePragmas};
  if (!node.mayExtend()) return;
  file.effects.extensions = declared.extensions;
  file.effects.macros = file.names->macros;
}

// A header that includes a push and then its pop leaves nothing behind.
void IndexedGraph::inheritPragmas() {
  std::vector<NodeId> order = files();
  std::ranges::stable_sort(order, {}, [this](NodeId id) { return (*this)[id].rank; });
  for (const NodeId id : order) {
    LastingPragmas& pragmas = indexed_[id].effects.codePragmas;
    for (const NodeLink& link : (*this)[id].links) {
      pragmas.depth += std::clamp(effectsOf(link.target).codePragmas.depth, -1, 1);
      pragmas.sets |= effectsOf(link.target).codePragmas.sets;
    }
  }
}

std::span<const NodeId> IndexedGraph::standardHeadersNamed(std::string_view name) const {
  const auto found = standardHeaders_.find(name);
  return found == standardHeaders_.end() ? std::span<const NodeId>() : found->second;
}

bool IndexedGraph::isPlainInclude(NodeLine at, bool ofOwnFile) {
  if (!isIndexed(at.file) && layoutOf(at.file).includes.empty()) {
    const std::string text = textOf(at.file);
    indexed_[at.file].layout = includelens::layoutOf(text, tokenizeCode(text));
  }
  const PlacedInclude* include = includeAt(at);
  return include && !include->inBraces && (ofOwnFile || !include->conditional) &&
         include->style != IncludeStyle::computed;
}

void IndexedGraph::findIncludable(const TaskControl& control) {
  for (const NodeId id : scan().files()) {
    const Node& file = (*this)[id];
    if (!isIndexed(id)) continue;
    // Indexed includers are tried first, as any other has to be read from disk.
    const auto isPlainIn = [&](bool indexed) {
      return std::ranges::any_of(file.includedAt, [&](NodeLine at) {
        return isIndexed(at.file) == indexed && isPlainInclude(at, file.own);
      });
    };
    indexed_[id].includable = (file.isStandard || isPlainIn(true) || isPlainIn(false)) &&
                              (!file.own || (isGuarded(id) && hasHeaderName(pathOf(id))));
    if (indexed_[id].includable) includable_.push_back(id);
  }
  const std::vector<NodeId> offered = findOfferedHeaders(*this);
  addReachOf(offered, control);
  for (const NodeId id : offered) indexed_[id].includable = indexed_[id].offered = true;
  std::ranges::stable_sort(includable_, {},
                           [&](NodeId id) { return std::pair((*this)[id].reachBytes, (*this)[id].rank); });
}

}  // namespace includelens
