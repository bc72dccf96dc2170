#include "graph/advice/verify/mirror.hpp"

#include <ranges>

#include "graph/paths.hpp"
#include "graph/platform/files.hpp"

namespace includelens::advice {

// A folder that the scan consulted is a real one here, so that neither `..` nor a link leads out of the
// mirror. Any other is a single link.
Mirror::Mirror(const Scan& scan, std::string root) : root_(std::move(root)) {
  std::set<std::string> folders;
  const auto add = [&](std::string_view folder) {
    if (!isWithin(root_, folder)) return;
    while (folders.emplace(folder).second) folder = folderOf(folder);
  };
  add(root_);
  for (const std::string& folder : scan.consultedFolders()) add(platform::realPath(folder));
  for (const CompileEntry& entry : scan.database().entries) add(platform::realPath(entry.directory));
  for (const FileId file : scan.files()) add(folderOf(scan.pathOf(file)));
  for (const std::string& folder : folders) reflect(folder, folders);
  for (const auto& [path, text] : scan.replacedTexts()) {
    if (text && folders.contains(std::string(folderOf(path)))) standing_[path] = text;
  }
  for (const FileId file : scan.files()) {
    if (!isWithin(root_, scan.pathOf(file))) continue;
    auto text = std::make_shared<const std::string>(scan.textOf(file));
    if (text->find(root_) != std::string::npos) standing_.emplace(scan.pathOf(file), std::move(text));
  }
  show({});
}

void Mirror::reflect(const std::string& folder, const std::set<std::string>& folders) {
  if (folder != "/") tree_.makeFolder(folder.substr(1));
  for (const platform::FolderItem& item :
       platform::listFolder(folder).value_or(std::vector<platform::FolderItem>())) {
    const std::string path = joinPath(folder, item.name);
    if (folders.contains(path)) continue;
    tree_.link(path.substr(1),
               item.kind == platform::FileKind::link ? pathFor(platform::realPath(path)) : path);
  }
}

// Unity builds and CMake's precompiled headers include by absolute paths.
std::string Mirror::redirected(std::string text) const {
  const std::vector<IncludeLine> includes = includeLinesOf(text);
  for (const IncludeLine& include : std::views::reverse(includes)) {
    if (!isAbsolutePath(include.name)) continue;
    text.replace(include.nameBegin, include.nameEnd - include.nameBegin, pathFor(include.name));
  }
  return text;
}

void Mirror::show(ReplacedTexts texts) {
  texts.insert(standing_.begin(), standing_.end());
  for (const auto& [path, text] : shown_) {
    if (!texts.contains(path)) tree_.link(path.substr(1), path);
  }
  for (const auto& [path, text] : texts) {
    const auto earlier = shown_.find(path);
    if (earlier == shown_.end() || *earlier->second != *text) tree_.write(path.substr(1), redirected(*text));
    shownNames_.emplace(baseNameOf(path));
  }
  shown_ = std::move(texts);
}

// A link to a file keeps its own place, since quoted includes start beside it.
std::string Mirror::pathFor(const std::string& path) const {
  const std::string real = platform::statusOf(path).kind == platform::FileKind::folder
                               ? platform::realPath(path)
                               : joinPath(platform::realPath(std::string(folderOf(path))), baseNameOf(path));
  return isWithin(root_, real) ? tree_.path() + real : path;
}

std::string Mirror::withRealPaths(std::string text) const {
  for (std::size_t at = 0; (at = text.find(tree_.path(), at)) != text.npos;)
    text.erase(at, tree_.path().size());
  return text;
}

bool Mirror::isBypassedBy(const std::string& path) const {
  const bool mayBeShown =
      shownNames_.contains(baseNameOf(path)) || platform::ownKindOf(path) == platform::FileKind::link;
  return mayBeShown && shown_.contains(platform::realPath(path));
}

}  // namespace includelens::advice
