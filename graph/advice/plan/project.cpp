#include "graph/advice/plan/project.hpp"

#include "graph/names/text/banner.hpp"
#include "graph/project/edit_policy.hpp"
#include "graph/project/setting_tables.hpp"

namespace includelens::advice {

Project::Project(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control)
    : IndexedGraph(snapshot, focus, control),
      settings_(snapshot.settingTables().advice),
      rights_(capacity()) {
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

}  // namespace includelens::advice
