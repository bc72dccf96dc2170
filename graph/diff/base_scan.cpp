#include "graph/diff/base_scan.hpp"

#include "graph/build/database/build_folder.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

/// Finds what differs at the revision among the files that a scan reads or could read.
class Rewinder {
public:
  Rewinder(const GitRevision& revision, std::vector<std::string> buildFolders, const TaskControl& control)
      : revision_(revision), buildFolders_(std::move(buildFolders)), control_(control) {
    for (const auto& [path, id] : revision.files()) {
      if (!realFileSystem().isFile(path)) deleted_.push_back(path);
    }
  }

  /// Each file is considered once, over all calls.
  ReplacedTexts replacementsFor(const Scan& scan) {
    std::vector<std::string> tracked;
    std::vector<std::string> untracked;
    for (const FileId file : scan.files()) {
      const std::string& path = scan.pathOf(file);
      if (!revision_.covers(path) || !considered_.insert(path).second) continue;
      if (revision_.files().contains(path)) {
        tracked.push_back(path);
      } else if (!isWithinAny(buildFolders_, path)) {
        untracked.push_back(path);
      }
    }
    ReplacedTexts replaced;
    const std::set<std::string> ignored = revision_.ignoredAmong(untracked);
    for (const std::string& path : untracked) {
      if (!ignored.contains(path)) replaced[path] = nullptr;
    }
    addBaseTexts(changedAmong(tracked, scan), replaced);
    addBaseTexts(deletedButWanted(scan), replaced);
    return replaced;
  }

private:
  std::vector<std::string> changedAmong(const std::vector<std::string>& paths, const Scan& scan) const {
    std::vector<char> unchanged(paths.size());
    parallelFor(control_, "Comparing", paths.size(), [&](std::size_t index, unsigned) {
      unchanged[index] = static_cast<char>(!scan.replacedTexts().contains(paths[index]) &&
                                           revision_.isUnchanged(paths[index]));
    });
    std::vector<std::string> changed;
    for (std::size_t index = 0; index < paths.size(); ++index) {
      if (unchanged[index] == 0) changed.push_back(paths[index]);
    }
    return changed;
  }

  /// Returns the deleted headers, and any other deleted file with a name that the scan looked for.
  std::vector<std::string> deletedButWanted(const Scan& scan) {
    if (deleted_.empty()) return {};
    std::set<std::string, std::less<>> names;
    for (const FileId file : scan.files()) names.emplace(baseNameOf(scan.pathOf(file)));
    for (const UnitIndex unit : scan.units()) names.emplace(baseNameOf(scan.pathOf(scan.sourceOf(unit))));
    for (const UnresolvedInclude& include : scan.unresolvedIncludes())
      names.emplace(baseNameOf(include.name));
    std::vector<std::string> wanted;
    for (const std::string& path : deleted_) {
      const bool isWanted = hasHeaderExtension(path) || names.contains(baseNameOf(path));
      if (isWanted && considered_.insert(path).second) wanted.push_back(path);
    }
    return wanted;
  }

  void addBaseTexts(const std::vector<std::string>& paths, ReplacedTexts& replaced) const {
    std::vector<std::string> texts = revision_.contentsOf(paths);
    for (std::size_t index = 0; index < paths.size(); ++index) {
      // Only a filter could turn this pointer into the file.
      if (texts[index].starts_with("version https://git-lfs")) continue;
      decodeText(texts[index]);
      replaced[paths[index]] = std::make_shared<const std::string>(std::move(texts[index]));
    }
  }

  const GitRevision& revision_;
  std::vector<std::string> buildFolders_;
  const TaskControl& control_;
  std::vector<std::string> deleted_;
  std::set<std::string> considered_;
};

}  // namespace

std::shared_ptr<const Scan> scanAtRevision(const std::shared_ptr<const Scan>& current,
                                           const GitRevision& revision, const std::string& root,
                                           const TaskControl& control) {
  Rewinder rewinder(revision, separateBuildFolders(realFileSystem(), current->database(), root), control);
  // The old texts may include files that nothing reads today, and those may have changed too.
  for (std::shared_ptr<const Scan> scan = current;;) {
    ReplacedTexts replaced = rewinder.replacementsFor(*scan);
    if (replaced.empty()) return scan;
    scan = scan->updated({.replaced = std::move(replaced)}, control);
  }
}

}  // namespace includelens
