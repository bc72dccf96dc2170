#include "graph/moves/file_moves.hpp"

#include <algorithm>
#include <ranges>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/moves/move_check.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"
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
  for (const FileId file : scan->files()) {
    const std::string& other = scan->pathOf(file);
    if (!isWithinAny(buildFolders, other) || baseNameOf(other) != baseNameOf(path)) continue;
    if (!best || baseNameOf(folderOf(other)) == baseNameOf(folderOf(path))) best = other;
  }
  return best;
}

/// Finds files such as `config.h.in`, which the build copies with a few values filled in.
std::vector<Includer> findTemplates(const Snapshot& snapshot, const TaskControl& control) {
  const SourceTree& tree = snapshot.sourceTree(control);
  std::vector<std::vector<Includer>> byFolder(tree.folders().size());
  parallelFor(control, "Looking for templates", byFolder.size(), [&](std::size_t index, unsigned) {
    const std::string& folder = tree.folders()[index];
    for (const FolderItem& item : snapshot.disk().itemsIn(folder)) {
      const std::string_view extension = extensionOf(item.name);
      const std::string_view generatedName =
          std::string_view(item.name).substr(0, item.name.size() - extension.size());
      if (item.kind != FileKind::regular || !isAmong(extension, ".in .cmake .cmakein .meson") ||
          !looksLikeCode(generatedName)) {
        continue;
      }
      const std::string path = joinPath(folder, item.name);
      byFolder[index].push_back(
          {path, fileGeneratedAs(snapshot, joinPath(folder, generatedName)).value_or(path)});
    }
  });
  std::vector<Includer> templates;
  for (const std::vector<Includer>& found : byFolder) append(templates, found);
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
        snapshot_.scan() ? snapshot_.scan()->searchClasses() : std::vector<UnitIndex>();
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

  /// Most files of a large project need not be read, since the text index says what they include.
  bool mayNameMovedFile(const Includer& includer) const {
    const TextLines* lines = unbuilt_.linesOf(includer.path);
    if (lines == nullptr || lines->hasProbes || tree_.moves(includer.readAs)) return true;
    const auto isMoved = [&](const TextLines::Include& include) {
      return movedNames_.contains(baseNameOf(include.name));
    };
    return std::ranges::any_of(lines->includes, isMoved);
  }

  /// Searching a text for a few names is several times quicker than lexing it.
  bool mayHoldMovedName(std::string_view text) const {
    constexpr std::size_t maxSearches = 4;
    return movedNames_.size() > maxSearches || std::ranges::any_of(movedNames_, [&](const std::string& name) {
             return text.find(name) != text.npos;
           });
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
    if (!tree_.moves(includer.readAs) && !mayHoldMovedName(file.text)) return {};
    for (const NamedHeader& header : headersNamedIn(file.text)) {
      if (!tree_.moves(includer.readAs) && !movedNames_.contains(baseNameOf(header.name))) continue;
      if (auto change = respeller.respell(includer.readAs, header))
        file.rewrites.push_back(std::move(*change));
    }
    return file.rewrites.empty() ? RewrittenFile() : std::move(file);
  }

  const Snapshot& snapshot_;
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
