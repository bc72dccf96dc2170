#include "graph/patch/include_speller.hpp"

#include <algorithm>

#include "graph/support/words.hpp"

namespace includelens {

std::vector<Precedent> IncludeSpeller::precedentsFor(NodeId header) const {
  std::vector<Precedent> precedents;
  for (const NodeLine at : graph_[header].includedAt) {
    const PlacedInclude* include = graph_.includeAt(at);
    if (include && include->style != IncludeStyle::computed)
      precedents.push_back({graph_.pathOf(at.file), delimited(include->name, include->style)});
  }
  return precedents;
}

// A header that only its neighbours include so far is best spelled as other folders spell those.
std::vector<Precedent> IncludeSpeller::borrowedPrecedentsFor(NodeId header) const {
  const std::string& path = graph_.pathOf(header);
  const auto isBeside = [&](NodeLine at) { return folderOf(graph_.pathOf(at.file)) == folderOf(path); };
  std::vector<Precedent> precedents = precedentsFor(header);
  if (!graph_[header].own || !std::ranges::all_of(graph_[header].includedAt, isBeside)) return precedents;
  for (const NodeLine at : graph_[header].includedAt) {
    for (Precedent precedent : precedentsFor(at.file)) {
      std::string& spelling = precedent.spelling;
      const std::size_t name = spelling.find_last_of("/<\"", spelling.size() - 2) + 1;
      spelling.replace(name, spelling.size() - 1 - name, baseNameOf(path));
      if (folderOf(precedent.includer) != folderOf(path)) precedents.push_back(std::move(precedent));
    }
  }
  return precedents;
}

// The way in which the includer writes the header's neighbours comes before what other files do.
std::vector<std::string> IncludeSpeller::candidatesFor(NodeId header, NodeId includer) const {
  const std::string& path = graph_.pathOf(header);
  std::vector<std::string> spellings =
      spellingsOf(path, graph_.pathOf(includer), borrowedPrecedentsFor(header), IncludeStyle::quoted);
  for (const NodeLink& link : graph_[includer].links) {
    const PlacedInclude* include = graph_.layoutOf(includer).includeAt(link.line);
    const bool isOwnHeader =
        graph_[includer].isSource && include == graph_.layoutOf(includer).includes.data();
    if (!graph_[header].own || !include || include->style == IncludeStyle::computed || isOwnHeader ||
        folderOf(graph_.pathOf(link.target)) != folderOf(path))
      continue;
    const std::string folder = include->name.substr(0, include->name.rfind('/') + 1);
    spellings.insert(spellings.begin(), delimited(folder + std::string(baseNameOf(path)), include->style));
  }
  return spellings;
}

bool IncludeSpeller::findsInUnits(const std::string& spelling, NodeId header, NodeId includer) const {
  return std::ranges::all_of(graph_.searchContextsOf(includer), [&](UnitIndex unit) {
    const std::optional<std::string> found =
        resolveSpelling(graph_.scan().resolverFor(unit), spelling, graph_.pathOf(includer));
    if (!found) return false;
    if (*found == graph_.pathOf(header)) return true;
    // Units for different targets have their own copies of the standard headers.
    if (!graph_[header].own && !isWithin(graph_.root(), *found)) return true;
    // Other search paths may lead to their own copy of a header, such as a generated one.
    const std::optional<NodeId> copy = graph_.scan().find(*found);
    return copy && graph_.searchContextsOf(*copy).contains(unit) &&
           !graph_.searchContextsOf(header).contains(unit);
  });
}

// An unbuilt file's search path is unknown, but it must have each folder that its includes rely on.
bool IncludeSpeller::findsInUnbuilt(const std::string& spelling, NodeId header, NodeId includer) const {
  if (!graph_[header].own) return true;
  const auto isBeside = [&](NodeId file, std::string_view name, NodeId target) {
    return normalPath(joinPath(folderOf(graph_.pathOf(file)), name)) == graph_.pathOf(target);
  };
  const std::string_view name = std::string_view(spelling).substr(1, spelling.size() - 2);
  if (spelling[0] == '"' && isBeside(includer, name, header)) return true;
  const std::string_view folder = startOfName(graph_.pathOf(header), name);
  bool searched = false;
  graph_[includer].reach.forEachNotIn({}, [&](NodeId file) {
    for (const NodeLink& link : graph_[file].links) {
      const PlacedInclude* include = searched ? nullptr : graph_.layoutOf(file).includeAt(link.line);
      if (!include || (include->style != IncludeStyle::angled && isBeside(file, include->name, link.target)))
        continue;
      searched = startOfName(graph_.pathOf(link.target), include->name) == folder;
    }
  });
  return searched && !folder.empty();
}

// Beside `qstring.h` lies `QString`, which only includes it and is the name that users write.
std::string IncludeSpeller::spellingOfOffered(NodeId header) const {
  constexpr std::uint64_t maxBytesOfAlias = 256;
  const FileSystem& files = graph_.scan().fileSystem();
  const std::string& own = graph_.pathOf(header);
  std::string path = own;
  for (const FolderItem& item : files.itemsIn(std::string(folderOf(own)))) {
    const std::string other = joinPath(folderOf(own), item.name);
    if (item.name != stemOf(own) && inLowerCase(item.name) == stemOf(own) &&
        files.readTextOrEmpty(other, maxBytesOfAlias).find(baseNameOf(own)) != std::string::npos)
      path = other;
  }
  const Scan::Resolver resolver = graph_.scan().resolverFor(graph_.readersOf(header)[0]);
  const std::vector<std::string> spellings = spellingsOf(path, own, {}, IncludeStyle::angled);
  const auto found = std::ranges::find(spellings, path, [&](const std::string& spelling) {
    return resolveSpelling(resolver, spelling, "/no folder/source").value_or("");
  });
  return found == spellings.end() ? "" : *found;
}

const std::string& IncludeSpeller::spellingOf(NodeId header, NodeId includer) {
  std::string& chosen = spellings_[{header, includer}];
  if (chosen.empty() && graph_[header].isStandard)
    chosen = delimited(baseNameOf(graph_.pathOf(header)), IncludeStyle::angled);
  if (chosen.empty() && graph_.isOffered(header)) chosen = spellingOfOffered(header);
  if (!chosen.empty()) return chosen;
  for (std::string& spelling : candidatesFor(header, includer)) {
    chosen = std::move(spelling);
    if (graph_[includer].unbuilt ? findsInUnbuilt(chosen, header, includer)
                                 : findsInUnits(chosen, header, includer))
      break;
  }
  return chosen;
}

std::string IncludeSpeller::downstreamSpellingOf(NodeId header, NodeId publicHeader) {
  const std::string& path = graph_.pathOf(header);
  const std::string outsider = "/downstream.cpp";
  if (graph_[header].own) {
    for (std::string& spelling :
         spellingsOf(path, outsider, borrowedPrecedentsFor(header), IncludeStyle::angled)) {
      const bool isFound = std::ranges::any_of(graph_.searchContextsOf(publicHeader), [&](UnitIndex unit) {
        return resolveSpelling(graph_.scan().resolverFor(unit), spelling, outsider) == path;
      });
      if (isFound && spelling.size() < path.size()) return std::move(spelling);
    }
  }
  return spellingOf(header, publicHeader);
}

}  // namespace includelens
