#include "graph/advice/plan/doubted_needs.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "graph/merged/merged_visibility.hpp"
#include "graph/names/guard.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

/// Returns the branches that a sample of the file's readers all skip.
std::vector<std::uint32_t> branchesAlwaysSkipped(const Scan& scan, FileId file) {
  const std::span<const UnitIndex> readers = scan.readersOf(file);
  std::vector<std::uint32_t> skipped = scan.skippedBranches(file, readers.front());
  for (const UnitIndex unit : {readers[readers.size() / 2], readers.back()}) {
    if (skipped.empty()) break;
    const std::vector<std::uint32_t> there = scan.skippedBranches(file, unit);
    std::erase_if(skipped, [&](std::uint32_t line) { return !std::ranges::binary_search(there, line); });
  }
  return skipped;
}

class DoubtPlacer {
public:
  DoubtPlacer(const Project& project, NodeId file)
      : project_(project), file_(file), reach_(project[file].reach) {
    project.possibleReachOf(file).forEachNotIn({}, [&](NodeId includer) {
      for (const NodeLink& link : project[includer].inactiveLinks)
        inactive_.emplace_back(includer, link.target);
    });
  }

  void place(Doubt doubt) {
    const bool isStandard = !doubt.standardHeaders.empty();
    if (isStandard) doubt.providers.clear();
    for (const std::string_view name : doubt.standardHeaders) {
      for (const NodeId header : project_.standardHeadersNamed(name))
        doubt.providers.push_back(project_[header].asWritten);
    }
    const std::string_view reason = project_.keep(doubt.cause);
    // The first is the one that users are told of.
    std::ranges::stable_partition(doubt.providers, [&](NodeId provider) { return reach_.has(provider); });
    if (reach_.has(doubt.providers[0])) return add(file_, doubt.providers, reason);
    if (!project_.possibleReachOf(file_).hasAny(doubt.providers)) {
      if (!isStandard) add(file_, doubt.providers, reason);  // Its includers may have read them first.
      return;
    }
    for (const NodeId provider : doubt.providers) holdBehindInactiveIncludes(provider, reason);
  }

  std::vector<Need> take() { return std::move(needs_); }

private:
  void add(NodeId holder, const std::vector<NodeId>& providers, std::string_view reason) {
    if (providers[0] != holder)
      needs_.push_back({.providers = project_.keep(providers),
                        .user = holder,
                        .reason = reason,
                        .isDoubt = true,
                        .isOfGuard = holder == file_});
  }

  // With `#ifdef _WIN32` around port.h's `#include "win.h"`, the file keeps port.h, and win.h the provider.
  void holdBehindInactiveIncludes(NodeId provider, std::string_view reason) {
    if (held_.has(provider)) return;
    held_.add(provider);
    if (reach_.has(provider)) return add(file_, {provider}, reason);
    for (const auto& [includer, target] : inactive_) {
      if (!project_[target].reach.has(provider)) continue;
      add(target, {provider}, "a file may get it through an include that only another configuration has");
      holdBehindInactiveIncludes(includer, reason);
    }
  }

  const Project& project_;
  NodeId file_;
  const NodeSet& reach_;
  std::vector<std::pair<NodeId, NodeId>> inactive_;
  NodeSet held_;
  std::vector<Need> needs_;
};

}  // namespace

std::vector<Need> doubtedNeedsOf(const Project& project, NodeId file, const TokenizedText& tokens,
                                 bool doubtsAllCode) {
  GuardedText text{.tokens = tokens,
                   .extent = doubtsAllCode ? GuardedText::Extent::allCode : GuardedText::Extent::unchecked,
                   .isFragment = project.scan().database().isForeign(project.pathOf(file)),
                   .isC = project[file].isReadAsC};
  if (project[file].unbuilt) {
    text.extent = GuardedText::Extent::unbuilt;
  } else {
    text.skippedBranches = branchesAlwaysSkipped(project.scan(), project.scanned(file));
  }
  std::vector<GuardedText> texts{text};
  // A fragment that the file inserts in another configuration relies on all that the file sees.
  std::deque<std::string> fragments;
  std::deque<TokenizedText> fragmentTokens;
  for (const NodeLink& link : project[file].inactiveLinks) {
    const PlacedInclude* include = project.layoutOf(file).includeAt(link.line);
    if (hasHeaderName(project.pathOf(link.target)) && (include == nullptr || !include->inBraces)) continue;
    fragmentTokens.push_back(tokenizeCode(fragments.emplace_back(project.textOf(link.target))));
    texts.push_back({.tokens = fragmentTokens.back(),
                     .extent = GuardedText::Extent::unbuilt,
                     .isFragment = true,
                     .isC = text.isC});
  }
  DoubtPlacer placer(project, file);
  const MergedVisibility visible(project, file, project.possibleReachOf(file));
  for (Doubt& doubt : doubtsAbout(texts, visible)) placer.place(std::move(doubt));
  std::vector<Need> needs = placer.take();
  if (text.extent != GuardedText::Extent::unchecked) return needs;

  // Without an overload or a specialisation, even compiled code may still compile and mean something else.
  text.extent = GuardedText::Extent::allCode;
  for (const Doubt& use : implicitUsesIn(text, visible)) {
    // For these two the guard has found a statement such as `out << point`, so a repair may add the header.
    const bool isApplied = isAmong(use.cause, "operator<< operator>>");
    needs.push_back(
        {.providers = project.keep(use.providers),
         .user = file,
         .reason = project.keep(fmt::format("it has `{}`, which code can use without naming it", use.cause)),
         .isDoubt = !isApplied});
  }
  return needs;
}

}  // namespace includelens::advice
