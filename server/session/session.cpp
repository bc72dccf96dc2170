// One client's conversation: its lifecycle, and which part of the server answers each message.

#include <nlohmann/json.hpp>

#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"
#include "protocol/json_text.hpp"
#include "server/features/rename_files.hpp"
#include "server/session/command_runner.hpp"
#include "server/session/diagnostics_publisher.hpp"
#include "server/session/documents.hpp"
#include "server/session/edit_requests.hpp"
#include "server/session/handshake.hpp"
#include "server/session/status_reporter.hpp"

namespace includelens {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using protocol::ErrorCode;
using protocol::fieldAt;
using protocol::RequestId;
using protocol::RpcError;

/// How long requests that were sent before `exit` may still take. VS Code kills a server after two seconds.
constexpr auto graceAfterExit = 1500ms;
constexpr auto editorCheckInterval = 1s;

/// Adds the parts of the status that only a running server knows.
void addLiveStatus(const View& view, bool hasWaited, json& status) {
  if (!hasWaited) status["indexing"] = view.stale;
  if (view.warning.empty()) return;
  status["problems"].push_back({{"path", "."}, {"message", view.warning}});
  status["problemCount"] = status.value("problemCount", 0) + 1;
}

class Session final : public protocol::Peer {
public:
  Session(Host& host, std::shared_ptr<protocol::Connection> connection)
      : Peer(std::move(connection)), link_{host, *this, Mailbox(host.loop)} {
    if (host.isDaemon()) join();
  }

  void onEndOfInput() override { leaveWhenIdle(); }
  void onCongestionCleared() override { requests_.resume(); }
  void onClosed() override {
    link_.mailbox.close();
    requests_.cancelAll();
    if (link_.client != 0) link_.workspace().leave(link_.client);
  }

private:
  enum class Stage { uninitialized, running, shutDown };

  void onRequest(const RequestId& id, const std::string& method, const json& params) override {
    if (stage_ == Stage::shutDown || isLeaving_)
      throw RpcError(ErrorCode::invalidRequest, "the server is shutting down");
    if (method == "initialize") return initialize(id, params);
    const bool isScripted = link_.host.isDaemon() && method.starts_with(methodPrefix);
    if (stage_ == Stage::uninitialized && !isScripted) {
      throw RpcError(ErrorCode::serverNotInitialized, "send 'initialize' first");
    }
    if (method == "shutdown") return shutDown(id);
    if (method == "workspace/executeCommand") return commands_.execute(id, params);
    if (method == "workspace/willRenameFiles") return edits_.willRenameFiles(id, params);
    if (method == "includelens/workspaceEdit") return edits_.workspaceEdit(id, params);
    if (method == "includelens/chooseUnit") return commands_.chooseUnit(id, params);
    if (method == "includelens/settle") return settle(id);
    if (Documents::answers(method)) return answerAboutDocument(id, method, params);
    callScriptedMethod(id, method, params);
  }

  /// Whether the client can be told to ask again, or is bound to anyway.
  bool canBeRefreshed(const std::string& method) const {
    const protocol::ClientCapabilities& capabilities = link_.editor.capabilities;
    if (method == "textDocument/inlayHint") return capabilities.inlayHintRefresh;
    return method != "textDocument/codeLens" || capabilities.codeLensRefresh;
  }

  void answerAboutDocument(const RequestId& id, const std::string& method, const json& params) {
    const bool waits = !canBeRefreshed(method) && link_.view().stale;
    requests_.submitToLoop(id, waits, [this, method, params](const View& view, SlowRequests::Reply reply) {
      documents_.answer(method, params, view, std::move(reply));
      if (status_) status_->noteAnswer(view);
    });
  }

  void settle(const RequestId& id) {
    requests_.submitToLoop(id, true, [this](const View& view, const SlowRequests::Reply& reply) {
      documents_.prepareFigures(view);
      documents_.whenIdle([reply] { reply([] { return "null"; }); });
    });
  }

  void onNotification(const std::string& method, const json& params) override {
    if (method == "exit") return exit();
    if (method == "$/cancelRequest") return requests_.cancel(protocol::toText(params.at("id")));
    if (stage_ != Stage::running) return;
    if (method == "textDocument/didOpen") return documents_.open(params);
    if (method == "textDocument/didChange") return documents_.change(params);
    if (method == "textDocument/didClose") return documents_.close(params);
    if (method == "textDocument/didSave") return noteChangesOnDisk(json::array({params.at("textDocument")}));
    if (method == "workspace/didChangeWatchedFiles") return noteChangesOnDisk(params.at("changes"));
    if (method == "workspace/didChangeConfiguration")
      return configure(fieldAt(params, {"settings", "includelens"}));
    if (method == "initialized" && !status_) startReporting();
  }

  void startReporting() {
    if (link_.editor.capabilities.registersWatchers)
      request("client/registerCapability", watcherRegistration());
    status_.emplace(link_);
  }

  void initialize(const RequestId& id, const json& params) {
    if (stage_ != Stage::uninitialized)
      throw RpcError(ErrorCode::invalidRequest, "'initialize' was already sent");
    Host& host = link_.host;
    Handshake handshake = readHandshake(host.options.project, params);
    Editor& editor = handshake.editor;
    if (!editor.spelledRoot.empty() && platform::realPath(editor.spelledRoot) != editor.root) {
      if (host.isDaemon()) {
        throw RpcError(ErrorCode::invalidParams, "this daemon's root is " + editor.root + ", not " +
                                                     editor.spelledRoot +
                                                     "; start another one for that root");
      }
      editor.spelledRoot.clear();
    }
    editor.chosenUnits = std::move(link_.editor.chosenUnits);
    link_.editor = std::move(editor);
    if (!host.isDaemon()) {
      handshake.project.databaseOption = "the setting `compileCommands`";
      host.workspace = std::make_unique<Workspace>(std::move(handshake.project));
      join();
      const json& editorProcess = fieldAt(params, {"processId"});
      // From inside a container, the editor's process cannot be seen at all.
      if (editorProcess.is_number_integer() && platform::processExists(editorProcess))
        leaveWith(editorProcess);
    }
    stage_ = Stage::running;
    reply(id, initializeResult(link_.editor));
    showWarnings(handshake.warnings);
  }

  void join() {
    if (link_.host.isDaemon()) link_.editor.root = link_.host.options.project.root;
    link_.client = link_.workspace().join(
        [this, mailbox = link_.mailbox] { mailbox.post([this] { onViewChanged(); }); });
  }

  void onViewChanged() {
    if (stage_ != Stage::running) return;
    const View view = link_.view();
    documents_.prepareFigures(view);
    if (status_) status_->update(view);
    diagnostics_.update();
  }

  void leaveWith(std::int64_t editorProcess) {
    if (!platform::processExists(editorProcess)) return connection().close();
    link_.mailbox.postAfter(editorCheckInterval, [this, editorProcess] { leaveWith(editorProcess); });
  }

  void shutDown(const RequestId& id) {
    stage_ = Stage::shutDown;
    link_.host.exitStatus = 0;
    reply(id, nullptr);
  }

  void exit() {
    leaveWhenIdle();
    link_.mailbox.postAfter(graceAfterExit, [this] { requests_.cancelAll(); });
  }

  /// A script may send all its requests, end its input, and then read the answers.
  void leaveWhenIdle() {
    isLeaving_ = true;
    if (requests_.isIdle()) connection().close();
  }

  void callScriptedMethod(const RequestId& id, const std::string& name, const json& params) {
    const Method* method = name.starts_with(methodPrefix) ? findMethod(name) : nullptr;
    if (method == nullptr) throw RpcError(ErrorCode::methodNotFound, "unknown method '" + name + "'");
    const json& wait = fieldAt(params, {"wait"});
    if (!wait.is_null() && !wait.is_boolean())
      throw RpcError(ErrorCode::invalidParams, "'wait' must be true or false");
    const bool waits = wait != false;
    const bool isStatus = method->name == "status";
    const auto work = [=, chosen = link_.editor.chosenUnits](const View& view, const TaskControl& control) {
      json result = callMethod(*method, {*view.snapshot, control, chosen}, params);
      if (isStatus) addLiveStatus(view, waits, result);
      return SlowRequests::Answer{protocol::toText(result)};
    };
    // Only `status` answers before anything is loaded, since any other empty answer would read as a "no".
    if (View view = link_.view(); isStatus && !waits && !view.snapshot) {
      view.snapshot = Snapshot::load({}, {}, {});
      return replyWithText(id, work(view, {}).result);
    }
    const json& token = fieldAt(params, {"workDoneToken"});
    requests_.submit(id, waits, work,
                     token.is_null() ? std::make_shared<Progress>(link_, name, Progress::Start::onceSlow)
                                     : std::make_shared<Progress>(link_, name, token));
  }

  void noteChangesOnDisk(const json& files) {
    std::vector<std::string> paths;
    for (const json& file : files) {
      if (const auto path = pathInUri(file.at("uri"))) paths.push_back(realEntryPath(*path));
    }
    link_.workspace().noteChangesOnDisk(paths);
  }

  void configure(const json& settings) {
    if (settings.is_null()) return;
    showWarnings(changeSettings(link_.editor.settings, settings));
    refreshFigures();
  }

  void refreshFigures() {
    documents_.forgetFigures();
    documents_.prepareFigures(link_.view());
    diagnostics_.update();
    if (status_) status_->refresh();
  }

  void showWarnings(const std::vector<std::string>& warnings) const {
    for (const std::string& warning : warnings)
      link_.showMessage(protocol::MessageType::warning, printable(warning));
  }

  Link link_;
  Stage stage_ = Stage::uninitialized;
  bool isLeaving_ = false;
  Documents documents_{link_, [this] { refreshFigures(); }};
  DiagnosticsPublisher diagnostics_{link_};
  SlowRequests requests_{link_, [this] {
                           if (isLeaving_) connection().close();
                         }};
  CommandRunner commands_{link_, requests_, [this] { refreshFigures(); }};
  EditRequests edits_{link_, requests_};
  std::optional<StatusReporter> status_;
};

}  // namespace

std::shared_ptr<protocol::Receiver> startSession(Host& host,
                                                 std::shared_ptr<protocol::Connection> connection) {
  return std::make_shared<Session>(host, std::move(connection));
}

}  // namespace includelens
