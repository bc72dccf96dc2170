#include "graph/advice/plan/keep_reason.hpp"

#include <algorithm>

#include "graph/names/suppliers.hpp"

namespace includelens::advice {
namespace {

bool overridesMacro(const IndexedGraph& graph, NodeId file) {
  return graph[file].own && std::ranges::any_of(graph.effectsOf(file).macros, [&](const MacroSetting& macro) {
           return macro.overrides &&
                  std::ranges::any_of(
                      graph.declarations().find(keyOf(macro.name)).all(), [&](const Declaration& other) {
                        return other.file != file &&
                               (other.kind != Declaration::Kind::member || graph[other.file].own);
                      });
         });
}

std::string reasonToLeave(const Project& project, NodeLine line, NodeId target) {
  const PlacedInclude* include = project.includeAt(line);
  if (!project.mayEdit(line.file)) return reasonNotToEdit(project, line.file);
  if (!include || include->style == IncludeStyle::computed || include->next || include->sharesLine) {
    return "it is not a plain #include on a line of its own";
  }
  if (include->conditional) return "it is conditional, so other builds may differ";
  const std::string_view reason =
      reasonToStay(project.visibleFile(line.file), *include, project.visibleFile(target));
  if (!reason.empty()) return std::string(reason);
  if (project.effectsOf(target).codePragmas) return "it leaves a pragma in force";
  if (!project.isGuarded(target) && overridesMacro(project, target))
    return "the header has no include guard, and redefines or undefines a macro";
  return {};
}

bool isSuppliedByAnother(const std::vector<Need>& needs, const Need& need) {
  return !need.names.empty() && std::ranges::all_of(need.names, [&](const std::string& name) {
    return std::ranges::any_of(needs, [&](const Need& other) {
      return other.direct && other.header != need.header && std::ranges::count(other.names, name) > 0;
    });
  });
}

}  // namespace

std::string reasonNotToEdit(const Project& project, NodeId file) {
  return project.isIgnoredBySettings(file)
             ? "the settings say to leave this file alone"
             : "the file is generated, ignored by git, encoded in UTF-16 or not a project file";
}

KeepReason reasonToKeep(const Project& project, const Needs& needs, NodeLine line, bool editsPublic) {
  const NodeId target = project.targetAt(line);
  if (target == noFile) return {.reason = "it includes no file in any translation unit"};
  KeepReason keep{.reason = reasonToLeave(project, line, target)};
  for (const Need& need : needs[line.file]) {
    if (need.header != target || need.forwardOf != nullptr || need.beforeLine < line.line) continue;
    // Such a need disappears if this line is also what pulls in its user.
    if (need.names.empty() && need.user != line.file) continue;
    // A name that another include is credited with does not keep this one.
    if (!need.direct && isSuppliedByAnother(needs[line.file], need)) continue;
    if (keep.reason.empty()) keep.reason = need.reason;
    for (const std::string& name : need.names) {
      if (std::ranges::find(keep.names, name) == keep.names.end()) keep.names.push_back(name);
    }
  }
  if (!keep && !editsPublic && project.isPublic(line.file))
    keep.reason =
        "the file is a public header, and code elsewhere may rely on the include; see `advise --public`";
  return keep;
}

}  // namespace includelens::advice
