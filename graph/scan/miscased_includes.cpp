// Finds the includes that work only where case is ignored.
#include "graph/scan/scan_state.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// `name` led to `path`. Its components are matched from the end, for as long as they are the path's.
std::string withStoredCase(const FileSystem& disk, std::string name, std::string_view path) {
  for (std::size_t end = name.size(); end > 0 && !isTopOfPath(path); path = folderOf(path)) {
    const std::size_t start = name.find_last_of("/\\", end - 1) + 1;
    const std::string typed = name.substr(start, end - start);
    if (const std::string_view stored = baseNameOf(path); typed != stored) {
      // A link of that very name works on any volume.
      if (caselessKeyOf(typed) != caselessKeyOf(stored) ||
          disk.ownKindOf(joinPath(folderOf(path), typed)) == FileKind::link)
        break;
      name.replace(start, typed.size(), stored);
    }
    end = start == 0 ? 0 : start - 1;
  }
  return name;
}

}  // namespace

std::vector<MiscasedInclude> Scan::miscasedIncludesOf(FileId file) const {
  std::vector<MiscasedInclude> found;
  for (const auto& [visit, entries] : state_->useOf(file)->visits) {
    for (const scan::Visit::Include& include : visit->includes) {
      if (include.target == noFile) continue;
      const std::string& name = state_->tables->names.text(include.name);
      if (hasPathSuffix(pathOf(include.target), name)) continue;
      if (std::string stored = withStoredCase(state_->tables->disk, name, pathOf(include.target));
          stored != name)
        found.push_back({state_->sourceOf(*visit).directives[include.directive].line, name, std::move(stored),
                         include.target});
    }
  }
  return sortedUnique(std::move(found));
}

}  // namespace includelens
