#include "graph/check/new_findings.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace includelens {
namespace {

/// The kind, the file, the setting or name, and for a forbidden include its header and the denied file.
using FindingIdentity = std::tuple<CheckKind, std::string, std::string, std::string, std::string>;

FindingIdentity identityOf(const Finding& finding, const Scan& scan, const PathRewriter& presentPathOf) {
  return {finding.kind, presentPathOf(scan.pathOf(finding.at.file)), finding.subject,
          finding.kind == CheckKind::forbidden ? presentPathOf(finding.chain.at(1).path) : "",
          finding.kind == CheckKind::forbidden ? presentPathOf(finding.chain.back().path) : ""};
}

/// The cycles of the base. A tangle shows other rings when units enter it elsewhere, and those are not new.
class OldCycles {
public:
  OldCycles(const Scan& base, const std::vector<Finding>& findings, const PathRewriter& presentPathOf) {
    for (const Finding& finding : findings) {
      if (finding.kind != CheckKind::cycle) continue;
      for (const ScannedEdge& include : finding.tangledIncludes)
        members_.insert(presentPathOf(base.pathOf(include.from)));
      for (std::size_t step = 0; step + 1 < finding.chain.size(); ++step) {
        members_.insert(presentPathOf(finding.chain[step].path));
        steps_.emplace(presentPathOf(finding.chain[step].path), presentPathOf(finding.chain[step + 1].path));
      }
    }
    if (members_.empty()) return;
    for (const ScannedEdge& edge : base.edges())
      steps_.emplace(presentPathOf(base.pathOf(edge.from)), presentPathOf(base.pathOf(edge.to)));
  }

  bool contain(const Chain& ring) const {
    const auto isNewStep = [&](const ChainStep& from, const ChainStep& to) {
      return !steps_.contains({from.path, to.path});
    };
    return std::ranges::adjacent_find(ring, isNewStep) == ring.end() &&
           std::ranges::any_of(ring, [&](const ChainStep& step) { return members_.contains(step.path); });
  }

  /// A tangle that has grown is reported at a new include, if possible in one of its old files.
  bool containTangle(Finding& finding, const Scan& present) const {
    const std::vector<ScannedEdge>& includes = finding.tangledIncludes;
    const auto isMember = [&](const ScannedEdge& include) {
      return members_.contains(present.pathOf(include.from));
    };
    if (std::ranges::none_of(includes, isMember)) return false;
    std::vector<ScannedEdge> added = includes;
    std::erase_if(added, [&](const ScannedEdge& include) {
      return steps_.contains({present.pathOf(include.from), present.pathOf(include.to)});
    });
    if (added.empty()) return true;
    std::ranges::stable_partition(added, isMember);
    finding.at = {added[0].from, added[0].line};
    finding.message += ". This include is new to the tangle";
    return false;
  }

private:
  std::set<std::string> members_;
  std::set<std::pair<std::string, std::string>> steps_;
};

}  // namespace

void removeOldFindings(std::vector<Finding>& findings, const Scan& present, const Snapshot& base,
                       const PathRewriter& presentPathOf, const TaskControl& control) {
  const std::vector<Finding> earlier = checkProject(base, control);
  const OldCycles cycles(*base.scan(), earlier, presentPathOf);
  std::set<FindingIdentity> old;
  for (const Finding& finding : earlier) old.insert(identityOf(finding, *base.scan(), presentPathOf));
  const auto isOld = [&](Finding& finding) {
    if (finding.kind != CheckKind::cycle) return old.contains(identityOf(finding, present, std::identity()));
    return finding.tangledIncludes.empty() ? cycles.contain(finding.chain)
                                           : cycles.containTangle(finding, present);
  };
  for (Finding& finding : std::exchange(findings, {})) {
    if (!isOld(finding)) findings.push_back(std::move(finding));
  }
}

}  // namespace includelens
