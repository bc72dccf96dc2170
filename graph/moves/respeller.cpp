#include "graph/moves/respeller.hpp"

#include <algorithm>

#include "graph/analysis/reach/lookup.hpp"

namespace includelens {

const std::string& Respeller::realPathBeside(const std::string& includer, const std::string& name) {
  const auto [known, isNew] = realPaths_.try_emplace(joinPath(folderOf(includer), name));
  if (isNew) known->second = snapshot_.disk().realPath(known->first);
  return known->second;
}

Respeller::Search& Respeller::searchOf(UnitIndex unit) {
  const auto [search, isNew] = searches_.try_emplace(unit);
  if (!isNew) return search->second;
  const Scan& scan = *snapshot_.scan();
  PreprocessorSetup setup = scan.setups().setupFor(scan.database().entries[unit]);
  for (SearchFolder& folder : setup.searchPath)
    folder.path = tree_.after(snapshot_.disk().realPath(folder.path));
  return search->second = {scan.resolverFor(unit), scan.resolverFor(setup, tree_.placeholders()), setup};
}

std::set<UnitIndex> Respeller::searchesReading(const std::string& path) const {
  std::set<UnitIndex> units;
  if (const std::optional<FileId> file = scannedIdOf(snapshot_, path)) {
    for (const UnitIndex reader : snapshot_.scan()->readersOf(*file)) units.insert(searchClasses_[reader]);
  }
  return units;
}

std::vector<Respeller::Finding> Respeller::findingsOf(const std::string& includer,
                                                      const NamedHeader& header) {
  std::vector<Finding> findings;
  for (const UnitIndex unit : searchesReading(includer)) {
    std::string target;
    if (header.next) {
      // Only the scan knows where an `#include_next` resumed its search.
      const Scan& scan = *snapshot_.scan();
      const FileId file = *scan.find(includer);
      for (const IncludeSite& site : scan.includesOf(file, scan.nearestReaderOf(file))) {
        if (site.name == header.name && site.targets.size() == 1) target = scan.pathOf(site.targets[0]);
      }
    } else {
      target = searchOf(unit).before(header.name, header.style, includer).value_or("");
    }
    if (!target.empty() || header.isProbe) findings.push_back({unit, std::move(target)});
  }
  if (!findings.empty() || header.next) return findings;
  if (std::optional<Finding> guess = guessFor(includer, header)) findings.push_back(std::move(*guess));
  return findings;
}

// A guess is needed for an unbuilt file, or for an include that belongs to another configuration.
std::optional<Respeller::Finding> Respeller::guessFor(const std::string& includer,
                                                      const NamedHeader& header) {
  const std::span<const std::string_view> namesakes = projectFiles_.unsortedEndingIn(header.name);
  std::set<UnitIndex> units;
  for (const std::string_view namesake : namesakes) {
    if (tree_.moves(namesake)) units.merge(searchesReading(std::string(namesake)));
  }
  // Any unit can find the system's headers, which must not be mistaken for project files of the same name.
  if (units.empty() && !searchClasses_.empty()) units.insert(UnitIndex{0});
  for (const UnitIndex unit : units) {
    if (auto found = searchOf(unit).before(header.name, header.style, includer))
      return Finding{unit, *found, true};
  }
  if (header.style == IncludeStyle::quoted || isAbsolutePath(header.name)) {
    const std::string& beside = realPathBeside(includer, header.name);
    if (snapshot_.fileSystem().isFile(beside)) return Finding{.target = beside};
  }
  if (namesakes.size() != 1) return std::nullopt;
  return Finding{.target = std::string(namesakes[0]), .byText = true};
}

/// Returns the target's name from the folder where the old name was found, and then from the other search
/// folders, shortest first.
std::vector<std::string> Respeller::searchedNames(const NamedHeader& header, const Finding& finding,
                                                  bool wasBeside) {
  const std::string target = tree_.after(finding.target);
  std::vector<std::string> names;
  if (finding.unit && !finding.borrowed) {
    const PreprocessorSetup& setup = searchOf(*finding.unit).setupAfter;
    const std::size_t first = header.style == IncludeStyle::angled ? setup.firstAngled : 0;
    for (const SearchFolder& folder : std::span(setup.searchPath).subspan(first)) {
      if (isWithin(folder.path, target)) names.emplace_back(displayPath(folder.path, target));
    }
    std::ranges::stable_sort(names, {}, &std::string::size);
  }
  const std::string start = tree_.after(wasBeside ? "" : startOfName(finding.target, header.name));
  if (isWithin(start, target)) names.emplace(names.begin(), displayPath(start, target));
  return names;
}

bool Respeller::keeps(const Finding& finding, const std::string& includer, const std::string& name,
                      IncludeStyle style) {
  const std::string target = tree_.after(finding.target);
  if (finding.unit) return searchOf(*finding.unit).after(name, style, includer).value_or("") == target;
  if (style == IncludeStyle::quoted || isAbsolutePath(name)) {
    const std::string& beside = realPathBeside(includer, name);
    if (OverlayFileSystem(snapshot_.disk(), tree_.placeholders()).isFile(beside)) return beside == target;
  }
  return finding.byText && hasPathSuffix(target, name);
}

std::optional<IncludeRewrite> Respeller::respell(const std::string& includer, const NamedHeader& header) {
  const std::vector<Finding> findings = findingsOf(includer, header);
  const auto found = std::ranges::find_if(findings, [](const Finding& one) { return !one.target.empty(); });
  if (found == findings.end()) return std::nullopt;
  const std::string newIncluder = tree_.after(includer);
  const std::string target = tree_.after(found->target);
  const auto works = [&](const std::string& name, IncludeStyle style) {
    return std::ranges::all_of(findings,
                               [&](const Finding& one) { return keeps(one, newIncluder, name, style); });
  };
  const bool wasBeside =
      header.style == IncludeStyle::quoted && realPathBeside(includer, header.name) == found->target;
  const bool stays = target == found->target && newIncluder == includer;
  // A relative path is made anew when either end moves, since a shorter one may do.
  if (header.next ? target == found->target : works(header.name, header.style) && (stays || !wasBeside))
    return std::nullopt;

  const std::string relative = pathBetween(folderOf(newIncluder), target);
  std::vector<std::string> names = searchedNames(header, *found, wasBeside);
  if (wasBeside && (!relative.starts_with("../") || header.name.starts_with("../")))
    names.insert(names.begin(), relative);
  if (isAbsolutePath(header.name)) names = {target};
  for (const std::string& name : names) {
    if (!header.next && !works(name, header.style)) continue;
    if (name == normalPath(header.name) && (header.next || works(header.name, header.style)))
      return std::nullopt;
    return IncludeRewrite{header.nameBegin, header.nameEnd, name};
  }
  if (header.next || !works(relative, IncludeStyle::quoted)) return std::nullopt;
  if (header.style == IncludeStyle::quoted) return IncludeRewrite{header.nameBegin, header.nameEnd, relative};
  // No search folder leads there for every unit, and only a quoted name starts from the includer.
  return IncludeRewrite{header.nameBegin - 1, header.nameEnd + 1, '"' + relative + '"'};
}

}  // namespace includelens
