#include "graph/advice/edit/edit_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t maxNamesShown = 4;

std::string delimited(const IncludeLine& include) {
  return include.style == IncludeStyle::angled ? '<' + include.name + '>' : '"' + include.name + '"';
}

std::string howMany(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string namesText(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t at = 0; at < std::min(names.size(), maxNamesShown); ++at) {
    text += fmt::format("{}`{}`", at == 0 ? "" : ", ", names[at]);
  }
  return names.size() > maxNamesShown ? fmt::format("{} and {} more", text, names.size() - maxNamesShown)
                                      : text;
}

std::string needText(const Project& project, const Need& need) {
  if (need.names.empty()) {
    return fmt::format("{} is needed: {}", project.shownPath(need.providers[0]), need.reason);
  }
  return fmt::format("{} uses {}{}", project.shownPath(need.user), namesText(need.names),
                     need.forward.empty() ? "" : " by pointer or reference only");
}

// A header that relied on its includer's includes is made self-contained where possible.
FileId EditWriter::siteOf(Repair repair) const {
  const Need& need = needs_[repair.holder][repair.need];
  const ProjectFile& user = project_[need.user];
  const bool closesCycle = need.forward.empty() && project_[need.header].reach.has(need.user);
  return !need.names.empty() && user.editable && user.includable && !closesCycle ? need.user : repair.holder;
}

// An include goes after the last of its kind (own or external), and a declaration after the opening includes.
std::uint32_t EditWriter::lineFor(FileId file, FileId header) const {
  const ProjectFile& includer = project_[file];
  std::uint32_t line = includer.layout.preambleEnd;
  if (header == noFile) return line;
  for (const Link& link : includer.links) {
    const PlacedInclude* include = includer.layout.includeAt(link.line);
    if (include && !include->conditional && link.line < includer.layout.preambleEnd &&
        project_[link.target].own == project_[header].own) {
      line = include->lastLine + 1;
    }
  }
  return line;
}

EditWriter::Insertion EditWriter::insertionFor(Repair repair) {
  const Need& need = needs_[repair.holder][repair.need];
  const FileId file = siteOf(repair);
  const bool ordered = file == repair.holder && need.repairLine != anyLine;
  FileLine at{file, ordered ? need.repairLine : lineFor(file, need.forward.empty() ? need.header : noFile)};
  while (reserved_.contains(at)) at.line = project_[file].layout.includeAt(at.line)->lastLine + 1;
  return {at, need.forward.empty() ? "#include " + spellingOf(need.header, file) : need.forward};
}

/// The project's own spellings come first, by frequency, and then ever longer suffixes of the path.
std::vector<std::string> EditWriter::spellingsOf(FileId header, FileId includer) const {
  std::map<std::string, int> counts;
  for (const FileLine at : project_[header].includedAt) {
    const PlacedInclude* include = project_[at.file].layout.includeAt(at.line);
    if (include && include->style != IncludeStyle::computed) ++counts[delimited(*include)];
  }
  std::vector<std::string> spellings;
  for (const auto& [spelling, count] : counts) spellings.push_back(spelling);
  std::ranges::stable_sort(spellings, std::greater(), [&](const std::string& one) { return counts[one]; });
  const std::string& path = project_.pathOf(header);
  for (std::string_view folder = folderOf(path); folder.size() > 1; folder = folderOf(folder)) {
    spellings.push_back('"' + path.substr(folder.size() + 1) + '"');
  }
  spellings.push_back('"' + pathBetween(folderOf(project_.pathOf(includer)), path) + '"');
  return spellings;
}

bool EditWriter::findsInUnits(const std::string& spelling, FileId header, FileId includer) const {
  const std::string_view name = std::string_view(spelling).substr(1, spelling.size() - 2);
  const IncludeStyle style = spelling[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted;
  return std::ranges::all_of(project_.searchContextsOf(includer), [&](UnitIndex unit) {
    const std::optional<std::string> found =
        project_.scan().resolverFor(unit)(name, style, project_.pathOf(includer));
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
bool EditWriter::findsInUnbuilt(const std::string& spelling, FileId header, FileId includer) const {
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

const std::string& EditWriter::spellingOf(FileId header, FileId includer) {
  std::string& chosen = spellings_[{header, includer}];
  if (!chosen.empty()) return chosen;
  for (std::string& spelling : spellingsOf(header, includer)) {
    chosen = std::move(spelling);
    if (project_[includer].unbuilt ? findsInUnbuilt(chosen, header, includer)
                                   : findsInUnits(chosen, header, includer))
      break;
  }
  return chosen;
}

std::vector<AddedInclude> EditWriter::includesAddedBy(std::span<const PlannedItem> items) const {
  std::vector<AddedInclude> added;
  for (const PlannedItem& item : items) {
    for (const Repair repair : item.repairs) {
      const Need& need = needs_[repair.holder][repair.need];
      if (need.forward.empty()) added.push_back({siteOf(repair), need.header});
    }
  }
  return added;
}

std::vector<LineEdit> EditWriter::editsOf(std::span<const PlannedItem> items) {
  std::map<FileLine, std::set<std::string>> inserted;  // Includes sort before declarations.
  std::set<FileLine> removed;
  for (const PlannedItem& item : items) {
    removed.insert(item.lines.begin(), item.lines.end());
    for (const Repair repair : item.repairs) {
      Insertion insertion = insertionFor(repair);
      inserted[insertion.at].insert(std::move(insertion.text));
    }
  }
  for (const FileLine line : removed) inserted[line];
  std::vector<LineEdit> edits;
  for (const auto& [at, lines] : inserted) {
    const Layout& layout = project_[at.file].layout;
    LineEdit& edit = edits.emplace_back(LineEdit{project_.pathOf(at.file), at.line});
    if (removed.contains(at)) edit.remove = layout.includeAt(at.line)->lastLine - at.line + 1;
    if (at.line == layout.unendedLine + 1 && layout.unendedLine > 0) edit.insert = layout.lineEnd;
    for (const std::string& line : lines) edit.insert.append(line).append(layout.lineEnd);
  }
  std::ranges::sort(edits);
  return edits;
}

std::string EditWriter::writtenAt(FileLine line) const {
  return delimited(*project_[line.file].layout.includeAt(line.line));
}

void EditWriter::summarise(const PlannedItem& item, Advice& advice) {
  const FileLine first = item.lines[0];
  std::set<FileId> others;
  std::set<std::string> narrower;
  std::vector<std::string> declared;
  for (const Repair repair : item.repairs) {
    const Need& need = needs_[repair.holder][repair.need];
    if (siteOf(repair) != first.file) {
      others.insert(siteOf(repair));
    } else if (need.forward.empty()) {
      narrower.insert(spellingOf(need.header, first.file));
    } else {
      declared.push_back(need.names[0]);
    }
  }
  const std::string include = writtenAt(first);
  const std::string place = fmt::format("{}:{}", project_.shownPath(first.file), first.line);
  const std::string lighter =
      narrower.size() == 1 ? *narrower.begin() : howMany(narrower.size(), "lighter include");
  if (!declared.empty()) {
    advice.kind = AdviceKind::forwardDeclare;
    advice.summary = fmt::format("Replace {} in {} with {}a forward declaration of {}", include, place,
                                 narrower.empty() ? "" : lighter + " and ", namesText(declared));
  } else if (!narrower.empty()) {
    advice.kind = AdviceKind::narrow;
    advice.summary = fmt::format("Replace {} in {} with {}", include, place, lighter);
  } else if (!others.empty()) {
    advice.kind = AdviceKind::move;
    advice.summary = fmt::format(
        "Move {} from {} to the {} it", include, place,
        others.size() == 1 ? "file that needs" : fmt::format("{} files that need", others.size()));
    others.clear();
  } else {
    advice.summary = fmt::format("Remove {} from {}", include, place);
  }
  if (item.lines.size() > 1)
    advice.summary += fmt::format("; remove {}", howMany(item.lines.size() - 1, "more include"));
  if (!others.empty())
    advice.summary += fmt::format("; add includes or declarations to {}", howMany(others.size(), "file"));
}

Advice EditWriter::describe(const PlannedItem& item) {
  Advice advice{.edits = editsOf({&item, 1})};
  summarise(item, advice);
  for (const FileLine line : item.lines) {
    std::vector<std::string> needed;
    for (const Repair repair : item.repairs) {
      const Need& need = needs_[repair.holder][repair.need];
      if (repair.holder == line.file && project_[project_.targetAt(line)].reach.hasAny(need.providers))
        append(needed, need.names.empty() ? std::vector{project_.shownPath(need.providers[0])} : need.names);
    }
    const std::string use = needed.empty() ? "uses no name" : "needs only " + namesText(sortedUnique(needed));
    advice.evidence.push_back({project_.pathOf(line.file), line.line,
                               fmt::format("remove {}: the file {} from it", writtenAt(line), use)});
  }
  std::set<std::pair<FileLine, std::string>> explained;
  for (const Repair repair : item.repairs) {
    const Need& need = needs_[repair.holder][repair.need];
    const auto [at, text] = insertionFor(repair);
    if (!explained.emplace(at, text).second) continue;
    advice.evidence.push_back({project_.pathOf(at.file), at.line,
                               need.names.empty()
                                   ? fmt::format("add {}: {}", text, need.reason)
                                   : fmt::format("add {} for {}", text, namesText(need.names))});
  }
  std::stable_sort(advice.evidence.begin() + std::ssize(item.lines), advice.evidence.end(),
                   [](const Evidence& a, const Evidence& b) { return a.file < b.file; });
  return advice;
}

}  // namespace includelens::advice
