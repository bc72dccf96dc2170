#include "graph/proof/mirror.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "graph/build/database/bazel.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Each line has a space, so that its line feed cannot join a carriage return before it.
std::string blankLines(std::uint32_t count) {
  std::string lines;
  for (; count > 0; --count) lines += " \n";
  return lines;
}

/// Where an absolute path lies within the mirror. A drive becomes a folder named by its letter.
std::string placeInMirror(std::string_view path) {
  if (isWindowsPath(path) && platform::hasDrives) return path[0] + std::string(path.substr(2));
  return path.starts_with("//") ? "UNC" + std::string(path.substr(1)) : std::string(path.substr(1));
}

/// A folder that no unit searched holds build products and history too.
bool isWorthCopying(const std::string& path, bool isInConsultedFolder) {
  constexpr std::uint64_t maxBytes = 1 << 20;
  return looksLikeCode(path) ||
         (isInConsultedFolder && !isAmong(extensionOf(path), ".o .obj .a .lib .dll .exe .pdb") &&
          platform::statusOf(path).stamp.size <= maxBytes);
}

bool startsModule(const MergedGraph& graph, NodeId file) {
  const Scan& scan = graph.scan();
  return graph[file].units > 0 && std::ranges::any_of(graph.readersOf(file), [&](UnitIndex unit) {
           return scan.setups().setupFor(scan.database().entries[unit]).toolchain->dialect().modules &&
                  !moduleLinesOf(graph.textOf(file)).empty();
         });
}

std::string withAllReplaced(std::string text, const std::string& old, std::string_view replacement) {
  for (std::size_t at = 0; (at = text.find(old, at)) != text.npos; at += replacement.size())
    text.replace(at, old.size(), replacement);
  return text;
}

}  // namespace

// A folder that the scan consulted is a real one here, and so are its subfolders, so that neither `sub/..`
// nor a link leads out of the mirror. Any other is a single link or, without links, a copy of its code.
Mirror::Mirror(const MergedGraph& graph)
    : graph_(graph), tops_{graph.root()}, twins_(graph.scan().onceTwins()) {
  const Scan& scan = graph.scan();
  append(tops_, graph.ownership().buildFolders);
  // Bazel's links lead from there back into the project.
  append(tops_, bazelOutputBasesOf(realFileSystem(), scan.database()));
  std::set<std::string> folders;
  const auto add = [&](std::string_view folder) {
    if (!covers(folder)) return;
    while (folders.emplace(folder).second) folder = folderOf(folder);
  };
  add(graph.root());
  for (const std::string& consulted : scan.consultedFolders()) {
    const std::string folder = platform::realPath(consulted);
    add(folder);
    for (const FolderItem& item : realFileSystem().itemsIn(folder)) {
      if (item.kind == FileKind::folder) add(joinPath(folder, item.name));
    }
  }
  for (const CompileEntry& entry : scan.database().entries) add(platform::realPath(entry.directory));
  for (const NodeId file : graph.files()) add(folderOf(graph.pathOf(file)));
  for (const std::string& folder : folders) reflect(folder, folders);
  for (const auto& [path, text] : scan.replacedTexts()) {
    if (text && covers(path) && folders.contains(std::string(folderOf(path)))) write(path, *text);
  }
  for (const NodeId file : graph.files()) {
    if (covers(graph.pathOf(file))) showUnedited(file);
  }
}

bool Mirror::covers(std::string_view path) const {
  return std::ranges::any_of(tops_, [&](const std::string& top) { return isWithin(top, path); });
}

void Mirror::reflect(const std::string& folder, const std::set<std::string>& folders) {
  const bool isConsulted = folders.contains(folder);
  if (!platform::hasSymbolicLinks && !covers(folder)) return;
  if (isConsulted) tree_.makeFolder(placeInMirror(folder));
  for (const FolderItem& item : realFileSystem().itemsIn(folder)) {
    const std::string path = joinPath(folder, item.name);
    // A compiler would take a precompiled header in place of the edited text.
    if (folders.contains(path) || isAmong(extensionOf(path), ".gch .pch")) continue;
    if (platform::hasSymbolicLinks) {
      tree_.link(placeInMirror(path), item.kind == FileKind::link ? pathFor(platform::realPath(path)) : path);
    } else if (item.kind == FileKind::folder) {
      if (!item.name.starts_with('.') && path != tree_.path() && path != scratch_.path())
        reflect(path, folders);
    } else if (item.kind == FileKind::regular && !graph_.scan().find(path) &&
               isWorthCopying(path, isConsulted)) {
      // A link is not copied, since its copy would not show an edit to its target.
      tree_.link(placeInMirror(path), path);
    }
  }
}

// `#pragma once` can take two files for one. Such twins stay links, so that it still does.
void Mirror::showUnedited(NodeId file) {
  const std::string& path = graph_.pathOf(file);
  if (holds(twins_, graph_.scanned(file))) {
    tree_.link(placeInMirror(path), path);
  } else {
    write(path, graph_.textOf(file));
  }
}

void Mirror::write(const std::string& path, std::string text) {
  // Unity builds and CMake's precompiled headers include by absolute paths.
  const std::vector<IncludeLine> includes = includeLinesOf(text);
  for (const IncludeLine& include : std::views::reverse(includes)) {
    if (!isAbsolutePath(include.name)) continue;
    text.replace(include.nameBegin, include.nameEnd - include.nameBegin, pathFor(include.name));
  }
  // An edit can change the path by which a header is reached. Nothing may precede a module's first line.
  const std::optional<NodeId> file = graph_.find(path);
  if (file && !holds(twins_, graph_.scanned(*file)) && !startsModule(graph_, *file))
    text.insert(0, fmt::format("#line 1 \"{}\"\n", octalEscaped(path)));
  tree_.write(placeInMirror(path), text);
}

void Mirror::show(std::span<const LineEdit> edits) {
  std::vector<LineEdit> renumbering(edits.begin(), edits.end());
  for (LineEdit& edit : renumbering) {
    // Blank lines are used where possible, since the file may have `#line` directives of its own.
    edit.insert +=
        edit.insert.empty() ? blankLines(edit.remove) : fmt::format("#line {}\n", edit.line + edit.remove);
  }
  ReplacedTexts texts = textsAfter(graph_, renumbering);
  for (const auto& [path, text] : edited_) {
    if (!texts.contains(path)) showUnedited(*graph_.find(path));
  }
  for (const auto& [path, text] : texts) {
    const auto earlier = edited_.find(path);
    if (earlier == edited_.end() || *earlier->second != *text) write(path, *text);
  }
  edited_ = std::move(texts);
}

// A link to a file keeps its own place, since quoted includes start beside it.
std::string Mirror::pathFor(const std::string& path) const {
  const std::string real = realFileSystem().isFolder(path)
                               ? platform::realPath(path)
                               : joinPath(platform::realPath(std::string(folderOf(path))), baseNameOf(path));
  return covers(real) ? tree_.path() + '/' + placeInMirror(real) : path;
}

std::string Mirror::withRealPaths(std::string text) const {
  for (const std::string& top : tops_) {
    const std::string_view root = rootOf(top);
    text = withAllReplaced(std::move(text), tree_.path() + '/' + placeInMirror(root), root);
  }
  return text;
}

std::string Mirror::withStablePaths(std::string text) const {
  return withAllReplaced(withAllReplaced(std::move(text), tree_.path(), "<mirror>"), scratch_.path(),
                         "<scratch>");
}

bool Mirror::isNamedIn(std::string_view text) const {
  return text.find(baseNameOf(tree_.path())) != text.npos ||
         text.find(baseNameOf(scratch_.path())) != text.npos;
}

bool Mirror::isBypassedBy(const std::string& path) const {
  const std::string real = platform::realPath(path);
  return edited_.contains(real) || graph_.scan().replacedTexts().contains(real);
}

}  // namespace includelens
