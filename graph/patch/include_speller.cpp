#include "graph/patch/include_speller.hpp"

#include <algorithm>

namespace includelens::advice {

std::vector<Precedent> IncludeSpeller::precedentsFor(FileId header) const {
  std::vector<Precedent> precedents;
  for (const FileLine at : project_[header].includedAt) {
    const PlacedInclude* include = project_[at.file].layout.includeAt(at.line);
    if (include && include->style != IncludeStyle::computed)
      precedents.push_back({project_.pathOf(at.file), delimited(include->name, include->style)});
  }
  return precedents;
}

// A header that only its neighbours include so far is best spelled as other folders spell those.
std::vector<Precedent> IncludeSpeller::borrowedPrecedentsFor(FileId header) const {
  const std::string& path = project_.pathOf(header);
  const auto isBeside = [&](FileLine at) { return folderOf(project_.pathOf(at.file)) == folderOf(path); };
  std::vector<Precedent> precedents = precedentsFor(header);
  if (!project_[header].own || !std::ranges::all_of(project_[header].includedAt, isBeside)) return precedents;
  for (const FileLine at : project_[header].includedAt) {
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
std::vector<std::string> IncludeSpeller::candidatesFor(FileId header, FileId includer) const {
  const std::string& path = project_.pathOf(header);
  std::vector<std::string> spellings =
      spellingsOf(path, project_.pathOf(includer), borrowedPrecedentsFor(header), IncludeStyle::quoted);
  for (const Link& link : project_[includer].links) {
    const PlacedInclude* include = project_[includer].layout.includeAt(link.line);
    const bool isOwnHeader =
        project_[includer].isSource && include == project_[includer].layout.includes.data();
    if (!project_[header].own || !include || include->style == IncludeStyle::computed || isOwnHeader ||
        folderOf(project_.pathOf(link.target)) != folderOf(path))
      continue;
    const std::string folder = include->name.substr(0, include->name.rfind('/') + 1);
    spellings.insert(spellings.begin(), delimited(folder + std::string(baseNameOf(path)), include->style));
  }
  return spellings;
}

bool IncludeSpeller::findsInUnits(const std::string& spelling, FileId header, FileId includer) const {
  return std::ranges::all_of(project_.searchContextsOf(includer), [&](UnitIndex unit) {
    const std::optional<std::string> found =
        resolveSpelling(project_.scan().resolverFor(unit), spelling, project_.pathOf(includer));
    if (!found) return false;
    if (*found == project_.pathOf(header)) return true;
    // Units for different targets have their own copies of the standard headers.
    if (!project_[header].own && !isWithin(project_.root(), *found)) return true;
    // Other search paths may lead to their own copy of a header, such as a generated one.
    const std::optional<FileId> copy = project_.scan().find(*found);
    return copy && project_.searchContextsOf(*copy).contains(unit) &&
           !project_.searchContextsOf(header).contains(unit);
  });
}

// An unbuilt file's search path is unknown, but it must have each folder that its includes rely on.
bool IncludeSpeller::findsInUnbuilt(const std::string& spelling, FileId header, FileId includer) const {
  if (!project_[header].own) return true;
  const auto isBeside = [&](FileId file, std::string_view name, FileId target) {
    return normalPath(joinPath(folderOf(project_.pathOf(file)), name)) == project_.pathOf(target);
  };
  const std::string_view name = std::string_view(spelling).substr(1, spelling.size() - 2);
  if (spelling[0] == '"' && isBeside(includer, name, header)) return true;
  const std::string_view folder = startOfName(project_.pathOf(header), name);
  bool searched = false;
  project_[includer].reach.forEachNotIn({}, [&](FileId file) {
    for (const Link& link : project_[file].links) {
      const PlacedInclude* include = searched ? nullptr : project_[file].layout.includeAt(link.line);
      if (!include || (include->style != IncludeStyle::angled && isBeside(file, include->name, link.target)))
        continue;
      searched = startOfName(project_.pathOf(link.target), include->name) == folder;
    }
  });
  return searched && !folder.empty();
}

const std::string& IncludeSpeller::spellingOf(FileId header, FileId includer) {
  std::string& chosen = spellings_[{header, includer}];
  if (chosen.empty() && project_[header].isStandard)
    chosen = delimited(baseNameOf(project_.pathOf(header)), IncludeStyle::angled);
  if (!chosen.empty()) return chosen;
  for (std::string& spelling : candidatesFor(header, includer)) {
    chosen = std::move(spelling);
    if (project_[includer].unbuilt ? findsInUnbuilt(chosen, header, includer)
                                   : findsInUnits(chosen, header, includer))
      break;
  }
  return chosen;
}

std::string IncludeSpeller::downstreamSpellingOf(FileId header, FileId publicHeader) {
  const std::string& path = project_.pathOf(header);
  const std::string outsider = "/downstream.cpp";
  if (project_[header].own) {
    for (std::string& spelling :
         spellingsOf(path, outsider, borrowedPrecedentsFor(header), IncludeStyle::angled)) {
      const bool isFound = std::ranges::any_of(project_.searchContextsOf(publicHeader), [&](UnitIndex unit) {
        return resolveSpelling(project_.scan().resolverFor(unit), spelling, outsider) == path;
      });
      if (isFound && spelling.size() < path.size()) return std::move(spelling);
    }
  }
  return spellingOf(header, publicHeader);
}

}  // namespace includelens::advice
