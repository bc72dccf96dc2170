#include "graph/doxygen/run.hpp"

#include <algorithm>
#include <tuple>

#include <tsl/robin_map.h>

#include "graph/doxygen/page_names.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::doxygen {
namespace {

/// Gives each distinct link a file, and each file the fullest path on offer.
class RunFiles {
public:
  explicit RunFiles(std::vector<RunFile>& files) : files_(files) {}

  ResolvedDrawing resolve(const Drawing& drawing) {
    ResolvedDrawing resolved{&drawing, {}};
    resolved.files.reserve(drawing.boxes.size());
    resolved.files.push_back(fileOfLink(drawing.boxes[0].link));
    for (std::size_t box = 1; box < drawing.boxes.size(); ++box)
      resolved.files.push_back(fileOf(drawing.boxes[box]));
    return resolved;
  }

  /// Call after all are resolved. A title without a folder is a full path only if other titles have folders.
  void applyTitles(const std::vector<ResolvedDrawing>& drawings) {
    const bool areFull = std::ranges::any_of(drawings, [](const ResolvedDrawing& resolved) {
      return resolved.drawing->rootPath.find('/') != std::string::npos;
    });
    for (const ResolvedDrawing& resolved : drawings) {
      const std::string& title = resolved.drawing->rootPath;
      RunFile& file = files_[resolved.files[0]];
      if (title.empty() || (!areFull && hasPathSuffix(file.path, title))) continue;
      file.path = normalPath(title);
      file.isFullPath = areFull;
    }
  }

private:
  RunFileId fileOfLink(const Link& link) {
    const auto [file, isNew] = link.tag.empty() ? intern(link.page) : intern(link.tag + '$' + link.page);
    if (isNew) files_[file] = {.path = pathSuffixOfPage(link.page), .external = !link.tag.empty()};
    return file;
  }

  RunFileId fileOf(const Box& box) {
    if (box.link.page.empty()) {
      if (box.label.empty()) return namelessBox;
      const auto [file, isNew] = intern('<' + box.label);
      if (isNew) files_[file] = {.path = box.label, .unresolved = true};
      return file;
    }
    const RunFileId file = fileOfLink(box.link);
    if (!box.label.empty()) offerLabel(files_[file], box.label);
    return file;
  }

  /// A label is a path or an include's spelling, and so ends the file's path once any `../` is gone.
  static void offerLabel(RunFile& file, const std::string& label) {
    if (label.size() <= file.path.size()) return;
    std::string path = normalPath(label);
    while (path.starts_with("../")) path.erase(0, 3);
    if (file.path.empty() || hasPathSuffix(path, file.path)) file.path = std::move(path);
  }

  std::pair<RunFileId, bool> intern(const std::string& key) {
    const auto [entry, isNew] = ids_.try_emplace(key, static_cast<RunFileId>(files_.size()));
    if (isNew) files_.emplace_back();
    return {entry->second, isNew};
  }

  std::vector<RunFile>& files_;
  tsl::robin_map<std::string, RunFileId> ids_;
};

auto subjectOf(const Drawing& drawing) {
  return std::tie(drawing.boxes.front().link.page, drawing.direction);
}

/// Pages and maps spell a link to another project differently, and it must not become two files.
void dropExternalLinks(Drawing& list) {
  std::erase_if(list.boxes, [](const Box& box) { return !box.link.tag.empty(); });
  list.edges.clear();
  for (BoxIndex box = 1; box < list.boxes.size(); ++box) list.edges.emplace_back(0, box);
}

/// Leaves one graph and then one list for each root and direction.
void keepBestFormats(std::vector<Drawing>& drawings) {
  std::sort(drawings.begin(), drawings.end(), [](const Drawing& one, const Drawing& other) {
    return std::tuple_cat(subjectOf(one), std::tie(one.isList, one.format, one.source)) <
           std::tuple_cat(subjectOf(other), std::tie(other.isList, other.format, other.source));
  });
  const auto same = [](const Drawing& one, const Drawing& other) {
    return subjectOf(one) == subjectOf(other) && one.isList == other.isList;
  };
  drawings.erase(std::unique(drawings.begin(), drawings.end(), same), drawings.end());
  for (std::size_t index = 1; index < drawings.size(); ++index) {
    const Drawing& graph = drawings[index - 1];
    if (subjectOf(graph) == subjectOf(drawings[index]) && graph.format != drawings[index].format) {
      dropExternalLinks(drawings[index]);
    }
  }
}

RootView viewOf(const ResolvedDrawing& resolved, const std::vector<RunFile>& files, bool followsItsGraph) {
  const Drawing& drawing = *resolved.drawing;
  RootView view{.root = resolved.files[0], .direction = *drawing.direction};
  view.isMap = !drawing.isList || (!followsItsGraph && !drawing.edges.empty());
  // Doxygen does not follow the includes of a file that it knows only from a tag file.
  view.complete = !followsItsGraph && std::ranges::all_of(drawing.boxes, [](const Box& box) {
    return box.showsAllEdges && box.link.tag.empty();
  });
  for (std::size_t box = 1; box < resolved.files.size(); ++box) {
    const RunFileId file = resolved.files[box];
    if (file == namelessBox || files[file].path.empty()) {
      ++view.unnamed;
    } else if (file != view.root) {
      view.reached.push_back(file);
    }
  }
  return view;
}

/// Drawings, each with what it proves by itself.
struct ProvedDrawings {
  std::vector<ResolvedDrawing> drawings;
  std::vector<Findings> alone;

  void moveSinglyTo(Run& run) {
    for (std::size_t index = 0; index < drawings.size(); ++index) {
      std::erase(drawings[index].files, namelessBox);
      run.findings.push_back({std::move(alone[index]), std::move(drawings[index].files)});
    }
  }
};

std::vector<bool> filesWithListedIncludes(const Run& run, const ProvedDrawings& lists) {
  std::vector<bool> isListed(run.files.size());
  for (const ResolvedDrawing& list : lists.drawings) {
    if (list.drawing->direction == Direction::includes) isListed[list.files[0]] = true;
  }
  return isListed;
}

/// An unresolved include is a nameless box in an image map, so there its absence proves nothing.
std::vector<RunFileId> scopeOfRun(const Run& run, const std::vector<bool>& isListed) {
  const bool namesAll = std::ranges::all_of(run.views, [&](const RootView& view) {
    return view.unnamed == 0 || view.direction == Direction::includers || isListed[view.root];
  });
  std::vector<RunFileId> scope;
  for (RunFileId file = 0; file < run.files.size(); ++file) {
    if (namesAll || !run.files[file].unresolved) scope.push_back(file);
  }
  return scope;
}

void pool(ProvedDrawings& graphs, ProvedDrawings& lists, const std::string& folder, Run& run,
          const TaskControl& control) {
  std::vector<bool> isOutsider;
  for (const RunFile& file : run.files) isOutsider.push_back(file.external || file.unresolved);
  auto together = proveTogether(graphs.drawings, graphs.alone, isOutsider, control);
  if (!together) {
    run.problems.push_back(
        {folder, 0,
         "holds maps that contradict each other, as those of different Doxygen runs do, so each was "
         "read by itself and fewer includes are proved; empty the folder and run Doxygen again"});
    graphs.moveSinglyTo(run);
    lists.moveSinglyTo(run);
    return;
  }
  const std::vector<bool> isListed = filesWithListedIncludes(run, lists);
  std::erase_if(together->undecided, [&](RunEdge edge) { return isListed[edge.first]; });
  for (const Findings& listed : lists.alone) {
    append(together->proved, listed.proved);
    for (const std::size_t side : {0, 1}) append(together->bounded[side], listed.bounded[side]);
  }
  run.findings.push_back({std::move(*together), scopeOfRun(run, isListed)});
}

}  // namespace

Run proveRun(std::vector<Drawing> drawings, const std::string& folder, const TaskControl& control) {
  Run run;
  identifyShortNamedGraphs(drawings, run.problems);
  keepBestFormats(drawings);
  RunFiles files(run.files);
  std::vector<ResolvedDrawing> resolved;
  resolved.reserve(drawings.size());
  for (const Drawing& drawing : drawings) resolved.push_back(files.resolve(drawing));
  files.applyTitles(resolved);

  ProvedDrawings graphs;
  ProvedDrawings lists;
  for (std::size_t index = 0; index < resolved.size(); ++index) {
    const Drawing& drawing = drawings[index];
    const bool followsItsGraph = index > 0 && subjectOf(drawings[index - 1]) == subjectOf(drawing);
    run.views.push_back(viewOf(resolved[index], run.files, followsItsGraph));
    if (auto alone = proveAlone(resolved[index])) {
      ProvedDrawings& kind = drawing.isList ? lists : graphs;
      kind.drawings.push_back(std::move(resolved[index]));
      kind.alone.push_back(std::move(*alone));
    } else {
      run.problems.push_back(
          {drawing.source, 0,
           "has areas that are not ordered or placed as Graphviz leaves them, so it shows which "
           "files are reached but proves no include"});
    }
  }
  pool(graphs, lists, folder, run, control);
  return run;
}

}  // namespace includelens::doxygen
