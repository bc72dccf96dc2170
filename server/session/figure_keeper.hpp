// Works out the figures of one client's documents away from the event loop, and keeps them.
//
// The first request after an edit can take a tenth of a second, which would hold up every other client.
#pragma once

#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "server/features/figures.hpp"
#include "server/session/link.hpp"

namespace includelens {

/// Only the event loop's thread may use it, and all callbacks run there.
class FigureKeeper {
public:
  class Result {
  public:
    /// Throws whatever working them out threw. They are valid while a view of their revision is alive.
    DocumentFigures& figures();

  private:
    friend class FigureKeeper;
    DocumentFigures figures_;
    std::exception_ptr failure_;
  };
  using Receiver = std::function<void(Result&)>;

  /// `onNewNames` is called when names that were matched in the background have more to say.
  FigureKeeper(Link& link, std::function<void()> onNewNames)
      : link_(link), onNewNames_(std::move(onNewNames)) {}
  FigureKeeper(const FigureKeeper&) = delete;
  FigureKeeper& operator=(const FigureKeeper&) = delete;
  ~FigureKeeper() { stopIndexing_.request_stop(); }

  /// Calls `receive`, at once if the figures are known or the project is tiny. Only those of an open document
  /// are kept.
  void get(const Document& document, bool isOpen, const View& view, Receiver receive);
  /// Starts on an open document's figures before they are asked for.
  void prepare(const Document& document, const View& view);
  /// Calls `callback` once nothing is being worked out or indexed.
  void whenIdle(std::function<void()> callback);

  void forget(const std::string& realPath);
  void forgetAll() { kept_.clear(); }

private:
  /// A document's lines, with what it used from each when its names were last matched.
  struct Matched {
    std::shared_ptr<const std::string> text;
    std::uint64_t revision = 0;
    std::string unit;
    std::vector<LineFigures> lines;
  };
  struct NameRequest {
    Document document;
    View view;
    std::vector<FileId> filesToIndex;
  };
  struct Job {
    Document document;
    std::uint64_t revision = 0;
    View view;  ///< It is cleared when the job is done, so that kept figures keep no old snapshot.
    std::shared_ptr<const Matched> earlier;
    bool isDone = false;
    Result result;
    std::vector<Receiver> receivers;
  };
  using JobPointer = std::shared_ptr<Job>;

  JobPointer jobFor(const Document& document, bool isOpen, const View& view);
  static void run(Job& job, const Editor& editor);
  void finish(Job& job);
  void startNext();
  void noteMatched(const Document& document, std::uint64_t revision, const DocumentFigures& figures);
  void requestNames(const Job& job, const View& view);
  void startMatchingNames();

  Link& link_;
  std::function<void()> onNewNames_;
  /// They are kept by URI, since an editor asks for code actions on every move of the cursor.
  std::map<std::string, JobPointer> kept_;
  std::map<std::string, std::shared_ptr<const Matched>> matched_;  ///< They are kept by real path.
  std::deque<JobPointer> queue_;
  std::optional<NameRequest> nextNames_;
  bool isRunning_ = false;
  bool isIndexing_ = false;
  std::stop_source stopIndexing_;
  std::vector<std::function<void()>> idleCallbacks_;
};

}  // namespace includelens
