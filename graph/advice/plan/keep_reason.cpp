#include "graph/advice/plan/keep_reason.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t fewestIncludesOfUmbrella = 3;

bool overridesMacro(const Project& project, FileId file) {
  return project[file].own && std::ranges::any_of(project[file].macros, [&](const MacroSetting& macro) {
           return macro.overrides &&
                  std::ranges::any_of(project.declarationsNamed(keyOf(macro.name)),
                                      [&](const Declaration& other) { return other.file != file; });
         });
}

std::string reasonToLeave(const Project& project, FileLine line, FileId target) {
  const ProjectFile& file = project[line.file];
  const PlacedInclude* include = file.layout.includeAt(line.line);
  const std::string& targetPath = project.scan().pathOf(target);
  const auto stem = [](std::string_view path) {
    return baseNameOf(path).substr(0, baseNameOf(path).rfind('.'));
  };
  if (!file.editable) return "the file is generated, encoded in UTF-16 or not a project file";
  if (!include || include->style == IncludeStyle::computed || include->next || include->sharesLine) {
    return "it is not a plain #include on a line of its own";
  }
  if (include->markedToKeep) return "an IWYU pragma keeps it";
  if (include->conditional) return "it is conditional, so other builds may differ";
  if (include->inBraces || !hasHeaderName(targetPath)) return "it inserts a code fragment at this place";
  if (project[target].codePragmas || project[target].warningPragmas) return "it leaves a pragma in force";
  if (!project.scan().isGuarded(target) && overridesMacro(project, target)) {
    return "the header has no include guard, and redefines or undefines a macro";
  }
  if (file.isSource && project[target].own && stem(targetPath) == stem(project.scan().pathOf(line.file))) {
    return "it is this source file's own header";
  }
  if (!file.isSource && !file.layout.hasCode && file.layout.includes.size() >= fewestIncludesOfUmbrella) {
    return "the file is an umbrella header";
  }
  return {};
}

}  // namespace

KeepReason reasonToKeep(const Project& project, const Needs& needs, FileLine line) {
  const FileId target = project.targetAt(line);
  if (target == noFile) return {.reason = "it includes no file in any translation unit"};
  KeepReason keep{.reason = reasonToLeave(project, line, target)};
  for (const Need& need : needs[line.file]) {
    if (need.header != target || !need.forward.empty() || need.beforeLine < line.line) continue;
    // Such a need disappears if this line is also what pulls in its user.
    if (need.names.empty() && need.user != line.file) continue;
    if (keep.reason.empty()) keep.reason = need.reason;
    for (const std::string& name : need.names) {
      if (std::ranges::find(keep.names, name) == keep.names.end()) keep.names.push_back(name);
    }
  }
  return keep;
}

}  // namespace includelens::advice
