#include "graph/advice/review/edit_writer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <md5.h>

#include "graph/names/include_spelling.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t maxNamesShown = 4;

std::string howMany(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::uint32_t> linesThatMayBring(const MergedGraph& graph, NodeId file, const Need& need) {
  std::vector<std::uint32_t> lines;
  for (const std::vector<NodeLink>* links : {&graph[file].links, &graph[file].inactiveLinks}) {
    for (const NodeLink& link : *links) {
      const NodeSet& reach = graph.possibleReachOf(link.target);
      if (reach.has(need.header) || reach.hasAny(need.providers)) lines.push_back(link.line);
    }
  }
  return sortedUnique(std::move(lines));
}

}  // namespace

std::string namesText(std::span<const std::string> names) {
  std::string text;
  for (std::size_t at = 0; at < std::min(names.size(), maxNamesShown); ++at) {
    text += fmt::format("{}`{}`", at == 0 ? "" : ", ", names[at]);
  }
  return names.size() > maxNamesShown ? fmt::format("{} and {} more", text, names.size() - maxNamesShown)
                                      : text;
}

std::string needText(const MergedGraph& graph, const Need& need) {
  if (need.isOfGuard) {
    return fmt::format("{} may need {} for the unchecked code around `{}`", graph.shownPath(need.user),
                       graph.shownPath(need.providers[0]), need.reason);
  }
  if (need.names.empty()) {
    return fmt::format("{} {} needed: {}", graph.shownPath(need.providers[0]), need.isDoubt ? "may be" : "is",
                       need.reason);
  }
  return fmt::format("{} uses {}{}", graph.shownPath(need.user), namesText(need.names),
                     need.forwardOf == nullptr ? "" : " by pointer or reference only");
}

std::string writtenAt(const IndexedGraph& graph, NodeLine line) {
  const PlacedInclude& include = *graph.includeAt(line);
  return delimited(include.name, include.style);
}

std::string idOf(const IndexedGraph& graph, NodeLine line) {
  constexpr std::size_t digits = 8;
  const std::vector<PlacedInclude>& includes = graph.layoutOf(line.file).includes;
  const PlacedInclude* include = graph.includeAt(line);
  const auto repeats = std::count_if(includes.data(), include,
                                     [&](const PlacedInclude& one) { return one.name == include->name; });
  const std::string key = fmt::format("{}\n{}\n{}", graph.shownPath(line.file), include->name, repeats);
  char digest[MD5_DIGEST_STRING_LENGTH];
  MD5Data(reinterpret_cast<const std::uint8_t*>(key.data()), key.size(), digest);
  return {digest, digits};
}

EditWriter::EditWriter(const Project& project, const Needs& needs)
    : project_(project),
      needs_(needs),
      speller_(project),
      standardHeadersFirst_(listsStandardHeadersFirst(project)) {
  for (const NodeId holder : project.files()) {
    for (const Need& need : needs[holder]) {
      if (need.user != holder && !need.names.empty()) leaningHeaders_.add(need.user);
    }
  }
}

void EditWriter::reserve(std::span<const NodeLine> lines) {
  for (const NodeLine line : lines) reserved_[line.file].insert(line.line);
}

const FileOutline& EditWriter::outlineOf(NodeId file) {
  return outlines_.try_emplace(file, project_, file, standardHeadersFirst_).first->second;
}

NewInclude EditWriter::includeFor(Repair repair) {
  const Need& need = needOf(repair);
  const NodeId file = siteOf(repair);
  const std::string& spelling = speller_.spellingOf(need.header, file);
  NewInclude include{spelling, groupOf(project_, need.header,
                                       spelling[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted)};
  include.looksUnused = need.isHidden;
  include.besideLine = need.besideLine;
  if (file == repair.holder) include.latestLine = need.repairLine;
  if (need.names.empty() && include.latestLine != anyLine) {
    include.earliestLine = include.latestLine;
  } else if (leaningHeaders_.has(need.header)) {
    // It goes no higher than the line that used to bring it.
    const std::uint32_t arrival =
        std::min(project_.lineBringing(file, need.header), project_.layoutOf(file).preambleEnd);
    include.earliestLine = std::min(arrival, include.latestLine);
  } else if (include.besideLine == 0 && !need.unconditional && file == repair.holder) {
    // Code outside a branch has not relied on a header that only this branch brought.
    include.besideLine = outlineOf(file).includeInMainBranch(linesThatMayBring(project_, file, need));
  }
  return include;
}

NewDeclaration EditWriter::declarationFor(Repair repair) const {
  const Need& need = needOf(repair);
  return {project_.scopeOf(*need.forwardOf), std::string(withoutQualifier(need.names[0])),
          need.forwardDeclaration()};
}

std::vector<Repair> EditWriter::repairsOf(std::span<const PlannedItem> items) const {
  std::set<std::pair<NodeId, NodeId>> included;
  for (const auto [file, header] : includesAddedBy(items)) included.emplace(file, header);
  std::vector<Repair> repairs;
  for (const PlannedItem& item : items) append(repairs, item.repairs);
  std::erase_if(repairs, [&](Repair repair) {
    return needOf(repair).forwardOf != nullptr &&
           included.contains({siteOf(repair), needOf(repair).forwardOf->file});
  });
  return repairs;
}

std::vector<AddedInclude> EditWriter::includesAddedBy(std::span<const PlannedItem> items) const {
  std::vector<AddedInclude> added;
  for (const PlannedItem& item : items) {
    for (const Repair repair : item.repairs) {
      if (needOf(repair).forwardOf == nullptr) added.push_back({siteOf(repair), needOf(repair).header});
    }
  }
  return added;
}

std::vector<LineEdit> EditWriter::editsOf(std::span<const PlannedItem> items,
                                          std::map<NodeId, FileChange> changes, bool avoidsReserved) {
  for (const PlannedItem& item : items) {
    for (const NodeLine line : item.lines) changes[line.file].removed.insert(line.line);
  }
  for (const Repair repair : repairsOf(items)) {
    FileChange& change = changes[siteOf(repair)];
    if (needOf(repair).forwardOf == nullptr) {
      change.includes.push_back(includeFor(repair));
    } else {
      change.declarations.push_back(declarationFor(repair));
    }
  }
  std::vector<LineEdit> edits;
  for (const auto& [file, change] : changes) {
    std::set<std::uint32_t> avoided;
    if (avoidsReserved)
      std::ranges::set_difference(reserved_[file], change.removed, std::inserter(avoided, avoided.end()));
    append(edits, editsFor(change, outlineOf(file), project_.pathOf(file), avoided));
  }
  std::ranges::sort(edits);
  return edits;
}

std::string EditWriter::summaryOf(const PlannedItem& item, AdviceKind kind) {
  const NodeLine first = item.lines[0];
  std::set<NodeId> others;
  std::set<NodeId> takers;  ///< These get the very header that the first line loses.
  std::set<std::string> narrower;
  std::vector<std::string> declared;
  for (const Repair repair : item.repairs) {
    const Need& need = needOf(repair);
    if (siteOf(repair) != first.file) {
      const bool takesIt = kind == AdviceKind::move && need.header == project_.targetAt(first);
      (takesIt ? takers : others).insert(siteOf(repair));
    } else if (need.forwardOf == nullptr) {
      narrower.insert(speller_.spellingOf(need.header, first.file));
    } else {
      declared.push_back(need.names[0]);
    }
  }
  const std::string include = writtenAt(project_, first);
  const std::string place = fmt::format("{}:{}", project_.shownPath(first.file), first.line);
  const std::string lighter =
      narrower.size() == 1 ? *narrower.begin() : howMany(narrower.size(), "lighter include");
  std::string summary = fmt::format("Remove {} from {}", include, place);
  if (kind == AdviceKind::forwardDeclare) {
    summary = fmt::format("Replace {} in {} with {}a forward declaration of {}", include, place,
                          narrower.empty() ? "" : lighter + " and ", namesText(sortedUnique(declared)));
  } else if (kind == AdviceKind::narrow) {
    summary = fmt::format("Replace {} in {} with {}", include, place, lighter);
  } else if (!takers.empty()) {
    summary = fmt::format(
        "Move {} from {} to the {} it", include, place,
        takers.size() == 1 ? "file that needs" : fmt::format("{} files that need", takers.size()));
    for (const NodeId taker : takers) others.erase(taker);
  }
  if (item.lines.size() > 1)
    summary += fmt::format("; remove {}", howMany(item.lines.size() - 1, "more include"));
  if (!others.empty())
    summary += fmt::format("; add includes or declarations to {}", howMany(others.size(), "file"));
  return summary;
}

Evidence EditWriter::evidenceFor(NodeLine removed, const PlannedItem& item) const {
  std::vector<std::string> needed;
  for (const Repair repair : item.repairs) {
    const Need& need = needOf(repair);
    if (repair.holder != removed.file || !project_[project_.targetAt(removed)].reach.hasAny(need.providers))
      continue;
    needed.insert(needed.end(), need.names.begin(), need.names.end());
    if (need.names.empty()) needed.push_back(project_.shownPath(need.providers[0]));
  }
  // No repair declares a class that another include declares already.
  for (const Need& need : needs_[removed.file]) {
    if (need.user == removed.file && need.forwardOf && need.forwardOf->file == project_.targetAt(removed))
      needed.insert(needed.end(), need.names.begin(), need.names.end());
  }
  const std::string use = needed.empty() ? "uses no name" : "needs only " + namesText(sortedUnique(needed));
  return {project_.pathOf(removed.file), removed.line,
          fmt::format("remove {}: the file {} from it", writtenAt(project_, removed), use)};
}

Advice EditWriter::describe(const PlannedItem& item) {
  Advice advice{.id = idOf(project_, item.lines[0]),
                .kind = kindOf(project_, needs_, item.lines[0], item.repairs),
                .include = writtenAt(project_, item.lines[0]),
                .removes = item.lines.size(),
                .edits = editsOf({&item, 1}, {}, true)};
  advice.summary = summaryOf(item, advice.kind);
  for (const NodeLine line : item.lines) advice.evidence.push_back(evidenceFor(line, item));
  std::set<std::pair<NodeId, std::string>> explained;
  for (const Repair repair : repairsOf({&item, 1})) {
    const Need& need = needOf(repair);
    const NodeId file = siteOf(repair);
    const bool includes = need.forwardOf == nullptr;
    const std::string text =
        includes ? "#include " + speller_.spellingOf(need.header, file) : need.forwardDeclaration();
    if (!explained.emplace(file, text).second) continue;
    const Place place = includes ? outlineOf(file).placeOf(includeFor(repair))
                                 : outlineOf(file).placeOf(declarationFor(repair)).place;
    advice.evidence.push_back({project_.pathOf(file), place.line,
                               need.names.empty()
                                   ? fmt::format("add {}: {}", text, need.reason)
                                   : fmt::format("add {} for {}", text, namesText(need.names))});
  }
  std::stable_sort(advice.evidence.begin() + std::ssize(item.lines), advice.evidence.end(),
                   [](const Evidence& a, const Evidence& b) { return a.file < b.file; });
  return advice;
}

}  // namespace includelens::advice
