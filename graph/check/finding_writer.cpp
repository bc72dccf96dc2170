#include "graph/check/finding_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/check/repeatable_header.hpp"
#include "graph/model/entry_tree.hpp"
#include "graph/model/unit_walk.hpp"
#include "graph/project/project_options.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

std::string groundsOf(const std::string& reason, std::uint32_t line) {
  return fmt::format("{}{} ({}:{})", reason.empty() ? "" : ": ", reason, projectFileName, line);
}

/// The chain leads from `start`, through the include that pulls in the most code, to its largest file.
std::vector<FileLine> heaviestChain(const UnitGraph& graph, EntryIndex start) {
  std::vector<FileLine> chain = {{graph.entries[start].file}};
  std::int64_t most = -1;
  for (const UnitGraph::Edge& edge : graph.edgesOf(start)) {
    if (edge.line == 0) continue;
    const UnitWalk walk(graph, {&edge.to, 1});
    const std::int64_t codeBytes = walk.size().codeBytes;
    if (codeBytes <= most) continue;
    most = codeBytes;
    chain = walk.linesTo(std::ranges::max(walk.reached(), {},
                                          [&](EntryIndex entry) { return graph.entries[entry].codeBytes; }));
    chain.insert(chain.begin(), {graph.entries[start].file, edge.line});
  }
  return chain;
}

}  // namespace

std::optional<Finding> FindingWriter::write(const Suspect& suspect, const UnitGraph& graph) const {
  switch (suspect.key.kind) {
    case CheckKind::missingGuard:
      return missingGuard(suspect, graph);
    case CheckKind::forbidden:
      return forbiddenInclude(suspect, graph);
    default:
      return overBudget(suspect, graph);
  }
}

Finding FindingWriter::write(const UnresolvedInclude& include) const {
  const auto failsIn = [&](UnitIndex unit) {
    return std::ranges::any_of(scan_.includesOf(include.at.file, unit), [&](const IncludeSite& site) {
      return site.line == include.at.line && site.active && site.targets.empty();
    });
  };
  const std::span<const UnitIndex> readers = scan_.readersOf(include.at.file);
  const auto failing = std::ranges::find_if(readers, failsIn);
  const UnitIndex unit = failing != readers.end() ? *failing : readers.front();
  const UnitGraph graph = scan_.graphOf(unit);
  std::vector<FileLine> chain =
      UnitWalk::fromSource(graph).linesTo(entriesOf(graph, include.at.file).front());
  chain.back().line = include.at.line;
  return {CheckKind::unresolved,
          {include.at.file, std::max(include.at.line, 1U)},
          fmt::format("'{}' was not found on the search path", include.name),
          unit,
          scan_.chainOf(chain),
          {},
          include.name};
}

Finding FindingWriter::write(FileId file, const MiscasedInclude& include) const {
  const std::vector<FileLine> chain = {{file, include.line}, {include.target}};
  return {
      CheckKind::includeCase,
      chain.front(),
      fmt::format("'{}' is found only where case is ignored; write '{}'", include.name, include.storedName),
      scan_.readersOf(file).front(),
      scan_.chainOf(chain),
      {},
      include.name};
}

Finding FindingWriter::importCycle(std::vector<const Import*> imports) const {
  std::ranges::rotate(imports, std::ranges::min_element(imports, {}, [&](const Import* import) {
                        return std::pair(import->at.file != focus_, shown(import->at.file));
                      }));
  std::string message = "import cycle: " + imports.back()->module;
  std::vector<FileLine> ring;
  for (const Import* import : imports) {
    message += " -> " + import->module;
    const UnitGraph graph = scan_.graphOf(import->unit);
    for (const FileLine step : EntryTree(graph).linesTo(import->entry)) ring.push_back(step);
    ring.back() = import->at;
  }
  ring.push_back({ring.front().file});
  return {CheckKind::cycle, imports.front()->at, std::move(message), imports.front()->unit,
          scan_.chainOf(ring)};
}

Finding FindingWriter::write(Tangle tangle) const {
  constexpr std::size_t maxLinesNamed = 5;
  const bool isOneRing = tangle.includes.size() == tangle.ring.size();
  std::vector<FileLine>& ring = tangle.ring;
  ring.push_back({ring.front().file});
  Finding finding{CheckKind::cycle, ring.front(), "include cycle: ", tangle.unit, scan_.chainOf(ring)};
  for (const FileLine& step : ring)
    finding.message.append(&step == ring.data() ? "" : " -> ").append(shown(step.file));
  if (isOneRing) return finding;

  const std::size_t lines = tangle.breakingLines.size();
  finding.message +=
      fmt::format(", in a tangle of {} includes among {} files. Removing {} {} breaks every cycle",
                  tangle.includes.size(), tangle.files, lines, lines == 1 ? "line" : "lines");
  for (std::size_t index = 0; index < std::min(lines, maxLinesNamed); ++index) {
    const FileLine line = tangle.breakingLines[index];
    finding.message += fmt::format("{} {}:{}", index == 0 ? ':' : ',', shown(line.file), line.line);
  }
  if (lines > maxLinesNamed) finding.message += fmt::format(" and {} more", lines - maxLinesNamed);
  finding.tangledIncludes = std::move(tangle.includes);
  finding.breakingLines = std::move(tangle.breakingLines);
  return finding;
}

std::optional<Finding> FindingWriter::missingGuard(const Suspect& suspect, const UnitGraph& graph) const {
  const EntryTree tree(graph);
  const FileId header = suspect.key.at.file;
  try {
    const std::string includer = scan_.textOf(graph.entries[tree.parentOf(suspect.to)].file);
    if (isMeantToRepeat(scan_.textOf(header), includer, tree.lineOf(suspect.to))) return std::nullopt;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    // The file has changed since the scan, so nothing shows that it is meant to repeat.
  }
  return Finding{
      CheckKind::missingGuard,
      {header, 1},
      fmt::format("{} is entered {} times in {} because it has no include guard or #pragma once",
                  shown(header), entriesOf(graph, header).size(), shown(scan_.sourceOf(suspect.unit))),
      suspect.unit,
      scan_.chainOf(tree.linesTo(suspect.to)),
      scan_.chainOf(tree.linesTo(suspect.from))};
}

Finding FindingWriter::forbiddenInclude(const Suspect& suspect, const UnitGraph& graph) const {
  const UnitWalk walk(graph, {&suspect.to, 1});
  std::vector<FileLine> chain = walk.linesTo(*std::ranges::find_if(
      walk.reached(), [&](EntryIndex entry) { return graph.entries[entry].file == suspect.key.denied; }));
  chain.insert(chain.begin(), {suspect.key.at.file, suspect.key.at.line});
  const IncludeRule& rule = settings_.rules[suspect.key.setting];
  const std::string through =
      chain.size() > 2 ? fmt::format(", but reaches it through {}", shown(chain[1].file)) : "";
  return {CheckKind::forbidden, suspect.key.at,
          fmt::format("{} may not include {}{}{}", shown(chain.front().file), shown(chain.back().file),
                      through, groundsOf(rule.reason, rule.line)),
          suspect.unit, scan_.chainOf(chain)};
}

Finding FindingWriter::overBudget(const Suspect& suspect, const UnitGraph& graph) const {
  const SizeBudget& budget = settings_.budgets[suspect.key.setting];
  const Size size = UnitWalk(graph, {&suspect.from, 1}).size();
  const bool inBytes = size.codeBytes > budget.maxCodeBytes.value_or(INT64_MAX);
  const std::vector<FileLine> chain = heaviestChain(graph, suspect.from);
  return {CheckKind::budget,
          {suspect.key.at.file, std::max(chain.front().line, 1U)},
          fmt::format("{} and its includes total {} {}, over the budget of {}{}", shown(suspect.key.at.file),
                      inBytes ? size.codeBytes : size.files, inBytes ? "code bytes" : "files",
                      (inBytes ? budget.maxCodeBytes : budget.maxFiles).value_or(0),
                      groundsOf(budget.reason, budget.line)),
          suspect.unit,
          scan_.chainOf(chain)};
}

std::string_view FindingWriter::shown(FileId file) const { return displayPath(root_, scan_.pathOf(file)); }

}  // namespace includelens
