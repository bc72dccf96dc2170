#include "graph/moves/build_file_moves.hpp"

#include <fmt/format.h>

#include "graph/patch/build_lists.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Returns nothing if it depends on what a variable holds, or if the new name would need other quotes.
std::optional<std::string> spellingAfter(const BuildListing& listing, const MovedTree& tree,
                                         const SuffixIndex& projectFiles) {
  const std::string_view word = listing.word();
  const std::string_view variable = word.substr(0, variableLengthIn(word));
  const std::string_view name = word.substr(variable.size());
  const std::string path = tree.after(listing.path);
  std::string newName = pathBetween(folderOf(tree.after(listing.buildFile)), path);
  if (!variable.empty() && !standsForOwnFolder(variable)) {
    // `${HEADERS}/a.h` may mean another a.h, and the variable may or may not follow a folder that moves.
    const std::string_view folder = startOfName(listing.path, name);
    if (projectFiles.unsortedEndingIn(name).size() != 1 || variable.find("BINARY_DIR") != variable.npos ||
        !isWithin(folder, path))
      return {};
    newName = pathBetween(folder, path);
  }
  if (newName != name && newName.find_first_of(" \t()#\"';$\\") != newName.npos) return {};
  return std::string(variable) + newName;
}

}  // namespace

void planBuildFileEdits(const Snapshot& snapshot, std::span<const FileMove> moves, const MovedTree& tree,
                        const SuffixIndex& projectFiles, MovePlan& plan) {
  std::vector<std::string> paths = tree.movedFiles();
  for (const FileMove& move : moves) paths.push_back(move.from);
  const OverlayFileSystem files = snapshot.fileSystem();
  for (const BuildListing& listing :
       buildListingsOf(sortedUnique(std::move(paths)), files, snapshot.root())) {
    const std::optional<std::string> spelling = spellingAfter(listing, tree, projectFiles);
    if (spelling == listing.word()) continue;
    // A folder's name may be a target's too, as in `add_subdirectory(table)` and `add_library(table …)`.
    if (!spelling || files.isFolder(listing.path)) {
      plan.warnings.push_back(fmt::format("{}:{} may still name {}.", snapshot.shownPath(listing.buildFile),
                                          listing.line, snapshot.shownPath(listing.path)));
      continue;
    }
    if (plan.files.empty() || plan.files.back().path != listing.buildFile)
      plan.files.push_back({listing.buildFile, files.readText(listing.buildFile, maxBuildFileBytes)});
    plan.files.back().rewrites.push_back(
        {listing.offset + listing.start, listing.offset + listing.end, *spelling});
  }
}

}  // namespace includelens
