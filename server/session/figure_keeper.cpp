#include "server/session/figure_keeper.hpp"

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
  if (!view.snapshot) return !view.preview;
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
    indexNames(view, job->result.figures_.awaitedFiles);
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
}

FigureKeeper::JobPointer FigureKeeper::jobFor(const Document& document, bool isOpen, const View& view) {
  if (const auto kept = kept_.find(document.uri);
      kept != kept_.end() && kept->second->revision == view.revision)
    return kept->second;
  auto job = std::make_shared<Job>(Job{document, view.revision, view});
  if (isOpen) kept_[document.uri] = job;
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
    job.result.figures_ = figuresOf(editor, job.document, job.view);
  } catch (const std::exception&) {
    job.result.failure_ = std::current_exception();
  }
}

void FigureKeeper::finish(Job& job) {
  job.isDone = true;
  indexNames(std::exchange(job.view, {}), job.result.figures_.awaitedFiles);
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

// The refresh that follows makes the client ask again, which starts the next document's turn.
void FigureKeeper::indexNames(const View& view, const std::vector<FileId>& files) {
  if (files.empty() || isIndexing_) return;
  link_.host.workers.run(
      [this, snapshot = view.snapshot, files, mailbox = link_.mailbox, stop = stopIndexing_.get_token()] {
        bool indexed = true;
        try {
          snapshot->names().add(files, {.jobs = 1, .stop = stop});
        } catch (const std::exception&) {
          indexed = false;  // The session has ended, or a file has changed and a new snapshot will follow.
        }
        mailbox.post([this, indexed] {
          isIndexing_ = false;
          if (indexed) onNewNames_();
          startNext();
        });
      });
  isIndexing_ = true;
}

}  // namespace includelens
