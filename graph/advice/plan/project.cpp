#include "graph/advice/plan/project.hpp"

#include <cmath>

#include "graph/names/text/banner.hpp"
#include "graph/project/edit_policy.hpp"
#include "graph/project/setting_tables.hpp"

namespace includelens::advice {

Project::Project(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control,
                 const ChangeHistory& history)
    : IndexedGraph(snapshot, scope, control),
      settings_(snapshot.settingTables().advice),
      rights_(capacity()) {
  weigh(history);
  EditPolicy policy(snapshot, control);
  for (const NodeId id : files()) {
    Rights& rights = rights_[id];
    const std::string& path = pathOf(id);
    if (!ownership().isProjectFile(path)) continue;
    rights.isIgnored = settings_.ignore.matches(shownPath(id));
    rights.editable = !rights.isIgnored && !scan().database().isForeign(path) && !policy.isIgnoredByGit(path);
    rights.isPublic = rights.editable && !(*this)[id].isSource && policy.isPublic(path);
  }
  parallelFor(control, {}, files().size(), [&](std::size_t item, unsigned) {
    const NodeId id = files()[item];
    if (!mayEdit(id) || !isIndexed(id)) return;
    const std::string text = textOf(id);
    // The text of a file in UTF-16 differs from its bytes, so a patch could not edit it.
    rights_[id].editable = !text.empty() && bytesOf(id).ends_with(text) && !saysItIsGenerated(text);
  });
}

// It assumes one clean build for each commit's rebuild.
void Project::weigh(const ChangeHistory& history) {
  constexpr std::size_t leastCommitsToJudgeBy = 50;
  const double bytesPerUnit = static_cast<double>(codeBytes()) / static_cast<double>(scan().unitCount());
  weights_.resize(capacity());
  for (const NodeId id : scan().files()) {
    const Node& file = (*this)[id];
    weights_[id] = !seconds() ? file.ownBytes
                              : std::llround(static_cast<double>(file.ownSeconds.microseconds) *
                                             static_cast<double>(codeBytes()) /
                                             static_cast<double>(seconds().microseconds));
    // The first commit may be the one that made the file.
    const std::size_t changes = history.commitsChanging(pathOf(id));
    if (history.commits >= leastCommitsToJudgeBy && changes > 1)
      weights_[id] += std::llround(bytesPerUnit * static_cast<double>(changes - 1) /
                                   static_cast<double>(history.commits));
  }
}

}  // namespace includelens::advice
