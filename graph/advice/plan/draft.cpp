#include "graph/advice/plan/draft.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace includelens::advice {

// A header that relied on its includer's includes is made self-contained where possible.
FileId siteOf(const Project& project, const Needs& needs, Repair repair) {
  const Need& need = needs[repair.holder][repair.need];
  const ProjectFile& user = project[need.user];
  const bool closesCycle = need.forward.empty() && project[need.header].reach.has(need.user);
  return !need.names.empty() && user.editable && user.includable && !closesCycle ? need.user : repair.holder;
}

AdviceKind kindOf(const Project& project, const Needs& needs, FileLine first,
                  std::span<const Repair> repairs) {
  AdviceKind kind = repairs.empty() ? AdviceKind::remove : AdviceKind::move;
  for (const Repair repair : repairs) {
    if (siteOf(project, needs, repair) != first.file) continue;
    if (!needs[repair.holder][repair.need].forward.empty()) return AdviceKind::forwardDeclare;
    kind = AdviceKind::narrow;
  }
  return kind;
}

Draft::Draft(const Project& project, const Needs& needs)
    : project_(project), needs_(needs), changed_(project.capacity()), newIncluders_(project.capacity()) {}

Outcome Draft::remove(std::span<const FileLine> lines) {
  Outcome outcome = apply(lines);
  if (outcome.impossible) undo();
  return outcome;
}

Outcome Draft::tryRemoving(std::span<const FileLine> lines) {
  Outcome outcome = apply(lines);
  undo();
  return outcome;
}

template <class Visit>
void Draft::forEachLink(FileId file, Visit visit) const {
  const ChangedFile* changed = changed_[file].get();
  for (const Link& link : changed ? changed->kept : project_[file].links) visit(link);
  if (!changed) return;
  for (const Link& link : changed->added) visit(link);
}

bool Draft::sees(FileId file, std::uint32_t beforeLine, std::span<const FileId> providers) const {
  if (beforeLine == anyLine) return reachOf(file).hasAny(providers);
  bool seen = false;
  forEachLink(file, [&](const Link& link) {
    seen = seen || (link.line < beforeLine && reachOf(link.target).hasAny(providers));
  });
  return seen;
}

// Files are revised after all that they include, so a repair lands in the lowest file that needs it.
Outcome Draft::apply(std::span<const FileLine> lines) {
  undo_.clear();
  earlierForwards_ = forwards_.size();
  std::set<std::pair<std::size_t, FileId>> pending;
  const auto revise = [&](FileId file) { pending.emplace(project_[file].rank, file); };
  for (const FileLine line : lines) {
    std::erase_if(change(line.file).kept, [&](const Link& link) { return link.line == line.line; });
    revise(line.file);
  }
  Outcome outcome;
  FileSet moved;  // Lost or gained by some file so far.
  while (!pending.empty() && !outcome.impossible) {
    const FileId file = pending.extract(pending.begin()).value().second;
    FileSet& reach = change(file).reach;
    const FileSet earlier = std::exchange(reach, currentReach(file, false, outcome));
    bool lostLink = std::ranges::find(lines, file, &FileLine::file) != lines.end();
    while (std::erase_if(changed_[file]->added,
                         [&](const AddedLink& link) { return !reach.has(link.user); }) > 0) {
      reach = currentReach(file, false, outcome);
      lostLink = true;
    }
    FileSet& unconditional = changed_[file]->unconditionalReach;
    const FileSet earlierUnconditional = std::exchange(unconditional, currentReach(file, true, outcome));
    moved.addDifference(earlier, reach);
    moved.addDifference(earlierUnconditional, unconditional);
    meetNeeds(file, lostLink ? nullptr : &moved, outcome);
    outcome.work += project_[file].links.size() + needs_[file].size();
    if (reach == earlier && unconditional == earlierUnconditional) continue;
    moved.addDifference(earlier, reach);
    if (const std::int64_t units = project_[file].units; units > 0) {
      earlier.forEachNotIn(reach, [&](FileId lost) { outcome.gain += units * project_[lost].ownBytes; });
      reach.forEachNotIn(earlier, [&](FileId added) { outcome.gain -= units * project_[added].ownBytes; });
    }
    for (const FileLine at : project_[file].includedAt) revise(at.file);
    for (const FileId includer : newIncluders_[file]) revise(includer);
  }
  return outcome;
}

void Draft::undo() {
  for (; !undo_.empty(); undo_.pop_back()) changed_[undo_.back().file] = std::move(undo_.back().earlier);
  forwards_.resize(earlierForwards_);
}

Draft::ChangedFile& Draft::change(FileId file) {
  auto copy = std::make_unique<ChangedFile>(
      changed_[file]
          ? *changed_[file]
          : ChangedFile{project_[file].links, {}, project_[file].reach, project_.unconditionalReachOf(file)});
  undo_.push_back({file, std::exchange(changed_[file], std::move(copy))});
  return *changed_[file];
}

// The cached reach of a file in a cycle may depend on this very file, so cycles are walked again.
FileSet Draft::currentReach(FileId file, bool unconditional, Outcome& outcome) const {
  FileSet reach;
  FileSet walked;
  walked.add(file);
  for (std::vector<FileId> cycle{file}; !cycle.empty();) {
    const FileId member = cycle.back();
    cycle.pop_back();
    forEachLink(member, [&](const Link& link) {
      if (member != file) ++outcome.work;
      if (unconditional && link.conditional) return;
      if (!project_[link.target].own || !project_[link.target].reach.has(file)) {
        reach.addAll(reachOf(link.target, unconditional));
      } else if (!walked.has(link.target)) {
        walked.add(link.target);
        cycle.push_back(link.target);
      }
    });
  }
  reach.addAll(walked);
  return reach;
}

Draft::ReachByLine Draft::reachByLine(FileId file) const {
  std::vector<Link> links;
  forEachLink(file, [&](const Link& link) { links.push_back(link); });
  std::ranges::sort(links, {}, &Link::line);
  ReachByLine reaches(1);
  reaches.reserve(links.size() + 1);
  for (const Link& link : links)
    reaches.emplace_back(link.line + 1, reaches.back().second).second.addAll(reachOf(link.target));
  return reaches;
}

// An included header's need is slow to check, so it is skipped unless `onlyAbout` has its user or a provider.
void Draft::meetNeeds(FileId file, const FileSet* onlyAbout, Outcome& outcome) {
  ReachByLine byLine;  // It is built on first use, as a file can have thousands of order-dependent needs.
  const auto isMet = [&](const Need& need) {
    if (need.direct) return includesDirectly(file, need);
    if (!reachOf(file, need.unconditional).hasAny(need.providers)) return false;
    if (need.beforeLine == anyLine) return true;
    if (byLine.empty()) byLine = reachByLine(file);
    const auto later = std::ranges::upper_bound(byLine, need.beforeLine, {}, &ReachByLine::value_type::first);
    return std::prev(later)->second.hasAny(need.providers);
  };
  const std::vector<Need>& needs = needs_[file];
  for (std::uint32_t index = 0; index < needs.size(); ++index) {
    const Need& need = needs[index];
    if (need.user != file) {
      if (!reachOf(file).has(need.user)) continue;
      if (onlyAbout && need.forward.empty() && !onlyAbout->has(need.user) &&
          !onlyAbout->hasAny(need.providers))
        continue;
    }
    if (isMet(need) || isDeclaredFor(file, need)) continue;
    const bool canMeet =
        !need.forward.empty() ||
        (canInclude({file, index}) && reachOf(need.header, need.unconditional).hasAny(need.providers));
    if (!project_[file].editable || !canMeet) {
      outcome.impossible = {file, index};
      return;
    }
    outcome.repairs.push_back({file, index});
    if (!need.forward.empty()) {
      forwards_.push_back({file, need.forwardOf});
      continue;
    }
    const std::uint32_t line =
        need.repairLine == anyLine ? project_[file].layout.preambleEnd : need.repairLine;
    changed_[file]->added.push_back({{need.header, line - 1}, need.user});
    changed_[file]->reach.addAll(reachOf(need.header));
    changed_[file]->unconditionalReach.addAll(reachOf(need.header, true));
    byLine.clear();
    std::vector<FileId>& includers = newIncluders_[need.header];
    if (std::ranges::find(includers, file) == includers.end()) includers.push_back(file);
  }
}

bool Draft::includesDirectly(FileId file, const Need& need) const {
  bool found = false;
  forEachLink(file, [&](const Link& link) {
    found |=
        (!link.conditional || !need.unconditional) && std::ranges::count(need.providers, link.target) > 0;
  });
  return found;
}

bool Draft::isDeclaredFor(FileId file, const Need& need) const {
  return need.forwardOf != nullptr && std::ranges::any_of(forwards_, [&](const Forward& added) {
           return added.declares == need.forwardOf &&
                  (need.direct ? added.file == file : reachOf(file, true).has(added.file));
         });
}

// A repair may not close a cycle, put back a line that was just removed, or repeat a line that the file has.
bool Draft::canInclude(Repair repair) const {
  const FileId header = needs_[repair.holder][repair.need].header;
  if (header == noFile || !project_[header].includable || project_[header].reach.has(repair.holder))
    return false;
  return std::ranges::none_of(project_[siteOf(project_, needs_, repair)].links,
                              [&](const Link& link) { return link.target == header && !link.conditional; });
}

}  // namespace includelens::advice
