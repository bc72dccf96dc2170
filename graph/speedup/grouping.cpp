#include "graph/speedup/grouping.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "graph/speedup/unit_weights.hpp"

namespace includelens {
namespace {

/// Even a small build keeps this many cores busy.
constexpr std::size_t leastGroupsInBuild = 4;
constexpr std::size_t smallestLimit = 4;
constexpr std::size_t largestGroup = 16;
/// A group may cost this many times its heaviest member. That bounds its memory, and an edit's rebuild.
constexpr std::int64_t maxGrowth = 3;
/// A source joins a group only if that has this much of its cost already.
constexpr double leastOverlap = 0.25;

class Grouper {
public:
  Grouper(const JoinGuard& guard, const GroupingRequest& request)
      : guard_(guard),
        request_(request),
        maxMembers_(std::clamp((request.unitsInBuild + leastGroupsInBuild - 1) / leastGroupsInBuild,
                               smallestLimit, largestGroup)) {
    for (const UnitIndex unit : request.units) {
      Source& source = sources_[unit];
      source.weights = weightsOf(guard.scan(), {&unit, 1});
      source.worth = worthOf(totalOf(source.weights));
      open_.insert(unit);
    }
  }

  Grouping run(const TaskControl& control) {
    for (const std::vector<UnitIndex>& earlier : request_.earlier) {
      Group group;
      for (const UnitIndex unit : earlier) {
        if (!open_.contains(unit)) continue;
        // The loaded build does not show where the target lists a joined source, so it cannot join another.
        if (fits(unit, group)) {
          add(unit, group);
        } else {
          leaveAlone(unit);
        }
      }
      close(group);
    }
    while (!open_.empty()) {
      control.throwIfCancelled();
      Group group;
      add(std::ranges::max(open_, {}, [this](UnitIndex unit) { return sources_[unit].worth; }), group);
      fill(group);
      std::ranges::sort(group.members);
      close(group);
    }
    return std::move(result_);
  }

private:
  struct Source {
    std::vector<WeighedFile> weights;
    std::int64_t worth = 0;
    std::string obstacle;  ///< This last kept it from a group.
  };
  struct Group {
    std::vector<UnitIndex> members;
    FileSet files;
    std::int64_t worth = 0;
    std::int64_t heaviest = 0;
  };

  std::int64_t addedBy(UnitIndex unit, const Group& group) {
    Cost added;
    for (const WeighedFile& weight : sources_[unit].weights) {
      if (!group.files.has(weight.file)) added += weight.cost;
    }
    return worthOf(added);
  }

  bool fits(UnitIndex unit, const Group& group) {
    return std::ranges::all_of(group.members, [&](UnitIndex member) {
      const std::string obstacle = obstacleBetween(guard_, *request_.classes, unit, member);
      if (obstacle.empty()) return true;
      sources_[unit].obstacle = obstacle;
      if (sources_[member].obstacle.empty()) sources_[member].obstacle = obstacle;
      return false;
    });
  }

  void add(UnitIndex unit, Group& group) {
    group.worth += addedBy(unit, group);
    group.heaviest = std::max(group.heaviest, sources_[unit].worth);
    for (const WeighedFile& weight : sources_[unit].weights) group.files.add(weight.file);
    group.members.push_back(unit);
    open_.erase(unit);
  }

  /// Adds the source that brings least that is new, again and again.
  void fill(Group& group) {
    std::set<UnitIndex> candidates = open_;
    for (bool grew = true; std::exchange(grew, false) && group.members.size() < maxMembers_;) {
      std::multimap<double, UnitIndex> byNovelty;
      for (const UnitIndex unit : candidates) {
        const std::int64_t added = addedBy(unit, group);
        const double novelty = static_cast<double>(added + 1) / static_cast<double>(sources_[unit].worth + 1);
        if (novelty <= 1 - leastOverlap && group.worth + added <= maxGrowth * group.heaviest)
          byNovelty.emplace(novelty, unit);
      }
      for (const auto& [novelty, unit] : byNovelty) {
        candidates.erase(unit);
        if (!fits(unit, group)) continue;
        add(unit, group);
        grew = true;
        break;
      }
    }
  }

  void leaveAlone(UnitIndex unit) {
    const std::string& obstacle = sources_[unit].obstacle;
    result_.alone.push_back(
        {unit, obstacle.empty() ? "no group with room reads enough of the same headers" : obstacle});
    open_.erase(unit);
  }

  void close(const Group& group) {
    if (group.members.size() == 1) leaveAlone(group.members[0]);
    if (group.members.size() > 1) result_.groups.push_back(group.members);
  }

  const JoinGuard& guard_;
  const GroupingRequest& request_;
  Grouping result_;
  std::size_t maxMembers_;
  std::map<UnitIndex, Source> sources_;
  std::set<UnitIndex> open_;
};

}  // namespace

std::string obstacleBetween(const JoinGuard& guard, const LinkClasses& classes, UnitIndex unit,
                            UnitIndex other) {
  const auto classOf = [&](UnitIndex one) { return classes.contains(one) ? classes.at(one) : 0; };
  if (classOf(unit) != classOf(other))
    return "in a static library, its neighbours would make programs link more than they do";
  return guard.clashBetween(guard.readingOf(unit), guard.readingOf(other)).value_or(Clash()).reason;
}

Grouping formGroups(const JoinGuard& guard, const GroupingRequest& request, const TaskControl& control) {
  return Grouper(guard, request).run(control);
}

}  // namespace includelens
