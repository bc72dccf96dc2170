#include "graph/advice/plan/needs.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "graph/advice/plan/doubted_needs.hpp"
#include "graph/advice/plan/effect_needs.hpp"
#include "graph/advice/plan/header_choice.hpp"
#include "graph/merged/merged_visibility.hpp"
#include "graph/names/references.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/conditional_supply.hpp"
#include "graph/names/text/needing_declarations.hpp"
#include "graph/names/text/uses.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

using enum Declaration::Kind;

constexpr int maxAliasChainLength = 3;
constexpr std::size_t maxSamples = 16;

/// A need for names, while it is being found.
struct OpenNeed {
  std::vector<NodeId> providers;
  NodeId header = noFile;
  bool unconditional = false;
  bool direct = false;
  bool isLeaked = false;
  const Declaration* forwardOf = nullptr;
  std::vector<std::string> names;
};

/// Returns the libraries' headers that the file or an own file below it includes. Standard ones are as
/// written.
std::vector<NodeId> libraryHeadersIncludedFrom(const MergedGraph& graph, NodeId file) {
  std::vector<NodeId> headers;
  graph[file].reach.forEachNotIn({}, [&](NodeId reached) {
    for (const NodeLink& link : graph[reached].links) {
      const Node& target = graph[link.target];
      if (!target.own && !link.forced) headers.push_back(target.isStandard ? target.asWritten : link.target);
    }
  });
  return sortedUnique(std::move(headers));
}

class NeedFinder {
public:
  NeedFinder(const Project& project, const EffectNeeds& effects, NodeId file)
      : project_(project),
        effects_(effects),
        file_(file),
        visible_(project, file),
        lookup_(visible_.lookup()) {}

  /// Adds the needs that other files hold on its behalf to `delegated`.
  std::vector<Need> run(const FilesToRead* only, std::vector<Need>& delegated) {
    const std::string text = project_.textOf(file_);
    const TokenizedText tokens = tokenizeCode(text);
    const std::vector<Need> doubted = only != nullptr && !only->byGuard.has(file_)
                                          ? std::vector<Need>()
                                          : doubtedNeedsOf(project_, file_, tokens, only != nullptr);
    if (only == nullptr || only->byGuess.has(file_)) requireNames(tokens, doubted);
    std::vector<Need> needs;
    for (const OpenNeed& need : needs_) {
      needs.push_back({.providers = project_.keep(need.providers),
                       .header = need.header,
                       .user = file_,
                       .names = project_.keep(need.names),
                       .leakers = need.isLeaked ? leakers_ : std::span<const NodeId>(),
                       .unconditional = need.unconditional,
                       .direct = need.direct,
                       .forwardOf = need.forwardOf});
    }
    effects_.addTo(needs, file_, tokens);
    for (const Need& need : doubted) (need.user == file_ ? needs : delegated).push_back(need);
    needs.shrink_to_fit();
    return needs;
  }

private:
  void requireNames(const TokenizedText& tokens, std::span<const Need> doubted) {
    const FileUses uses = usesOf(tokens);
    for (const Need& need : doubted) {
      if (need.isOfGuard && need.providers.size() == 1) doubted_.add(need.providers[0]);
    }
    const std::set<std::string_view> supplied =
        namesSuppliedUnderConditions(tokens, project_.layoutOf(file_));
    for (const Reference& reference : referencesOf(uses, visible_)) {
      if (reference.isDoubtful && suppliersOf(reference.owners, visible_).empty()) continue;
      if (reference.kind == Reference::Kind::standard && supplied.contains(reference.use->name)) continue;
      if (const NodeId header = forwardHeaderThatWillDo(reference, tokens, doubted);
          header != noFile && !uses.deletes) {
        requireForwardHeader(reference, header);
        continue;
      }
      requireOwner(reference);
      // `std::ostream` is declared by <iosfwd>, but its class is not.
      if (reference.kind == Reference::Kind::declared || reference.use->onlyIndirect)
        followAliases(*reference.use, reference.declarations, maxAliasChainLength);
    }
  }

  // A library's class is never declared by hand, since the library may make it an alias or move it.
  NodeId forwardHeaderThatWillDo(const Reference& reference, const TokenizedText& tokens,
                                 std::span<const Need> doubted) const {
    if (!reference.use->onlyIndirect || project_[file_].isSource || project_[file_].unbuilt) return noFile;
    const NodeId header = libraryForwardHeaderFor(project_, reference, file_);
    return header != noFile && std::ranges::count(doubted, reference.use->name, &Need::reason) == 0 &&
                   onlyDeclaresWith(reference.use->name, tokens)
               ? header
               : noFile;
  }

  void requireForwardHeader(const Reference& reference, NodeId header) {
    OpenNeed need{.providers = reference.owners, .header = header};
    if (std::ranges::count(need.providers, header) == 0) need.providers.push_back(header);
    if (reference.kind == Reference::Kind::standard) requireAsWritten(reference, header);
    if (const std::vector<Supplier> suppliers = suppliersOf(need.providers, visible_); !suppliers.empty()) {
      need.providers = {header};
      for (const Supplier& supplier : suppliers) need.providers.push_back(supplier.header);
      need.direct = true;
      need.unconditional = project_.unconditionalReachOf(file_).has(header);
    }
    require(*reference.use, std::move(need));
  }

  void requireOwner(const Reference& reference) {
    OpenNeed need{.providers = reference.owners};
    if (reference.pointee != nullptr) allowDeclaring(reference, need);
    if (std::ranges::count(need.providers, file_) > 0) return;
    if (reference.kind == Reference::Kind::standard) {
      if (need.providers.empty()) need.providers = definersOfLeaked(reference);
      need.header = standardHeaderFor(project_, reference, file_);
      requireAsWritten(reference, need.header);
    }
    const bool isNamed = reference.kind == Reference::Kind::declared ||
                         (reference.kind == Reference::Kind::standard && !reference.owners.empty());
    const std::vector<Supplier> suppliers =
        isNamed ? suppliersOf(need.providers, visible_) : std::vector<Supplier>();
    if (need.header != noFile && std::ranges::count(need.providers, need.header) == 0)
      need.providers.push_back(need.header);
    if (!suppliers.empty()) requireSupplier(reference, need, suppliers);
    if (suppliers.empty() || std::ranges::count(need.providers, suppliers[0].header) == 0)
      require(*reference.use, std::move(need));
  }

  // `std::ostringstream` needs <sstream>, although this library's <iomanip> has it too.
  void requireAsWritten(const Reference& reference, NodeId header) {
    const NodeSet& reach = project_[file_].reach;
    OpenNeed need{.header = header};
    for (const NodeId owner : reference.owners) need.providers.push_back(project_[owner].asWritten);
    if (header != noFile) need.providers.push_back(project_[header].asWritten);
    sortUnique(need.providers);
    const auto isOwner = [&](const NodeLink& link) {
      return !link.forced && std::ranges::count(reference.owners, link.target) > 0;
    };
    if (std::ranges::any_of(project_[file_].links, isOwner)) return;
    const std::vector<NodeId> definers = definersOfLeaked(reference);
    need.isLeaked = !reach.hasAny(need.providers) && reach.hasAny(definers);
    if (need.isLeaked && isAmong(reference.use->name, "size_t ptrdiff_t NULL nullptr_t")) return;
    if (need.isLeaked && leakers_.empty())
      leakers_ = project_.keep(libraryHeadersIncludedFrom(project_, file_));
    if (!need.isLeaked || !leakers_.empty()) require(*reference.use, std::move(need));
  }

  // For `Widget`, `#include "all.h"` may give way to "widget.h". Another include that leaks it does not
  // count.
  void requireSupplier(const Reference& reference, OpenNeed need, const std::vector<Supplier>& suppliers) {
    const Supplier& best = suppliers[0];
    const bool mayGiveWay =
        !best.owns || (reference.standardHeader != "iostream" && project_[best.header].isStandard &&
                       baseNameOf(project_.pathOf(best.header)) == "iostream");
    if (need.header == noFile && (mayGiveWay || need.forwardOf != nullptr))
      need.header = headerFor(
          project_, std::span(need.providers).first(need.forwardOf ? 1 : need.providers.size()), file_);
    const bool usesForwardHeader = reference.pointee != nullptr && need.header != noFile &&
                                   isForwardHeader(project_.pathOf(need.header));
    if (need.header == noFile || (!mayGiveWay && !usesForwardHeader)) need.header = best.header;
    need.direct = true;
    need.providers = {best.header, need.header};
    // Only the first is the standard's own choice, so the others do not replace it.
    for (const Supplier& supplier :
         reference.kind == Reference::Kind::standard ? firstOf(suppliers, 1) : suppliers) {
      need.providers.push_back(supplier.header);
      need.unconditional |= !project_.layoutOf(file_).includeAt(supplier.line)->conditional;
    }
    require(*reference.use, std::move(need));
  }

  static std::vector<NodeId> definersOfLeaked(const Reference& reference) {
    std::vector<NodeId> files = filesDeclaring(reference.declarations, {type});
    return files.empty() ? filesDeclaring(reference.declarations, {function, alias, value, macro, prototype})
                         : files;
  }

  // An unbuilt file is never compiled, so nothing would show that it needs more than it seems to. A class
  // that is declared within a module is another class.
  void allowDeclaring(const Reference& reference, OpenNeed& need) const {
    const Declaration& definition = *reference.pointee;
    if (project_[file_].unbuilt || project_.layoutOf(file_).declaresModule) return need.providers.resize(1);
    // Another configuration may have an alias in its place.
    if (doubted_.has(definition.file) || definition.isConditional ||
        !project_.unconditionalReachOf(file_).has(definition.file))
      return;
    const auto namesIt = [&](std::string_view name) { return withoutQualifier(name) == reference.use->name; };
    if (std::ranges::count(project_.settings().disabled, AdviceKind::forwardDeclare) > 0 ||
        std::ranges::any_of(project_.namesOf(file_).pragmas.noForwardDeclare, namesIt))
      return;
    need.header = forwardHeaderFor(project_, definition, file_);
    if (need.header != noFile) return need.providers.push_back(need.header);
    if (definition.classKey != Declaration::ClassKey::none) need.forwardOf = &definition;
  }

  void followAliases(const Use& use, const Declarations& found, int depth) {
    NameKey followed = 0;
    for (const Declaration* name : found) {
      if (name->kind != alias || name->aliased == 0 || name->aliased == followed || depth == 0) continue;
      // The file names the target of its own alias.
      if (name->file == file_) continue;
      followed = name->aliased;
      Declarations targets = lookup_.named(followed);
      std::erase_if(targets, [&](const Declaration* target) {
        const std::vector<std::string>& scope = project_.scopeOf(*target);
        const std::vector<std::string>& aliasScope = project_.scopeOf(*name);
        const bool related =
            project_[name->file].own || scope.empty() || (!aliasScope.empty() && scope[0] == aliasScope[0]);
        return !related || (target->kind != type && (target->kind != alias || target->name == name->name));
      });
      require(use, {.providers = filesDeclaring(targets, {type})});
      if (filesDeclaring(targets, {type}).empty()) followAliases(use, targets, depth - 1);
    }
  }

  void require(const Use& use, OpenNeed need) {
    if ((need.providers.empty() && !need.isLeaked) || std::ranges::count(need.providers, file_) > 0) return;
    const auto [known, added] = positions_.try_emplace(
        {need.providers, need.header, need.forwardOf, need.direct, need.isLeaked}, needs_.size());
    if (added) needs_.push_back(std::move(need));
    std::vector<std::string>& names = needs_[known->second].names;
    if (std::string name = use.spelling(); std::ranges::count(names, name) == 0)
      names.push_back(std::move(name));
  }

  const Project& project_;
  const EffectNeeds& effects_;
  NodeId file_;
  MergedVisibility visible_;
  NameLookup lookup_;
  std::map<std::tuple<std::vector<NodeId>, NodeId, const Declaration*, bool, bool>, std::size_t> positions_;
  std::vector<OpenNeed> needs_;
  NodeSet doubted_;  ///< The file's unchecked text may need these.
  std::span<const NodeId> leakers_;
};

/// Returns what a sample of the file's units read before it. If one of them lacks a name, the file does not
/// get that name from its includers: it only resembles another file's.
std::vector<NodeSet> readBefore(const MergedGraph& graph, NodeId file) {
  const std::span<const UnitIndex> readers = graph.readersOf(file);
  const std::size_t samples = std::min(readers.size(), maxSamples);
  std::vector<NodeSet> sets(samples);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    for (const NodeId earlier : graph.scan().filesOf(readers[sample * readers.size() / samples])) {
      if (earlier == file) break;
      sets[sample].add(earlier);
      if (graph[earlier].isStandard) sets[sample].add(graph[earlier].asWritten);
    }
  }
  return sets;
}

std::vector<NodeLine> possibleIncludersOf(const MergedGraph& graph, NodeId file) {
  std::vector<NodeLine> lines = graph[file].includedAt;
  append(lines, graph[file].inactivelyIncludedAt);
  return lines;
}

/// Returns what the sources that include an unbuilt file have included above it.
std::vector<NodeSet> includedBefore(const MergedGraph& graph, NodeId file) {
  std::vector<NodeSet> sets;
  for (const NodeLine at : possibleIncludersOf(graph, file)) {
    if (!graph[at.file].isSource || sets.size() == maxSamples) continue;
    NodeSet& earlier = sets.emplace_back();
    for (const NodeLink& link : graph[at.file].links) {
      if (link.line < at.line) earlier.addAll(graph[link.target].reach);
    }
  }
  return sets;
}

/// Passes a need that its user's own includes do not meet to the includers whose earlier lines meet it.
void passToIncluders(const Project& project, const Need& need, std::vector<std::vector<Need>>& needs) {
  NodeSet visited;
  for (std::vector<NodeId> pending{need.user}; !pending.empty();) {
    const NodeId included = pending.back();
    pending.pop_back();
    for (const NodeLine at : possibleIncludersOf(project, included)) {
      if (!project.isIndexed(at.file) || std::ranges::find(need.providers, at.file) != need.providers.end())
        continue;
      const bool provides = std::ranges::any_of(project[at.file].links, [&](const NodeLink& link) {
        return link.line < at.line && project[link.target].reach.hasAny(need.providers);
      });
      if (provides) {
        Need& passed = needs[at.file].emplace_back(need);
        passed.beforeLine = passed.repairLine = at.line;
        if (project[at.file].reach.has(need.user)) continue;
        // Only another configuration has the user here, so a repair cannot go into it.
        passed = {.providers = need.providers,
                  .user = at.file,
                  .reason = project.keep(
                      fmt::format("in another configuration it includes {}", project.shownPath(need.user))),
                  .beforeLine = at.line,
                  .isDoubt = true};
      } else if (!visited.has(at.file)) {
        visited.add(at.file);
        pending.push_back(at.file);
      }
    }
  }
}

/// Takes the needs that the file's own includes do not meet out of `needs`, and passes on those that are
/// real.
void passUnmetNeeds(const Project& project, NodeId file, std::vector<Need>& needs,
                    std::vector<std::vector<Need>>& passed) {
  std::vector<NodeSet> earlier;
  const auto isUnmet = [&](const Need& need) {
    return need.leakers.empty() && !project[file].reach.hasAny(need.providers);
  };
  for (const Need& need : needs) {
    if (!isUnmet(need)) continue;
    // A file that is read repeatedly, such as an X-macro table, may have the name only the second time.
    if (earlier.empty() && project[file].unbuilt) {
      earlier = includedBefore(project, file);
    } else if (earlier.empty() && project.isGuarded(file)) {
      earlier = readBefore(project, file);
    }
    if (std::ranges::all_of(earlier, [&](const NodeSet& read) { return read.hasAny(need.providers); }))
      passToIncluders(project, need, passed);
  }
  std::erase_if(needs, isUnmet);
}

/// Whether the branch that has line `first` is still open at line `last`.
bool staysInBranch(const TokenizedText& text, std::uint32_t first, std::uint32_t last) {
  const auto start = std::ranges::lower_bound(text.directives, first, {}, &CodeDirective::line);
  return start != text.directives.end() &&
         std::none_of(start, text.directives.end(), [&](const CodeDirective& later) {
           return later.line < last &&
                  (later.conditions < start->conditions ||
                   (later.conditions == start->conditions && later.name.starts_with("el")));
         });
}

// If a file reaches a header only within `#ifdef HAVE_FLAGS`, its new include goes into that branch too.
void repairWithinBranch(const Project& project, Need& need) {
  const Node& user = project[need.user];
  const auto brings = [&](const NodeLink& link) {
    return project.possibleReachOf(link.target).hasAny(need.providers);
  };
  const auto first = std::ranges::find_if(user.links, brings);
  if (first == user.links.end() || !first->conditional || std::ranges::any_of(user.inactiveLinks, brings))
    return;
  const auto last = std::find_if(user.links.rbegin(), user.links.rend(), brings);
  const std::string text = project.textOf(need.user);
  if (!staysInBranch(tokenizeCode(text), first->line, last->line)) return;
  for (const NodeLink& link : std::span(first, last.base())) {
    for (const NodeId provider : need.providers) {
      if (!project.unconditionalReachOf(link.target).has(provider) ||
          !isAcceptable(project, need.user, provider))
        continue;
      need.header = provider;
      need.besideLine = link.line;
      return;
    }
  }
}

void chooseRepair(const Project& project, NodeId holder, Need& need) {
  if (need.header == noFile && need.forwardOf == nullptr && !need.isOfGuard && need.leakers.empty())
    need.header = headerFor(project, need.providers, holder);
  if (need.header == noFile && need.forwardOf == nullptr && need.user == holder && !need.names.empty())
    repairWithinBranch(project, need);
  if (need.header == holder) need.header = noFile;
}

bool isMetWithAndWithoutForced(const MergedGraph& graph, NodeId holder, const Need& need) {
  const auto isMetBy = [&](bool forced) {
    return std::ranges::any_of(graph[holder].links, [&](const NodeLink& link) {
      const NodeSet& reach =
          need.unconditional ? graph.unconditionalReachOf(link.target) : graph[link.target].reach;
      return link.forced == forced && link.line < need.beforeLine &&
             (!link.conditional || !need.unconditional) && reach.hasAny(need.providers);
    });
  };
  return need.forwardOf == nullptr && isMetBy(true) && isMetBy(false);
}

/// With `only`, it does the work of `findOwnNeeds`.
Needs needsOf(const Project& project, const FilesToRead* only, const TaskControl& control) {
  const std::vector<NodeId>& files = project.files();
  const EffectNeeds effects(project, only != nullptr, control);
  std::vector<std::vector<Need>> found(project.capacity());
  std::vector<std::vector<Need>> delegated(project.capacity());
  parallelFor(control, "Matching names", files.size(), [&](std::size_t item, unsigned) {
    if (project[files[item]].own && project.isIndexed(files[item]) &&
        (only == nullptr || only->all.has(files[item])))
      found[files[item]] = NeedFinder(project, effects, files[item]).run(only, delegated[files[item]]);
  });
  std::vector<std::vector<Need>> passed(project.capacity());
  std::set<std::pair<NodeId, NodeId>> delegations;
  for (const NodeId file : files) {
    control.throwIfCancelled();
    passUnmetNeeds(project, file, found[file], passed);
    for (const Need& need : std::exchange(delegated[file], {})) {
      if (delegations.emplace(need.user, need.providers[0]).second) passed[need.user].push_back(need);
    }
  }
  Needs result(project.capacity());
  parallelFor(control, "Choosing headers", files.size(), [&](std::size_t item, unsigned) {
    std::vector<Need> held = std::move(found[files[item]]);
    append(held, std::exchange(passed[files[item]], {}));
    if (held.empty()) return;
    for (Need& need : held) {
      if (need.direct) continue;
      if (only == nullptr) chooseRepair(project, files[item], need);
      need.unconditional = project.unconditionalReachOf(files[item]).hasAny(need.providers);
      need.unforced = isMetWithAndWithoutForced(project, files[item], need);
    }
    std::ranges::stable_sort(held, std::greater(), [&](const Need& need) {
      return need.header == noFile || need.forwardOf != nullptr || need.isDoubt
                 ? -1
                 : project[need.header].reachBytes;
    });
    result.set(files[item], std::move(held));
  });
  return result;
}

}  // namespace

Needs findNeeds(const Project& project, const TaskControl& control) {
  return needsOf(project, nullptr, control);
}

Needs findOwnNeeds(const Project& project, const FilesToRead& files, const TaskControl& control) {
  return needsOf(project, &files, control);
}

}  // namespace includelens::advice
