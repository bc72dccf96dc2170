// The part of the Preprocessor that runs `module` and `import`.
#include <utility>

#include <fmt/format.h>

#include "graph/scan/preprocessor.hpp"

namespace includelens::scan {

void Preprocessor::declareModule(const Frame& frame, std::uint32_t at) {
  const Directive& directive = frame.source.directives[at];
  const std::string name = evaluator_.moduleOperand(directive, frame.position).module;
  ownModule_ = name.substr(0, name.find(':'));
  if (directive.kind == DirectiveKind::moduleInterface || name != ownModule_) {
    record_.providedModule = names_.intern(name);
  } else {
    record_.imports.push_back({frame.entry, at, names_.intern(name)});
  }
}

void Preprocessor::importModule(Frame& frame, std::uint32_t at) {
  auto [name, header] = evaluator_.moduleOperand(frame.source.directives[at], frame.position);
  if (name.empty()) return importHeaderUnit(frame, at, header);
  if (name.starts_with(':')) {
    if (ownModule_.empty()) throw DirectiveError("a partition can be imported only within its module");
    name.insert(0, ownModule_);
  }
  record_.imports.push_back({frame.entry, at, names_.intern(name)});
}

// The header joins the unit's graph like an include, so that a change to it reaches the unit.
void Preprocessor::importHeaderUnit(Frame& frame, std::uint32_t at, HeaderName header) {
  const std::string& name = names_.text(header.name);
  const std::string spelling = header.angled ? fmt::format("<{}>", name) : fmt::format("\"{}\"", name);
  const FoundFile found = search_.find(header, false, frame.position.found);
  FileId target = noFile;
  if (const std::string failure = found ? failureToRead(found.file) : "was not found"; !failure.empty()) {
    fault(at, fmt::format("{} {}", spelling, failure));
  } else if (const auto earlier = headerUnits_.find(found.file); earlier != headerUnits_.end()) {
    target = found.file;
    openTargets_.push_back({earlier->second, 0});
  } else if (withinLimits(frame, at)) {
    target = found.file;
    const EntryIndex entered = enterHeaderUnit(found, frame.position.depth + 1);
    openTargets_.push_back({entered, 1});
  }
  recorder_.include({at, header.name, target});
  record_.imports.push_back({frame.entry, at, names_.intern(spelling), true, target});
}

// A header unit is compiled apart: it sees nothing of its importer, which gets its macros and not its code.
EntryIndex Preprocessor::enterHeaderUnit(const FoundFile& found, std::uint32_t depth) {
  headerUnits_.emplace(found.file, static_cast<EntryIndex>(record_.entries.size()));
  MacroTable outerMacros = std::exchange(macros_, {});
  initialMacros_.install(*setup_, macros_);
  const auto outerIdentities = std::exchange(onceFiles_, {});
  std::vector<FileId> outerOnce;
  for (const FileId file : record_.files) {
    if (std::exchange(files_[file].once, false)) outerOnce.push_back(file);
  }
  const bool wasMacrosOnly = std::exchange(macrosOnly_, true);

  const EntryIndex entry = enterPlainly(found, depth);

  macrosOnly_ = wasMacrosOnly;
  for (const FileId file : outerOnce) files_[file].once = true;
  onceFiles_.insert(outerIdentities.begin(), outerIdentities.end());
  outerMacros.importFrom(macros_);
  macros_ = std::move(outerMacros);
  return entry;
}

}  // namespace includelens::scan
