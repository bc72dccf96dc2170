#include "graph/advice/plan/needs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "graph/advice/plan/unnamed_needs.hpp"
#include "graph/support/sorted.hpp"
#include "graph/symbols/uses.hpp"

namespace includelens::advice {
namespace {

using Declared = std::vector<const Declaration*>;
using enum Declaration::Kind;

constexpr int maxAliasChainLength = 3;
constexpr std::size_t maxSamples = 16;

std::vector<FileId> filesDeclaring(const Declared& found, std::initializer_list<Declaration::Kind> kinds) {
  std::vector<FileId> files;
  for (const Declaration* declaration : found) {
    if (std::ranges::find(kinds, declaration->kind) == kinds.end()) continue;
    if (files.empty() || files.back() != declaration->file) files.push_back(declaration->file);
  }
  return files;
}

class NeedFinder {
public:
  NeedFinder(const Project& project, const UnnamedNeeds& unnamed, FileId file)
      : project_(project), unnamed_(unnamed), file_(file), reach_(project[file].reach) {
    if (project[file].unbuilt) {
      // Its first includer stands in for a unit.
      const std::vector<FileLine>& includers = project[file].includedAt;
      units_.push_back(includers.empty() ? &reach_ : &project[includers[0].file].reach);
      return;
    }
    const std::span<const UnitIndex> readers = project.scan().readersOf(file);
    for (const UnitIndex unit : {readers.front(), readers[readers.size() / 2], readers.back()}) {
      units_.push_back(&project[project.scan().sourceOf(unit)].reach);
    }
  }

  std::vector<Need> run() {
    const std::string text = project_.textOf(file_);
    const TokenizedText tokens = tokenizeCode(text);
    uses_ = usesOf(tokens);
    std::string_view unknownName;
    for (const Use& use : uses_.uses) {
      const Declared found = lookUp(use);
      Declared own;
      Declared external;
      for (const Declaration* one : found) (project_[one->file].own ? own : external).push_back(one);
      requireOwn(use, own);
      requireExternal(use, external);
      followAliases(use, found, maxAliasChainLength);
      requireUndefinitions(use);
      if (unknownName.empty() && use.conditional && found.empty() && needsDeclaring(use))
        unknownName = use.name;
    }
    unnamed_.addTo(needs_, file_, uses_, directiveEffectsOf(tokens), unknownName);
    return std::move(needs_);
  }

private:
  const std::vector<std::string>& scopeOf(const Declaration& declaration) const {
    return project_[declaration.file].scopes[declaration.scope];
  }

  /// Returns the declarations that the file reaches, or failing that, those that its units read elsewhere.
  template <class Matches>
  Declared visible(NameKey name, Matches matches) const {
    Declared reached;
    Declared borrowed;
    for (const Declaration& declaration : project_.declarationsNamed(name)) {
      if (reach_.has(declaration.file)) {
        if (matches(declaration)) reached.push_back(&declaration);
      } else if (std::ranges::all_of(units_,
                                     [&](const FileSet* unit) { return unit->has(declaration.file); })) {
        if (matches(declaration)) borrowed.push_back(&declaration);
      }
    }
    if (std::ranges::all_of(reached, [](const Declaration* one) { return one->kind == forward; }))
      append(reached, borrowed);
    return reached;
  }

  Declared lookUp(const Use& use) {
    const bool anySpace = !use.qualifier.empty() && isSpaceAlias(use.qualifier);
    return visible(keyOf(use.name), [&](const Declaration& declaration) {
      if (declaration.kind == macro) return project_[declaration.file].own || !isLocal(use);
      if (declaration.kind == space) return opens(use.name);
      if (declaration.kind == member) return !use.qualifier.empty();
      if (use.qualifier == memberAccess) return false;
      const std::vector<std::string>& scope = scopeOf(declaration);
      if (!use.qualifier.empty()) {
        return anySpace || std::ranges::find(scope, use.qualifier) != scope.end() ||
               (project_[declaration.file].own && use.qualifier != "std");
      }
      return project_[declaration.file].own ? !isLocal(use) || reach_.has(declaration.file)
                                            : meansExternal(use, declaration);
    });
  }

  bool opens(std::string_view name) const {
    return std::ranges::find(uses_.openSpaces, name) != uses_.openSpaces.end();
  }
  static bool isLocal(const Use& use) { return use.declaredHere && use.name[0] >= 'a'; }

  bool isSpaceAlias(std::string_view name) {
    const auto [known, added] = spaceAliases_.try_emplace(name);
    if (added)
      known->second =
          !visible(keyOf(name), [](const Declaration& d) { return d.kind == spaceAlias; }).empty();
    return known->second && name != "std";
  }

  bool meansExternal(const Use& use, const Declaration& declaration) const {
    if (use.declaredHere) return false;
    if ((declaration.kind == function || declaration.kind == prototype) && !use.called) return false;
    const std::vector<std::string>& scope = scopeOf(declaration);
    // `find(v.begin(), v.end(), x)` is found through its arguments.
    return scope.empty() || opens(scope.back()) ||
           (declaration.kind == function && scope.back() == "std" && use.takesRange);
  }

  // Each is needed: with an overload or a specialisation gone, the file may compile and mean something else.
  void requireOwn(const Use& use, const Declared& found) {
    for (const Declaration* declaration : found) {
      if (declaration->kind == type && mayStayIncomplete(use, *declaration)) {
        std::vector<FileId> providers = filesDeclaring(found, {forward});
        providers.insert(providers.begin(), declaration->file);
        require(use, std::move(providers), forwardLine(use.name, *declaration));
      } else {
        for (const FileId file : filesDeclaring({declaration}, {macro, type, specialisation, alias, prototype,
                                                                function, value, spaceAlias})) {
          require(use, {file});
        }
      }
    }
    require(use, filesDeclaring(found, {member}));
    require(use, filesDeclaring(found, {space}));
    if (filesDeclaring(found, {macro, type, alias, prototype, function, value}).empty()) {
      require(use, filesDeclaring(found, {forward, macroArgument}));
    }
  }

  // Libraries declare a name in many places, and any that defines it will do.
  void requireExternal(const Use& use, const Declared& found) {
    if (found.empty()) return;
    require(use, filesDeclaring(found, {macro}));
    for (std::vector<FileId>& providers :
         std::array{filesDeclaring(found, {type}), filesDeclaring(found, {function, alias, value}),
                    filesDeclaring(found, {prototype, specialisation, forward, space, spaceAlias})}) {
      if (!providers.empty()) return require(use, std::move(providers));
    }
  }

  // `std::ostringstream` is declared by <iosfwd>, but its class is not.
  void followAliases(const Use& use, const Declared& found, int depth) {
    NameKey followed = 0;
    for (const Declaration* name : found) {
      if (name->kind != alias || name->aliased == 0 || name->aliased == followed || depth == 0) continue;
      followed = name->aliased;
      const Declared targets = visible(followed, [&](const Declaration& target) {
        const bool related = project_[name->file].own || scopeOf(target).empty() ||
                             (!scopeOf(*name).empty() && scopeOf(target)[0] == scopeOf(*name)[0]);
        return related && (target.kind == type || (target.kind == alias && target.name != name->name));
      });
      require(use, filesDeclaring(targets, {type}));
      if (filesDeclaring(targets, {type}).empty()) followAliases(use, targets, depth - 1);
    }
  }

  // Sources convert pointers to base classes without naming them. An unbuilt file is never compiled, so
  // nothing would show that it needs more than it seems to.
  bool mayStayIncomplete(const Use& use, const Declaration& definition) const {
    // A class that is declared within a module is another class.
    if (project_[file_].layout.declaresModule) return false;
    if (!use.onlyIndirect || uses_.deletes || project_[file_].unbuilt ||
        (definition.hasBases && project_[file_].isSource))
      return false;
    return std::ranges::none_of(uses_.uses, [&](const Use& other) {
      return other.qualifier == memberAccess &&
             std::ranges::any_of(project_.declarationsNamed(keyOf(other.name)), [&](const Declaration& one) {
               return one.kind == member && one.file == definition.file;
             });
    });
  }

  std::string forwardLine(std::string_view name, const Declaration& definition) const {
    static constexpr std::string_view keys[] = {"", "class", "struct", "union"};
    if (definition.classKey == Declaration::ClassKey::none) return {};
    std::string line = fmt::format("{} {};", keys[static_cast<int>(definition.classKey)], name);
    for (const std::string& outer : std::views::reverse(scopeOf(definition))) {
      line = fmt::format("namespace {} {{ {} }}", outer, line);
    }
    return line;
  }

  void require(const Use& use, std::vector<FileId> providers, std::string forwardLine = {}) {
    if (providers.empty() || std::ranges::find(providers, file_) != providers.end()) return;
    const auto [known, added] = positions_.try_emplace({providers, forwardLine}, needs_.size());
    if (added)
      needs_.push_back({.providers = std::move(providers), .user = file_, .forward = std::move(forwardLine)});
    std::vector<std::string>& names = needs_[known->second].names;
    const bool plain = use.qualifier.empty() || use.qualifier == memberAccess;
    std::string name = plain ? std::string(use.name) : fmt::format("{}::{}", use.qualifier, use.name);
    if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
  }

  /// Locals, members and namespaces need no declaration, as no look-up finds them in any configuration.
  bool needsDeclaring(const Use& use) const {
    return !use.declaredHere && use.qualifier != memberAccess &&
           std::ranges::count(project_.declarationsNamed(keyOf(use.name)), space, &Declaration::kind) == 0;
  }

  void requireUndefinitions(const Use& use) {
    for (const NameMention& mention : project_.mentionsOf(keyOf(use.name))) {
      if (mention.kind == NameMention::Kind::undefined && reach_.has(mention.file) &&
          project_[mention.file].mayExtend())
        require(use, {mention.file});
    }
  }

  const Project& project_;
  const UnnamedNeeds& unnamed_;
  FileId file_;
  const FileSet& reach_;
  std::vector<const FileSet*> units_;  ///< This is the reach of a few units that read the file.
  FileUses uses_;
  std::map<std::string_view, bool> spaceAliases_;
  std::map<std::pair<std::vector<FileId>, std::string>, std::size_t> positions_;
  std::vector<Need> needs_;
};

/// Returns what a sample of the file's units read before it. If one of them lacks a name, the file does not
/// get that name from its includers: it only resembles another file's.
std::vector<FileSet> readBefore(const Project& project, FileId file) {
  const std::span<const UnitIndex> readers = project.scan().readersOf(file);
  const std::size_t samples = std::min(readers.size(), maxSamples);
  std::vector<FileSet> sets(samples, FileSet(project.capacity()));
  for (std::size_t sample = 0; sample < samples; ++sample) {
    for (const FileId earlier : project.scan().filesOf(readers[sample * readers.size() / samples])) {
      if (earlier == file) break;
      sets[sample].add(earlier);
    }
  }
  return sets;
}

/// Returns what the sources that include an unbuilt file have included above it.
std::vector<FileSet> includedBefore(const Project& project, FileId file) {
  std::vector<FileSet> sets;
  for (const FileLine at : project[file].includedAt) {
    if (!project[at.file].isSource || sets.size() == maxSamples) continue;
    FileSet& earlier = sets.emplace_back(project.capacity());
    for (const Link& link : project[at.file].links) {
      if (link.line < at.line) earlier.addAll(project[link.target].reach);
    }
  }
  return sets;
}

/// Passes a need that its user's own includes do not meet to the includers whose earlier lines meet it.
void passToIncluders(const Project& project, const Need& need, Needs& needs) {
  FileSet visited(project.capacity());
  for (std::vector<FileId> pending{need.user}; !pending.empty();) {
    const FileId included = pending.back();
    pending.pop_back();
    for (const FileLine at : project[included].includedAt) {
      if (!project[at.file].indexed || std::ranges::find(need.providers, at.file) != need.providers.end())
        continue;
      const bool provides = std::ranges::any_of(project[at.file].links, [&](const Link& link) {
        return link.line < at.line && project[link.target].reach.hasAny(need.providers);
      });
      if (provides) {
        Need& passed = needs[at.file].emplace_back(need);
        passed.beforeLine = passed.repairLine = at.line;
      } else if (!visited.has(at.file)) {
        visited.add(at.file);
        pending.push_back(at.file);
      }
    }
  }
}

}  // namespace

Needs findNeeds(const Project& project, const TaskControl& control) {
  const std::vector<FileId>& files = project.files();
  const UnnamedNeeds unnamed(project, control);
  Needs found(project.capacity());
  parallelFor(control, "Matching names", files.size(), [&](std::size_t item, unsigned) {
    const ProjectFile& file = project[files[item]];
    if (file.own && file.indexed) found[files[item]] = NeedFinder(project, unnamed, files[item]).run();
  });
  Needs needs(project.capacity());
  for (const FileId file : files) {
    std::vector<FileSet> earlier;
    for (Need& need : std::exchange(found[file], {})) {
      if (project[file].reach.hasAny(need.providers)) {
        needs[file].push_back(std::move(need));
        continue;
      }
      // A file that is read repeatedly, such as an X-macro table, may have the name only the second time.
      if (earlier.empty() && project[file].unbuilt) {
        earlier = includedBefore(project, file);
      } else if (earlier.empty() && project.scan().isGuarded(file)) {
        earlier = readBefore(project, file);
      }
      if (std::ranges::all_of(earlier, [&](const FileSet& read) { return read.hasAny(need.providers); }))
        passToIncluders(project, need, needs);
    }
  }
  parallelFor(control, {}, files.size(), [&](std::size_t item, unsigned) {
    std::vector<Need>& held = needs[files[item]];
    held.shrink_to_fit();
    for (Need& need : held) {
      need.header = project.headerFor(need.providers, files[item]);
      need.unconditional = project.unconditionalReachOf(files[item]).hasAny(need.providers);
      if (need.header == files[item]) need.header = noFile;
    }
    std::ranges::stable_sort(held, std::greater(), [&](const Need& need) {
      return need.header == noFile || !need.forward.empty() ? -1 : project[need.header].reachBytes;
    });
  });
  return needs;
}

}  // namespace includelens::advice
