#include "graph/proof/neighbours.hpp"

#include <tuple>

#include "graph/build/compilers/variant_commands.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

std::string_view languageByName(const std::string& path) { return languageOf({.file = path}, {}); }

}  // namespace

Neighbours::Neighbours(const MergedGraph& graph, std::span<const UnitIndex> lenders) : graph_(graph) {
  for (const UnitIndex unit : lenders)
    lenders_.emplace_back(unit, languageByName(graph.scan().database().entries[unit].file));
}

// A test's own target searches more folders than the library's does. The text has shown which those are.
const std::vector<std::string>& Neighbours::foldersLackedBy(UnitIndex lender, NodeId includer) {
  const auto [known, added] = lacked_.try_emplace({lender, includer});
  if (!added) return known->second;
  Scan::Resolver& resolver = resolvers_[lender];
  if (!resolver) resolver = graph_.scan().resolverFor(lender);
  for (const IncludeLine& include : includeLinesOf(graph_.textOf(includer))) {
    const NodeId target = graph_.targetAt({includer, include.line});
    if (target == noFile || include.style == IncludeStyle::computed ||
        resolver(include.name, include.style, graph_.pathOf(includer)))
      continue;
    const std::string_view folder = startOfName(graph_.pathOf(target), include.name);
    if (!folder.empty()) known->second.emplace_back(folder);
  }
  return known->second;
}

std::optional<Neighbours::Loan> Neighbours::commandFor(NodeId file) {
  const Scan& scan = graph_.scan();
  const std::string& path = graph_.pathOf(file);
  if (scan.database().isForeign(path)) return {};
  const std::string_view language = languageByName(path);
  std::optional<std::tuple<bool, PathSimilarity>> best;
  UnitIndex lender{};
  for (const auto& [unit, lendersLanguage] : lenders_) {
    if (graph_[file].isSource && lendersLanguage != language) continue;
    // Most headers of C compile as C++ too, but not the reverse.
    const std::tuple likeness(lendersLanguage == "c++",
                              pathSimilarity(scan.pathOf(scan.sourceOf(unit)), path));
    if (best && likeness <= *best) continue;
    best = likeness;
    lender = unit;
  }
  if (!best) return {};
  std::vector<std::string> folders;
  graph_[file].reach.forEachNotIn({}, [&](NodeId reached) {
    if (graph_[reached].own) append(folders, foldersLackedBy(lender, reached));
  });
  return Loan{lender, borrowedCommand(scan.database().entries[lender], path, sortedUnique(folders))};
}

}  // namespace includelens
