// The lists of all files and all edges of a scan, which an edit of a few units only adjusts.
#include <algorithm>
#include <iterator>

#include "graph/scan/scan_state.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

bool includesAlike(FileId file, const Scan::State& one, const Scan::State& other) {
  const scan::FileUse* ofOne = one.useOf(file);
  const scan::FileUse* ofOther = other.useOf(file);
  if (ofOne == nullptr || ofOther == nullptr || one.disk.find(file) != other.disk.find(file)) return false;
  return ofOne == ofOther ||
         std::ranges::equal(ofOne->visits, ofOther->visits,
                            [](const auto& left, const auto& right) { return left.first == right.first; });
}

void addWrittenEdgesOf(FileId file, const Scan::State& state, std::vector<ScannedEdge>& edges) {
  std::vector<ScannedEdge> own;
  for (const auto& [visit, entries] : state.useOf(file)->visits) {
    const lex::SourceFile& source = state.sourceOf(*visit);
    for (const scan::Visit::Include& include : visit->includes) {
      const lex::Directive& directive = source.directives[include.directive];
      if (include.target != noFile && isInclude(directive.kind))
        own.push_back({file, directive.line, include.target});
    }
  }
  append(edges, sortedUnique(std::move(own)));
}

std::vector<ScannedEdge> forcedEdgesOf(const scan::UnitRecords& units) {
  std::vector<ScannedEdge> edges;
  for (const auto& unit : units) {
    for (const scan::UnitRecord::Link& link : unit->links) {
      if (link.from != 0) break;
      edges.push_back({unit->source, 0, unit->entries[link.to]->file});
    }
  }
  return sortedUnique(std::move(edges));
}

}  // namespace

// A fault makes its unit inexact, and most builds have few such units.
std::vector<const scan::Visit*> Scan::State::faultyVisits() const {
  std::vector<bool> isSuspect(uses.size());
  for (const auto& unit : units) {
    if (unit->exact) continue;
    for (const FileId file : unit->files) isSuspect[file] = true;
  }
  std::vector<const scan::Visit*> visits;
  for (FileId file{}; file < uses.size(); ++file) {
    if (!isSuspect[file]) continue;
    for (const auto& [visit, entries] : uses[file]->visits) {
      if (!visit->faults.empty() || !sourceOf(*visit).problems.empty()) visits.push_back(visit);
    }
  }
  return visits;
}

void Scan::State::sortFiles(const State* earlier) const {
  if (earlier != nullptr) earlier->sortFiles(nullptr);
  std::call_once(filesSorted, [&] {
    const auto pathOfFile = [this](FileId file) -> const std::string& { return tables->paths.pathOf(file); };
    std::vector<FileId> added;
    for (FileId file{}; file < uses.size(); ++file) {
      if (uses[file] && (earlier == nullptr || earlier->useOf(file) == nullptr)) added.push_back(file);
    }
    std::ranges::sort(added, {}, pathOfFile);
    std::vector<FileId> kept = earlier != nullptr ? earlier->files : std::vector<FileId>();
    std::erase_if(kept, [this](FileId file) { return useOf(file) == nullptr; });
    std::ranges::merge(kept, added, std::back_inserter(files), {}, pathOfFile, pathOfFile);
  });
}

void Scan::State::gatherEdges(const State* earlier) const {
  if (earlier != nullptr) earlier->gatherEdges(nullptr);
  std::call_once(edgesGathered, [&] {
    std::span<const ScannedEdge> rest = earlier != nullptr ? earlier->edges : std::span<const ScannedEdge>();
    std::vector<ScannedEdge> written;
    written.reserve(rest.size() + rest.size() / 16);
    for (FileId file{}; file < uses.size(); ++file) {
      const std::span before(rest.begin(), std::ranges::find_if(rest, [&](const ScannedEdge& edge) {
                               return edge.from != file;
                             }));
      rest = rest.subspan(before.size());
      if (earlier != nullptr && includesAlike(file, *this, *earlier)) {
        std::ranges::copy_if(before, std::back_inserter(written),
                             [](const ScannedEdge& edge) { return edge.line != 0; });
      } else if (uses[file]) {
        addWrittenEdgesOf(file, *this, written);
      }
    }
    const std::vector<ScannedEdge> forced = forcedEdgesOf(units);
    append(written, forced);
    std::ranges::inplace_merge(written, written.end() - std::ssize(forced));
    edges = std::move(written);
  });
}

}  // namespace includelens
