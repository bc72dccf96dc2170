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

bool isSuppliedByAnother(const std::vector<Need>& needs, const Need& need) {
  return !need.names.empty() && std::ranges::all_of(need.names, [&](const std::string& name) {
    return std::ranges::any_of(needs, [&](const Need& other) {
      return other.direct && other.header != need.header && std::ranges::count(other.names, name) > 0;
    });
  });
}

}  // namespace

Obstacle obstacleToEditing(const Project& project, NodeId file) {
  if (project.mayEdit(file)) return Obstacle::none;
  return project.isIgnoredBySettings(file) ? Obstacle::ignoredBySettings : Obstacle::notEditable;
}

Obstacle obstacleAt(const Project& project, NodeLine line) {
  const NodeId target = project.targetAt(line);
  if (target == noFile) return Obstacle::noTarget;
  const PlacedInclude* include = project.includeAt(line);
  if (!project.mayEdit(line.file)) return obstacleToEditing(project, line.file);
  if (!include || include->style == IncludeStyle::computed || include->next || include->sharesLine) {
    return Obstacle::notPlain;
  }
  if (include->conditional) return Obstacle::conditional;
  const Obstacle obstacle =
      obstacleToRemoving(project.visibleFile(line.file), *include, project.visibleFile(target));
  if (obstacle != Obstacle::none) return obstacle;
  if (project.effectsOf(target).codePragmas) return Obstacle::lastingPragma;
  if (!project.isGuarded(target) && overridesMacro(project, target)) return Obstacle::overridesMacro;
  return Obstacle::none;
}

KeepReason reasonToKeep(const Project& project, const Needs& needs, NodeLine line, bool editsPublic) {
  const NodeId target = project.targetAt(line);
  if (target == noFile) return {.obstacle = Obstacle::noTarget};
  KeepReason keep{.obstacle = obstacleAt(project, line)};
  for (const Need& need : needs[line.file]) {
    if (need.header != target || need.forwardOf != nullptr || need.beforeLine < line.line) continue;
    // Such a need disappears if this line is also what pulls in its user.
    if (need.names.empty() && need.user != line.file) continue;
    // A name that another include is credited with does not keep this one.
    if (!need.direct && isSuppliedByAnother(needs[line.file], need)) continue;
    if (keep.obstacle == Obstacle::none && keep.reason.empty()) keep.reason = need.reason;
    for (const std::string& name : need.names) {
      if (std::ranges::find(keep.names, name) == keep.names.end()) keep.names.push_back(name);
    }
  }
  if (!keep && !editsPublic && project.isPublic(line.file)) keep.obstacle = Obstacle::publicIncluder;
  return keep;
}

}  // namespace includelens::advice
