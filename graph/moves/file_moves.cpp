#include "graph/moves/file_moves.hpp"

#include <algorithm>
#include <ranges>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/moves/build_file_moves.hpp"
#include "graph/moves/move_check.hpp"
#include "graph/scan/limits.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {
namespace {

struct Includer {
  std::string path;
  /// Its includes are looked up from this file: itself, or for a template the generated file.
  std::string readAs;
};

/// Returns the scanned file at `path`, or else one with the same name in the build folder.
std::optional<std::string> fileGeneratedAs(const Snapshot& snapshot, const std::string& path) {
  const Scan* scan = snapshot.scan().get();
  if (scan == nullptr) return std::nullopt;
  if (scan->find(path)) return path;
  const std::vector<std::string>& buildFolders = snapshot.ownership().buildFolders;
  std::optional<std::string> best;
  const std::string ending = '/' + std::string(baseNameOf(path));
  for (const FileId file : scan->files()) {
    const std::string& other = scan->pathOf(file);
    if (!other.ends_with(ending) || !isWithinAny(buildFolders, other)) continue;
    if (!best || baseNameOf(folderOf(other)) == baseNameOf(folderOf(path))) best = other;
  }
  return best;
}

std::vector<Includer> findTemplates(const Snapshot& snapshot, const TaskControl& control) {
  std::vector<Includer> templates;
  for (const std::string& folder : snapshot.sourceTree(control).foldersWithTemplates()) {
    for (const FolderItem& item : snapshot.disk().itemsIn(folder)) {
      if (item.kind != FileKind::regular || !hasTemplateName(item.name)) continue;
      const std::string path = joinPath(folder, item.name);
      const std::string generated = path.substr(0, path.size() - extensionOf(path).size());
      templates.push_back({path, fileGeneratedAs(snapshot, generated).value_or(path)});
    }
  }
  return templates;
}

std::string withRewrites(const RewrittenFile& file) {
  std::string text = file.text;
  for (const IncludeRewrite& rewrite : std::views::reverse(file.rewrites))
    text.replace(rewrite.begin, rewrite.end - rewrite.begin, rewrite.text);
  return text;
}

class MovePlanner {
public:
  MovePlanner(const Snapshot& snapshot, std::span<const FileMove> moves, const TaskControl& control)
      : snapshot_(snapshot),
        moves_(moves),
        control_(control),
        unbuilt_(snapshot.unbuiltGraph(control)),
        known_(knownFiles(snapshot, control)),
        tree_(snapshot, moves, known_) {
    for (const std::string_view path : known_) {
      if (isWithin(snapshot.root(), path)) projectFiles_.emplace_back(path);
    }
    for (const std::string& path : tree_.movedFiles()) {
      movedNames_.emplace(baseNameOf(path));
      movedNames_.emplace(baseNameOf(tree_.after(path)));
    }
  }

  MovePlan run() const {
    if (movedNames_.empty()) return {};
    const std::vector<Includer> includers = findIncluders();
    const std::vector<UnitIndex> searchClasses =
        snapshot_.scan() ? snapshot_.scan()->searchClasses(control_) : std::vector<UnitIndex>();
    const SuffixIndex bySuffix(projectFiles_);
    std::vector<Respeller> respellers(control_.workersFor(includers.size()),
                                      Respeller(snapshot_, tree_, searchClasses, bySuffix));
    MovePlan plan{std::vector<RewrittenFile>(includers.size())};
    parallelFor(control_, "Rewriting includes", includers.size(), [&](std::size_t item, unsigned worker) {
      plan.files[item] = rewrite(includers[item], respellers[worker]);
    });
    std::erase_if(plan.files, [](const RewrittenFile& file) { return file.rewrites.empty(); });

    ReplacedTexts rewritten;
    for (const RewrittenFile& file : plan.files)
      rewritten[file.path] = std::make_shared<const std::string>(withRewrites(file));
    plan.warnings = checkMove(snapshot_, tree_, rewritten, control_);
    std::erase_if(plan.files,
                  [&](const RewrittenFile& file) { return !isWithin(snapshot_.root(), file.path); });
    planBuildFileEdits(snapshot_, moves_, tree_, bySuffix, plan);
    return plan;
  }

private:
  std::vector<Includer> findIncluders() const {
    std::vector<Includer> includers;
    for (const std::string& path : projectFiles_) includers.push_back({path, path});
    for (Includer& found : findTemplates(snapshot_, control_)) {
      // A generated file outside the root is not edited, but the rescan has to see what it will become.
      if (!isWithin(snapshot_.root(), found.readAs)) includers.push_back({found.readAs, found.readAs});
      includers.push_back(std::move(found));
    }
    return includers;
  }

  /// Most files of a large project need not be read, since the scan or the text index says what they include.
  bool mayNameMovedFile(const Includer& includer) const {
    if (tree_.moves(includer.readAs)) return true;
    const auto isMoved = [&](std::string_view name) { return movedNames_.contains(baseNameOf(name)); };
    if (const std::optional<FileId> file = scannedIdOf(snapshot_, includer.path))
      return snapshot_.scan()->mayName(*file, isMoved);
    const TextLines* lines = unbuilt_.linesOf(includer.path);
    return lines == nullptr || lines->hasProbes ||
           std::ranges::any_of(lines->includes, isMoved, &TextLines::Include::name);
  }

  RewrittenFile rewrite(const Includer& includer, Respeller& respeller) const {
    if (!mayNameMovedFile(includer)) return {};
    RewrittenFile file{.path = includer.path};
    try {
      // The edits must fit the file as it is now, even if it was saved after the scan.
      file.text = snapshot_.fileSystem().readText(includer.path, scan::limits::sourceBytes);
    } catch (const InputError&) {
      return {};  // What cannot be read cannot be edited either.
    }
    for (const NamedHeader& header : headersNamedIn(file.text)) {
      if (!tree_.moves(includer.readAs) && !movedNames_.contains(baseNameOf(header.name))) continue;
      if (auto change = respeller.respell(includer.readAs, header))
        file.rewrites.push_back(std::move(*change));
    }
    return file.rewrites.empty() ? RewrittenFile() : std::move(file);
  }

  const Snapshot& snapshot_;
  std::span<const FileMove> moves_;
  const TaskControl& control_;
  const UnbuiltFileGraph& unbuilt_;
  std::vector<std::string_view> known_;
  MovedTree tree_;
  std::vector<std::string> projectFiles_;
  std::set<std::string, std::less<>> movedNames_;  ///< These are the old and new base names.
};

}  // namespace

MovePlan planMove(const Snapshot& snapshot, std::span<const FileMove> moves, const TaskControl& control) {
  return MovePlanner(snapshot, moves, control).run();
}

}  // namespace includelens
