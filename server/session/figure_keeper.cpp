#include "server/session/figure_keeper.hpp"

#include <algorithm>
#include <utility>

#include "graph/unbuilt/source_tree.hpp"

namespace includelens {
namespace {

/// Each job holds a text and a snapshot, so a client that floods the server is made to wait instead.
constexpr std::size_t maxQueuedJobs = 64;

/// Whether the figures take less time than handing them to a thread would.
bool isTinyJob(const Document& document, const View& view) {
  constexpr std::size_t maxFiles = 100;
  constexpr std::uint64_t maxBytes = 100'000;
  if (document.text->size() > maxBytes) return false;
  if (!view.snapshot) return !view.preview && !view.buildAlone;
  const Scan* scan = view.snapshot->scan().get();
  return view.snapshot->sourceTree().files().size() <= maxFiles &&
         (scan == nullptr || (scan->files().size() <= maxFiles && scan->distinctBytes() <= maxBytes));
}

}  // namespace

DocumentFigures& FigureKeeper::Result::figures() {
  if (failure_) std::rethrow_exception(failure_);
  return figures_;
}

void FigureKeeper::get(const Document& document, bool isOpen, const View& view, Receiver receive) {
  const JobPointer job = jobFor(document, isOpen, view);
  if (job->isDone) {
    requestNames(*job, view);
    return receive(job->result);
  }
  job->receivers.push_back(std::move(receive));
  startNext();
}

void FigureKeeper::prepare(const Document& document, const View& view) {
  if (view.stale || isTinyJob(document, view)) return;
  jobFor(document, true, view);
  startNext();
}

void FigureKeeper::whenIdle(std::function<void()> callback) {
  idleCallbacks_.push_back(std::move(callback));
  startNext();
}

void FigureKeeper::forget(const std::string& realPath) {
  std::erase_if(kept_, [&](const auto& kept) { return kept.second->document.path == realPath; });
  if (link_.editor.documentAt(realPath) == nullptr) matched_.erase(realPath);
}

FigureKeeper::JobPointer FigureKeeper::jobFor(const Document& document, bool isOpen, const View& view) {
  if (const auto kept = kept_.find(document.uri);
      kept != kept_.end() && kept->second->revision == view.revision)
    return kept->second;
  auto job = std::make_shared<Job>(Job{document, view.revision, view});
  if (isOpen) kept_[document.uri] = job;
  const protocol::ClientCapabilities& capabilities = link_.editor.capabilities;
  if (const auto matched = matched_.find(document.path);
      matched != matched_.end() && (capabilities.inlayHintRefresh || capabilities.codeLensRefresh))
    job->earlier = matched->second;
  if (isTinyJob(document, view) || queue_.size() >= maxQueuedJobs) {
    run(*job, link_.editor);
    finish(*job);
  } else {
    queue_.push_back(job);
  }
  return job;
}

void FigureKeeper::run(Job& job, const Editor& editor) {
  try {
    job.result.figures_ =
        figuresOf(editor, job.document, job.view,
                  job.earlier ? std::span(job.earlier->lines) : std::span<const LineFigures>());
  } catch (const std::exception&) {
    job.result.failure_ = std::current_exception();
  }
}

void FigureKeeper::finish(Job& job) {
  job.isDone = true;
  noteMatched(job.document, job.revision, job.result.figures_);
  requestNames(job, std::exchange(job.view, {}));
  for (const Receiver& receive : std::exchange(job.receivers, {})) receive(job.result);
}

void FigureKeeper::startNext() {
  if (isRunning_) return;
  // An edit has overtaken figures that were only being prepared.
  std::erase_if(queue_, [](const JobPointer& job) { return job->receivers.empty() && job.use_count() == 1; });
  if (queue_.empty()) {
    if (isIndexing_) return;
    for (const auto& callback : std::exchange(idleCallbacks_, {})) callback();
    return;
  }
  link_.host.workers.run([this, job = queue_.front(), editor = link_.editor, mailbox = link_.mailbox] {
    run(*job, editor);
    mailbox.post([this, job] {
      finish(*job);
      isRunning_ = false;
      startNext();
    });
  });
  queue_.pop_front();
  isRunning_ = true;
}

void FigureKeeper::noteMatched(const Document& document, std::uint64_t revision,
                               const DocumentFigures& figures) {
  const auto hasUse = [](const LineFigures& line) { return line.use.has_value(); };
  if (figures.hasEarlierUses || std::ranges::none_of(figures.lines, hasUse) ||
      link_.editor.documentAt(document.path) == nullptr)
    return;
  matched_[document.path] =
      std::make_shared<const Matched>(Matched{document.text, revision, figures.unit->id, figures.lines});
}

void FigureKeeper::requestNames(const Job& job, const View& view) {
  const DocumentFigures& figures = job.result.figures_;
  const bool areOutdated = figures.hasEarlierUses && !view.hasStaleFigures() &&
                           (job.earlier->text != job.document.text || job.earlier->revision != job.revision ||
                            job.earlier->unit != figures.unit->id);
  if (!areOutdated && figures.awaitedFiles.empty()) return;
  nextNames_ = {job.document, view, figures.awaitedFiles};
  startMatchingNames();
}

// The refresh that follows makes the client ask again, which starts another document's turn.
void FigureKeeper::startMatchingNames() {
  if (isIndexing_ || !nextNames_) return;
  link_.host.workers.run([this, request = *nextNames_, editor = link_.editor, mailbox = link_.mailbox,
                          stop = stopIndexing_.get_token()] {
    std::optional<DocumentFigures> figures;
    try {
      request.view.withBuild()->names().add(request.filesToIndex, {.jobs = 1, .stop = stop});
      figures = figuresOf(editor, request.document, request.view);
    } catch (const std::exception&) {
      figures.reset();  // The session has ended, or a file has changed and a new snapshot will follow.
    }
    mailbox.post([this, figures = std::move(figures), document = request.document,
                  revision = request.view.revision] {
      isIndexing_ = false;
      if (nextNames_ && nextNames_->document.text == document.text && nextNames_->view.revision == revision)
        nextNames_.reset();
      if (figures) {
        // Without this, a document that has lost all its uses would ask for them for ever.
        matched_.erase(document.path);
        noteMatched(document, revision, *figures);
        onNewNames_();
      }
      startMatchingNames();
      startNext();
    });
  });
  nextNames_.reset();
  isIndexing_ = true;
}

}  // namespace includelens
