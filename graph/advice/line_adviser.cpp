#include "graph/advice/line_adviser.hpp"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "graph/advice/adviser.hpp"
#include "graph/advice/plan/keep_reason.hpp"
#include "graph/advice/review/edit_writer.hpp"
#include "graph/advice/split/split_chooser.hpp"
#include "graph/advice/splitter.hpp"
#include "graph/support/platform/memory.hpp"

namespace includelens {
namespace {

/// Whether the index has the include that the snapshot has on that line.
bool knowsLine(const IndexedGraph& graph, const Scan& scan, FileId file, std::uint32_t line) {
  if (&graph.scan() == &scan) return true;
  if (graph.scan().find(scan.pathOf(file)) != file) return false;
  const PlacedInclude* indexed = graph.layoutOf(file).includeAt(line);
  const std::vector<IncludeSite> sites = scan.includesOf(file, scan.readersOf(file)[0]);
  const auto site = std::ranges::find(sites, line, &IncludeSite::line);
  return indexed && site != sites.end() && site->name == indexed->name;
}

/// Whether some units need the header, but none of its declarations that need this include.
bool onlyPartNeeds(const advice::AdviceIndex& index, NodeLine line) {
  if (advice::obstacleToSplitting(index.project, line.file, false) != Obstacle::none) return false;
  try {
    const advice::BlockGraph graph(index.project, index.needs, line.file);
    const advice::BlockSet heavy = graph.withRequirers(graph.blocksNeeding(index.project.targetAt(line)));
    return !graph.namesIn(heavy).empty() &&
           graph.unitsReading(graph.usersOf(heavy)) <
               graph.unitsReading(graph.usersOf(advice::BlockSet(graph.size(), true)));
  } catch (const InputError&) {  // The file has changed on disk, and a new index is on its way.
    return false;
  }
}

LineOffer indexedOffer(const advice::AdviceIndex& index, NodeLine line) {
  if (advice::reasonToKeep(index.project, index.needs, line, false))
    return {.maySplit = onlyPartNeeds(index, line)};
  const advice::Outcome outcome = advice::Draft(index.project, index.needs).remove({&line, 1});
  if (outcome.impossible || advice::isDisabled(index.project, index.needs, {line}, outcome.repairs))
    return {};
  return {true, advice::kindOf(index.project, index.needs, line, outcome.repairs)};
}

ReplacedTexts textsBehind(const Advice& advice, const MergedGraph& graph, FileId focus) {
  std::vector<NodeId> files = advice::basisOf(graph, focus);
  for (const LineEdit& edit : advice.edits) {
    if (const std::optional<NodeId> file = graph.find(edit.file)) files.push_back(*file);
  }
  ReplacedTexts texts;
  for (const NodeId file : files)
    texts[graph.pathOf(file)] = std::make_shared<const std::string>(graph.textOf(file));
  return texts;
}

/// Returns nothing if the whole project is worth indexing in place of one file's surroundings.
std::optional<FileId> focusFor(const Scan& scan, FileId file) {
  return affordsWholeIndex(scan) ? std::nullopt : std::optional(file);
}

FileId fileToAdviseOn(const Snapshot& snapshot, const std::string& path) {
  const std::optional<FileId> file = snapshot.requireScan().find(path);
  if (!file) throw InputError("No translation unit reads this file, so its includes cannot be analysed.");
  if (snapshot.isPreview()) throw InputError("The build is still being indexed. Try again in a moment.");
  return *file;
}

}  // namespace

struct LineAdviser::State {
  std::mutex mutex;
  std::shared_ptr<const advice::AdviceIndex> latest;
  std::optional<FileId> latestFocus;
  std::weak_ptr<const Snapshot> latestSnapshot;  // Unbuilt files change the snapshot and not its scan.
  bool indexing = false;
  std::jthread indexer;  // It is declared last so that it is joined first.

  std::shared_ptr<const advice::AdviceIndex> latestIndex(std::optional<FileId> focus) {
    const std::scoped_lock lock(mutex);
    return latestFocus == focus ? latest : nullptr;
  }

  std::shared_ptr<const advice::AdviceIndex> indexFor(const Snapshot& snapshot, FileId file,
                                                      const TaskControl& control) {
    const std::optional<FileId> focus = focusFor(*snapshot.scan(), file);
    std::unique_lock lock(mutex);
    if (latestSnapshot.lock().get() == &snapshot && latestFocus == focus) return latest;
    lock.unlock();
    auto index = std::make_shared<const advice::AdviceIndex>(snapshot, focus, control);
    if (!affordsIndexAround(*snapshot.scan(), file)) return index;
    lock.lock();
    latestSnapshot = snapshot.weak_from_this();
    latestFocus = focus;
    const auto earlier = std::exchange(latest, index);  // It is freed without the lock.
    lock.unlock();
    return index;
  }

  void startIndexing(std::shared_ptr<const Snapshot> snapshot, FileId file) {
    const std::scoped_lock lock(mutex);
    if (std::exchange(indexing, true)) return;
    indexer = std::jthread([this, snapshot = std::move(snapshot), file](const std::stop_token& stop) {
      try {
        indexFor(*snapshot, file, {.jobs = 1, .stop = stop});
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `adviceFor` will meet it again.
      }
      const std::scoped_lock finishing(mutex);
      indexing = false;
    });
  }
};

LineAdviser::LineAdviser() : state_(std::make_unique<State>()) {}
LineAdviser::~LineAdviser() = default;

LineOffer LineAdviser::offerFor(const std::shared_ptr<const Snapshot>& snapshot, const std::string& path,
                                std::uint32_t line) {
  const Scan* scan = snapshot->scan().get();
  const std::optional<FileId> file = scan ? scan->find(path) : std::nullopt;
  if (!file || snapshot->isPreview() || !snapshot->ownership().isProjectFile(path)) return {};
  // The user did not ask for a background index, so it may take only a moment per edit, and little memory.
  if (!affordsIndexAround(*scan, *file))
    return {.possible = true, .maySplit = scan->readersOf(*file).size() > 1 && hasHeaderName(path)};
  const std::shared_ptr<const advice::AdviceIndex> index = state_->latestIndex(focusFor(*scan, *file));
  if (!index || &index->project.scan() != scan) state_->startIndexing(snapshot, *file);
  if (!index || !knowsLine(index->project, *scan, *file, line)) return {.possible = true};
  return indexedOffer(*index, {*file, line});
}

LineAdvice LineAdviser::adviceFor(const Snapshot& snapshot, const std::string& path, std::uint32_t line,
                                  bool verify, const TaskControl& control) {
  const FileId file = fileToAdviseOn(snapshot, path);
  const AdviceRequest request{.verify = verify, .file = file, .line = line};
  std::shared_ptr<const advice::AdviceIndex> index = state_->indexFor(snapshot, file, control);
  AdviceReport report = advice::adviseWith(*index, snapshot, request, control);
  ReplacedTexts basis;
  if (!report.advice.empty()) basis = textsBehind(report.advice[0], index->project, file);
  index.reset();
  platform::releaseFreedMemory();
  if (!report.advice.empty()) return {std::move(report.advice[0]), std::move(basis)};
  if (report.kept.empty()) throw InputError("This line includes no file in any translation unit.");
  const KeptInclude& kept = report.kept[0];
  if (kept.names.empty() && kept.obstacle != Obstacle::none) return {.obstacle = kept.obstacle};
  throw InputError(kept.names.empty()
                       ? fmt::format("This include has to stay: {}.", kept.reason)
                       : fmt::format("This include is needed for {}.", advice::namesText(kept.names)));
}

LineAdvice LineAdviser::splitFor(const Snapshot& snapshot, const std::string& path, bool verify,
                                 const TaskControl& control) {
  const FileId file = fileToAdviseOn(snapshot, path);
  std::shared_ptr<const advice::AdviceIndex> index = state_->indexFor(snapshot, file, control);
  const SplitReport report = advice::splitWith(*index, snapshot, {.header = file, .verify = verify}, control);
  LineAdvice split{{.summary = report.summary,
                    .edits = report.edits,
                    .saves = report.saves,
                    .verified = report.verified,
                    .reason = report.reason,
                    .unbuiltAtRisk = report.unbuiltAtRisk}};
  split.basis = textsBehind(split.advice, index->project, file);
  index.reset();
  platform::releaseFreedMemory();
  if (report.obstacle != Obstacle::none) return {.obstacle = report.obstacle};
  if (report.parts.empty()) throw InputError(fmt::format("This header was not split: {}.", report.reason));
  split.newFile = report.parts[0].path;
  return split;
}

}  // namespace includelens
