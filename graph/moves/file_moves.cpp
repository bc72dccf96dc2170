#include "graph/moves/file_moves.hpp"

#include <algorithm>
#include <map>

#include "graph/analysis/lookup.hpp"
#include "graph/paths.hpp"
#include "graph/platform/files.hpp"

namespace includelens {
namespace {

std::string pathBetween(std::string_view folder, std::string_view path) {
  std::string climb;
  for (; !isWithin(folder, path); folder = folderOf(folder)) climb += "../";
  return climb + std::string(displayPath(folder, path));
}

/// The folder from which `name` leads to `path`; empty if none does without a link or `..`.
std::string startOfName(const std::string& path, const std::string& name) {
  const std::string normal = normalPath(name);
  return hasPathSuffix(path, normal) && path != normal
             ? normalPath(path.substr(0, path.size() - normal.size()))
             : "";
}

class MovePlan {
public:
  MovePlan(const Snapshot& snapshot, std::span<const FileMove> moves, const TaskControl& control)
      : snapshot_(snapshot), moves_(moves) {
    for (const std::string_view path : knownFiles(snapshot, control)) {
      if (!isAbsolutePath(path)) continue;
      if (!snapshot.root().empty() && isWithin(snapshot.root(), path)) projectFiles_.emplace_back(path);
      if (after(path) != path) movedByName_.emplace(baseNameOf(path), path);
    }
  }

  /// Those that may need a rewrite.
  std::span<const std::string> files() const {
    return movedByName_.empty() ? std::span<const std::string>() : projectFiles_;
  }

  RewrittenFile rewrite(const std::string& path) const {
    RewrittenFile file{.path = path};
    try {
      file.text = snapshot_.textOf(path);
    } catch (const InputError&) {
      return {};  // What cannot be read cannot be edited either.
    }
    for (const IncludeLine& include : includeLinesOf(file.text)) {
      if (include.style == IncludeStyle::computed) continue;
      if (after(path) == path && !movedByName_.contains(baseNameOf(include.name))) continue;
      const Lookup lookup = lookUp(path, include);
      if (lookup.target.empty() || (after(path) == path && after(lookup.target) == lookup.target)) continue;
      if (auto change = respell(path, include, lookup)) file.rewrites.push_back(std::move(*change));
    }
    return file.rewrites.empty() ? RewrittenFile() : std::move(file);
  }

private:
  struct Lookup {
    std::string target;             ///< Empty if unknown.
    std::optional<UnitIndex> unit;  ///< Whose search path found it.
  };

  std::string after(std::string_view path) const {
    for (const FileMove& move : moves_) {
      if (isWithin(move.from, path)) return move.to + std::string(path.substr(move.from.size()));
    }
    return std::string(path);
  }

  bool isFile(const std::string& path) const {
    return snapshot_.replacedTexts().contains(path) ||
           platform::statusOf(path).kind == platform::FileKind::regular;
  }

  /// A unit that reads the includer, then units that read a moved file of that name.
  std::vector<UnitIndex> unitsToAsk(const std::string& includer, const IncludeLine& include) const {
    std::vector<UnitIndex> units;
    const Scan* scan = snapshot_.scan().get();
    if (scan == nullptr) return units;
    if (const auto file = scan->find(includer)) units.push_back(contextOf(*scan, *file));
    for (auto [moved, end] = movedByName_.equal_range(baseNameOf(include.name)); moved != end; ++moved) {
      if (const auto file = scan->find(moved->second)) units.push_back(contextOf(*scan, *file));
    }
    // Any unit knows the system's headers, which must not be taken for the project's namesakes.
    if (units.empty() && scan->unitCount() > 0) units.push_back(0);
    return units;
  }

  Lookup lookUp(const std::string& includer, const IncludeLine& include) const {
    if (include.next) return lookUpNext(includer, include);
    for (const UnitIndex unit : unitsToAsk(includer, include)) {
      if (auto found = snapshot_.scan()->resolverFor(unit)(include.name, include.style, includer)) {
        return {platform::realPath(*found), unit};
      }
    }
    const std::string beside = platform::realPath(joinPath(folderOf(includer), include.name));
    if ((include.style == IncludeStyle::quoted || isAbsolutePath(include.name)) && isFile(beside))
      return {beside};
    std::vector<std::string> namesakes;
    std::ranges::copy_if(projectFiles_, std::back_inserter(namesakes),
                         [&](const std::string& path) { return hasPathSuffix(path, include.name); });
    return {namesakes.size() == 1 ? namesakes.front() : ""};
  }

  /// Only the scan knows where an `#include_next` resumed its search.
  Lookup lookUpNext(const std::string& includer, const IncludeLine& include) const {
    const Scan* scan = snapshot_.scan().get();
    const auto file = scan != nullptr ? scan->find(includer) : std::nullopt;
    if (!file) return {};
    const UnitIndex unit = contextOf(*scan, *file);
    for (const IncludeSite& site : scan->includesOf(*file, unit)) {
      if (site.line == include.line && site.targets.size() == 1) return {scan->pathOf(site.targets[0]), unit};
    }
    return {};
  }

  /// Names for the moved target from the folder that the old name started at, then from other search folders,
  /// shortest first. A search folder that moves is for the build files to follow, so names within it stay.
  std::vector<std::string> searchedNames(const IncludeLine& include, const Lookup& lookup,
                                         bool wasBeside) const {
    const std::string target = after(lookup.target);
    std::vector<std::string> names;
    if (lookup.unit) {
      const Scan& scan = *snapshot_.scan();
      const PreprocessorSetup setup = scan.setups().setupFor(scan.database().entries[*lookup.unit]);
      const std::size_t first = include.style == IncludeStyle::angled ? setup.firstAngled : 0;
      for (const SearchFolder& folder : std::span(setup.searchPath).subspan(first)) {
        const std::string start = after(platform::realPath(folder.path));
        if (isWithin(start, target)) names.emplace_back(displayPath(start, target));
      }
      std::ranges::stable_sort(names, {}, &std::string::size);
    }
    const std::string start = wasBeside ? "" : startOfName(lookup.target, include.name);
    if (!start.empty() && isWithin(after(start), target)) {
      names.emplace(names.begin(), displayPath(after(start), target));
    }
    return names;
  }

  /// Whether `name` would find some other file, which is staying where it is.
  bool isShadowed(const std::string& includer, const IncludeLine& include, const Lookup& lookup,
                  const std::string& name) const {
    if (include.next) return false;
    const auto found = lookup.unit
                           ? snapshot_.scan()->resolverFor(*lookup.unit)(name, include.style, after(includer))
                           : joinPath(folderOf(after(includer)), name);
    if (!found || (!lookup.unit && include.style == IncludeStyle::angled)) return false;
    const std::string path = platform::realPath(*found);
    return isFile(path) && path != lookup.target && after(path) == path;
  }

  std::optional<IncludeRewrite> respell(const std::string& includer, const IncludeLine& include,
                                        const Lookup& lookup) const {
    const auto renamed = [&](const std::string& name) -> std::optional<IncludeRewrite> {
      if (name == normalPath(include.name)) return std::nullopt;
      return IncludeRewrite{include.nameBegin, include.nameEnd, name};
    };
    const std::string target = after(lookup.target);
    if (isAbsolutePath(include.name)) return renamed(target);

    const bool isQuoted = include.style == IncludeStyle::quoted;
    const bool wasBeside =
        isQuoted && platform::realPath(joinPath(folderOf(includer), include.name)) == lookup.target;
    if (!wasBeside && target == lookup.target && !isShadowed(includer, include, lookup, include.name)) {
      return std::nullopt;
    }
    const std::string relative = pathBetween(folderOf(after(includer)), target);
    const bool startsClimbing = relative.starts_with("../") && !include.name.starts_with("../");
    if (wasBeside && !startsClimbing) return renamed(relative);
    for (const std::string& name : searchedNames(include, lookup, wasBeside)) {
      if (!isShadowed(includer, include, lookup, name)) return renamed(name);
    }
    if (isQuoted) return renamed(relative);
    // No search folder leads there any more, and only a quoted name starts from the includer.
    return IncludeRewrite{include.nameBegin - 1, include.nameEnd + 1, '"' + relative + '"'};
  }

  const Snapshot& snapshot_;
  std::span<const FileMove> moves_;
  std::vector<std::string> projectFiles_;
  std::multimap<std::string, std::string, std::less<>> movedByName_;
};

}  // namespace

std::vector<RewrittenFile> rewriteIncludes(const Snapshot& snapshot, std::span<const FileMove> moves,
                                           const TaskControl& control) {
  const MovePlan plan(snapshot, moves, control);
  std::vector<RewrittenFile> files(plan.files().size());
  parallelFor(control, "", files.size(),
              [&](std::size_t index, unsigned) { files[index] = plan.rewrite(plan.files()[index]); });
  std::erase_if(files, [](const RewrittenFile& file) { return file.rewrites.empty(); });
  return files;
}

}  // namespace includelens
