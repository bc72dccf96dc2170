#include "graph/advice/verify/missing_files.hpp"

#include <algorithm>
#include <map>

#include "graph/build/flags/flags.hpp"

namespace includelens::advice {
namespace {

/// False for plain assembly, and for other languages such as Fortran.
bool obeysIncludes(const Scan& scan, UnitIndex unit) {
  const CompileEntry& entry = scan.database().entries[unit];
  return !languageOf(entry, parseFlags(entry)).empty() && scan.setups().setupFor(entry).preprocessed;
}

/// Empty if every `-include` is found. Their search starts in the command's folder.
std::string missingForcedInclude(const Scan& scan, UnitIndex unit) {
  const CompileEntry& entry = scan.database().entries[unit];
  for (const ForcedInclude& forced : scan.setups().setupFor(entry).forcedIncludes) {
    if (forced.kind == ForcedInclude::Kind::implicit) continue;
    if (!scan.resolverFor(unit)(forced.name, IncludeStyle::quoted, joinPath(entry.directory, ".")))
      return forced.name;
  }
  return {};
}

}  // namespace

std::vector<MissingFile> findMissingFiles(const Project& project) {
  const Scan& scan = project.scan();
  std::map<UnitIndex, std::string> names;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    const FileId source = scan.sourceOf(unit);
    const bool absent = scan.readersOf(source).empty() && !scan.fileSystem().exists(scan.pathOf(source));
    if (absent && obeysIncludes(scan, unit)) names[unit] = project.shownPath(source);
  }
  for (const UnresolvedInclude& include : scan.unresolvedIncludes()) {
    const auto leadsNowhere = [&](const IncludeSite& site) {
      return site.line == include.at.line && site.active && site.targets.empty();
    };
    for (const UnitIndex unit : scan.readersOf(include.at.file)) {
      if (scan.isExact(unit) || names.contains(unit)) continue;
      if (std::ranges::any_of(scan.includesOf(include.at.file, unit), leadsNowhere))
        names[unit] = include.name;
    }
  }
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    if (scan.isExact(unit) || names.contains(unit)) continue;
    if (std::string name = missingForcedInclude(scan, unit); !name.empty()) names[unit] = std::move(name);
  }
  std::vector<MissingFile> missing;
  for (auto& [unit, name] : names) missing.push_back({unit, std::move(name)});
  return missing;
}

}  // namespace includelens::advice
