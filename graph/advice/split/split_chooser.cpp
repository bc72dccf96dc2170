#include "graph/advice/split/split_chooser.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/plan/planner.hpp"
#include "graph/advice/review/edit_writer.hpp"
#include "graph/advice/split/header_name.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {

/// The heavy blocks are those that some units will no longer read, whichever header they end up in.
class SplitChooser::Search {
public:
  Search(SplitChooser& chooser, const BlockGraph& graph, SplitChoice::Direction direction,
         const TaskControl& control)
      : chooser_(chooser),
        project_(chooser.project_),
        needs_(chooser.needs_),
        graph_(graph),
        header_(graph.header()),
        direction_(direction),
        control_(control),
        spare_(removableLines()),
        gainWithoutSplit_(std::max<std::int64_t>(tryRemovingMost(spare_).gain, 0)) {
    obstacle_.clear();
  }

  // Includes overlap, so one alone may free nothing. The search starts from the best run of the least used.
  SplitChoice run(bool movesOperators = true) {
    std::vector<BlockSet> seeds = findSeeds();
    if (!movesOperators) std::erase_if(seeds, [this](const BlockSet& seed) { return hasLoneOperator(seed); });
    std::vector<bool> best(seeds.size());
    std::int64_t bestWorth = 0;
    const auto consider = [&](const std::vector<bool>& taken) {
      const std::int64_t worth = choiceFor(unionOf(seeds, taken)).worth;
      const bool isSmaller = std::ranges::count(taken, true) < std::ranges::count(best, true);
      if (worth < bestWorth || (worth == bestWorth && !isSmaller)) return;
      best = taken;
      bestWorth = worth;
    };
    std::vector<bool> run(seeds.size());
    for (std::size_t at = 0; at < seeds.size(); ++at) {
      std::vector<bool> single(seeds.size());
      single[at] = run[at] = true;
      consider(single);
      consider(run);
    }
    for (int pass = 0; pass < togglingPasses && bestWorth > 0; ++pass) {
      for (std::size_t at = 0; at < seeds.size(); ++at) {
        std::vector<bool> toggled = best;
        toggled[at].flip();
        consider(toggled);
      }
    }
    return choiceFor(unionOf(seeds, best));
  }

  /// Whether a stream operator is among the blocks, without all that it requires.
  bool hasLoneOperator(const BlockSet& blocks) const {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      const BlockFacts& facts = graph_[block];
      if (blocks[block] && facts.isStreamOperator &&
          std::ranges::any_of(facts.required, [&](std::size_t required) { return !blocks[required]; }))
        return true;
    }
    return false;
  }

  /// It speaks of the header's largest include, since that is what users hope to be rid of.
  std::string whyNone() const {
    const std::vector<NodeLink>& links = project_[header_].links;
    const auto largest = std::ranges::max_element(
        links, {}, [&](const NodeLink& link) { return project_[link.target].reachBytes; });
    const BlockSet heavy =
        largest == links.end() ? BlockSet() : graph_.withRequirers(graph_.blocksNeeding(largest->target));
    if (std::ranges::count(heavy, true) > 0 && project_.includeAt({header_, largest->line}) != nullptr) {
      const std::string include = writtenAt(project_, {header_, largest->line});
      if (graph_.unitsReading(graph_.usersOf(heavy)) == std::ssize(project_.readersOf(header_)))
        return fmt::format("every unit that reads it uses a declaration that needs {}", include);
      for (std::size_t block = 0; block < heavy.size(); ++block) {
        if (heavy[block] && (graph_[block].isFixed || isNamesake(block)))
          return fmt::format("line {} needs {} and cannot move, as {}", graph_[block].line, include,
                             graph_[block].isFixed ? "it defines a symbol or depends on its place"
                                                   : "the header is named after it");
      }
    }
    return obstacle_.empty() ? "none would save enough to be worth a new header"
                             : "its includes would have to stay, as " + obstacle_;
  }

private:
  static constexpr int togglingPasses = 2;
  static constexpr std::size_t maxBlockSeeds = 8;
  static constexpr std::int64_t leastBytesOfLargeBlock = 1000;

  bool movesHeavy() const { return direction_ == SplitChoice::Direction::heavyOut; }

  /// A seed is what has to go for one include or one large block to go. The least used is first.
  std::vector<BlockSet> findSeeds() const {
    std::vector<BlockSet> seeds;
    for (const NodeLink& link : project_[header_].links)
      seeds.push_back(graph_.withRequirers(graph_.blocksNeeding(link.target)));
    std::vector<std::size_t> largest(graph_.size());
    for (std::size_t block = 0; block < largest.size(); ++block) largest[block] = block;
    std::ranges::stable_sort(largest, std::greater(),
                             [&](std::size_t block) { return graph_[block].codeBytes; });
    for (const std::size_t block : firstOf(largest, maxBlockSeeds)) {
      if (graph_[block].codeBytes < leastBytesOfLargeBlock) break;
      BlockSet one(graph_.size());
      one[block] = true;
      seeds.push_back(graph_.withRequirers(std::move(one)));
    }
    std::multimap<std::int64_t, BlockSet> byUse;
    for (const BlockSet& seed : sortedUnique(std::move(seeds))) {
      const std::int64_t units = graph_.unitsReading(usersOf(seed));
      if (isPossible(seed) && units < std::ssize(project_.readersOf(header_))) byUse.emplace(units, seed);
    }
    seeds.clear();
    for (auto& [units, seed] : byUse) seeds.push_back(std::move(seed));
    return seeds;
  }

  BlockSet unionOf(const std::vector<BlockSet>& seeds, const std::vector<bool>& taken) const {
    BlockSet all(graph_.size());
    for (std::size_t at = 0; at < seeds.size(); ++at) {
      for (std::size_t block = 0; taken[at] && block < all.size(); ++block)
        all[block] = all[block] || seeds[at][block];
    }
    return all;
  }

  /// These files go on reading the heavy blocks.
  std::set<NodeId> usersOf(const BlockSet& heavy) const {
    std::set<NodeId> users = graph_.usersOf(heavy);
    for (const NodeLine at : project_[header_].includedAt) {
      const PlacedInclude* include = project_.includeAt(at);
      if (!movesHeavy() && (!include || include->conditional || !project_.mayEdit(at.file) ||
                            obstacleToRemoving(project_.visibleFile(at.file), *include,
                                               project_.visibleFile(header_)) != Obstacle::none))
        users.insert(at.file);
    }
    return users;
  }

  BlockSet movedFor(const BlockSet& heavy) const {
    const std::set<NodeId> heavyUsers = usersOf(heavy);
    BlockSet light(heavy.size());
    for (std::size_t block = 0; block < light.size(); ++block) {
      light[block] = !heavy[block] && std::ranges::any_of(graph_[block].users, [&](NodeId user) {
        return !heavyUsers.contains(user);
      });
    }
    if (!movesHeavy()) return graph_.withRequired(std::move(light));
    // A helper that only the heavy blocks use goes with them.
    BlockSet staying = graph_.withRequired(heavy);
    for (std::size_t block = 0; block < light.size(); ++block) {
      const BlockFacts& facts = graph_[block];
      const bool isHelper = staying[block] && facts.users.empty() && !facts.isFixed && !isNamesake(block);
      staying[block] = !heavy[block] && !isHelper;
    }
    BlockSet moved = graph_.withRequired(std::move(staying));
    moved.flip();
    return moved;
  }

  bool isNamesake(std::size_t block) const {
    return !graph_[block].onlyForwards &&
           std::ranges::any_of(graph_[block].names, [&](const std::string& name) {
             return isNamedAfter(project_.pathOf(header_), name);
           });
  }

  // A header keeps the declaration that it is named after.
  bool isPossible(const BlockSet& heavy) const {
    BlockSet blocks = movedFor(heavy);
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      if (blocks[block] && (graph_[block].isFixed || isNamesake(block))) return false;
    }
    const bool movesSome = !graph_.namesIn(blocks).empty();
    blocks.flip();
    return movesSome && !graph_.namesIn(blocks).empty();
  }

  Removal removableLines() const {
    Removal lines;
    for (const NodeLink& link : project_[header_].links) {
      if (!reasonToKeep(project_, needs_, {header_, link.line}, true)) lines.push_back({header_, link.line});
    }
    return sortedUnique(std::move(lines));
  }

  Outcome tryRemoving(const Removal& lines) {
    control_.throwIfCancelled();
    Outcome outcome = chooser_.draft_.tryRemoving(lines);
    chooser_.work_ += outcome.work;
    if (outcome.impossible) outcome.gain = 0;
    return outcome;
  }

  SplitChoice choiceFor(const BlockSet& heavy) {
    const auto [known, added] = tried_.try_emplace(heavy);
    if (added && isPossible(heavy)) known->second = {direction_, movedFor(heavy), worthOf(heavy)};
    return known->second;
  }

  // The header loses the needs of the heavy blocks, and their users take those over.
  std::int64_t worthOf(const BlockSet& heavy) {
    BlockSet unread = movedFor(heavy);
    if (!movesHeavy()) unread.flip();
    std::set<std::size_t> leaving;
    std::int64_t unreadBytes = 0;
    for (std::size_t block = 0; block < unread.size(); ++block) {
      if (!unread[block]) continue;
      leaving.insert(graph_[block].needs.begin(), graph_[block].needs.end());
      unreadBytes += graph_[block].codeBytes;
    }
    for (std::size_t block = 0; block < unread.size(); ++block) {
      for (const std::size_t need : graph_[block].needs) {
        if (!unread[block]) leaving.erase(need);
      }
    }
    const std::set<NodeId> users = usersOf(heavy);
    const Needs saved = needs_;
    std::vector<Need> staying;
    std::vector<Need> takenOver;
    for (std::size_t at = 0; at < saved[header_].size(); ++at) {
      const Need& need = saved[header_][at];
      // A doubt may come from any block. The trial asks the guard about the two parts.
      if (need.isOfGuard) continue;
      if (!leaving.contains(at)) {
        staying.push_back(need);
      } else if (need.forwardOf == nullptr && need.header != noFile) {
        takenOver.push_back({need.providers, need.header});
      }
    }
    needs_.set(header_, std::move(staying));
    for (const NodeId user : users) {
      for (Need& need : takenOver) need.user = user;
      // These come first, since their repairs may settle the user's doubts.
      std::vector<Need> held = takenOver;
      append(held, saved[user]);
      needs_.set(user, std::move(held));
    }
    Removal freed;
    std::ranges::set_difference(removableLines(), spare_, std::back_inserter(freed));
    const std::int64_t ofIncludes =
        std::max(worthOfRemoving(freed, users), worthOfRemoving(removableLines(), users) - gainWithoutSplit_);
    needs_ = saved;
    return ofIncludes + unreadBytes * (std::ssize(project_.readersOf(header_)) - graph_.unitsReading(users));
  }

  /// A line that has to stay does not keep the others.
  Outcome tryRemovingMost(Removal lines) {
    Outcome best = tryRemoving(lines);
    if (!best.impossible) return best;
    if (obstacle_.empty())
      obstacle_ = needText(project_, needs_[best.impossible->holder][best.impossible->need]);
    std::ranges::stable_sort(lines, std::greater(),
                             [this](NodeLine line) { return project_[project_.targetAt(line)].reachBytes; });
    Removal possible;
    for (const NodeLine line : lines.size() > 1 ? lines : Removal()) {
      possible.push_back(line);
      if (Outcome outcome = tryRemoving(possible); outcome.impossible) {
        possible.pop_back();
      } else {
        best = std::move(outcome);
      }
    }
    return best;
  }

  std::int64_t worthOfRemoving(const Removal& lines, const std::set<NodeId>& users) {
    Outcome outcome = tryRemovingMost(lines);
    // The users of the heavy blocks get what they need with those.
    std::erase_if(outcome.repairs, [&](Repair repair) { return users.contains(repair.holder); });
    Removal edited{{header_, 0}};
    for (const NodeLine at : project_[header_].includedAt) {
      if (users.contains(at.file) == movesHeavy()) edited.push_back(at);
    }
    return outcome.gain - priceOf(project_, needs_, edited, outcome.repairs) - priceOfNewHeader(project_);
  }

  SplitChooser& chooser_;
  const Project& project_;
  Needs& needs_;
  const BlockGraph& graph_;
  NodeId header_;
  SplitChoice::Direction direction_;
  const TaskControl& control_;
  std::string obstacle_;  ///< This is the first need that no repair could meet.
  Removal spare_;         ///< Plain advice could remove these includes, so their gain is not the split's.
  std::int64_t gainWithoutSplit_;
  std::map<BlockSet, SplitChoice> tried_;
};

Obstacle obstacleToSplitting(const Project& project, NodeId header, bool editsPublic) {
  if (project[header].isSource) return Obstacle::source;
  if (!project.mayEdit(header)) return obstacleToEditing(project, header);
  if (!project.isIncludable(header)) return Obstacle::notIncludable;
  if (project.namesOf(header).pragmas.isPrivate || project.namesOf(header).pragmas.alwaysKeep)
    return Obstacle::placedByPragma;
  return project.isPublic(header) && !editsPublic ? Obstacle::publicHeader : Obstacle::none;
}

std::int64_t priceOfNewHeader(const MergedGraph& graph) {
  constexpr std::int64_t editedFiles = 20;
  return editedFiles * pricePerFile(graph);
}

SplitChooser::SplitChooser(const Project& project, Needs needs)
    : project_(project), needs_(std::move(needs)), draft_(project, needs_) {}

std::vector<SplitChoice> SplitChooser::choicesFor(const BlockGraph& graph, const TaskControl& control) {
  using enum SplitChoice::Direction;
  const FileEffects& file = project_.effectsOf(graph.header());
  Search heavy(*this, graph, heavyOut, control);
  std::vector<SplitChoice> choices{heavy.run()};
  // No name shows who uses an operator, so only a trial can tell whether moving one pays.
  if (heavy.hasLoneOperator(choices[0].moved)) choices.push_back(heavy.run(/*movesOperators=*/false));
  whyNone_ = heavy.whyNone();
  // No unit may lose a header that has an effect of its own.
  if (!graph.text().hasOtherIncludes && !file.definesObjects && !file.definesSymbols && !file.usesNamespace)
    choices.push_back(Search(*this, graph, lightOut, control).run());
  std::erase_if(choices, [](const SplitChoice& choice) { return choice.worth <= 0; });
  std::ranges::stable_sort(choices, std::greater(), &SplitChoice::worth);
  return choices;
}

}  // namespace includelens::advice
