#include "graph/proof/missing_files.hpp"

#include <algorithm>

#include "graph/build/flags/flags.hpp"

namespace includelens {
namespace {

/// This is false for plain assembly, and for a file whose language is unknown.
bool isPreprocessed(const Scan& scan, UnitIndex unit) {
  const CompileEntry& entry = scan.database().entries[unit];
  return !languageOf(entry, parseFlags(entry)).empty() && scan.setups().setupFor(entry).preprocessed;
}

/// Returns the first `-include` that is not found, if any. Their search starts in the command's folder.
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

std::map<UnitIndex, std::string> findMissingFiles(const MergedGraph& graph) {
  const Scan& scan = graph.scan();
  std::map<UnitIndex, std::string> names;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    const FileId source = scan.sourceOf(unit);
    const bool absent = scan.readersOf(source).empty() && !scan.fileSystem().exists(scan.pathOf(source));
    if (absent && isPreprocessed(scan, unit)) names[unit] = graph.shownPath(source);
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
  return names;
}

}  // namespace includelens
