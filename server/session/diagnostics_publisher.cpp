#include "server/session/diagnostics_publisher.hpp"

#include <nlohmann/json.hpp>

#include "protocol/log.hpp"
#include "server/features/diagnostics.hpp"

namespace includelens {

DiagnosticsPublisher::Inputs DiagnosticsPublisher::inputsOf(const View& view) const {
  Inputs inputs{view.revision, {}};
  if (!link_.editor.settings.diagnostics) return inputs;
  for (const auto& [path, document] : link_.editor.documents) inputs.second[document.uri] = document.version;
  return inputs;
}

void DiagnosticsPublisher::update() {
  const Inputs inputs = inputsOf(link_.view());
  for (const auto& [uri, diagnostics] : DiagnosticsByUri(published_)) {
    if (!inputs.second.contains(uri)) publish(uri, {});
  }
  std::erase_if(checked_.second, [&](const auto& entry) { return !inputs.second.contains(entry.first); });
  if (isBusy_ || inputs.second.empty() || inputs == checked_) return;
  // The figures that follow an edit come first, and a half-typed include needs no warning.
  constexpr std::chrono::milliseconds pause(100);
  isBusy_ = true;
  link_.mailbox.postAfter(pause, [this] { check(); });
}

void DiagnosticsPublisher::check() {
  const View view = link_.view();
  isBusy_ = !view.stale && view.snapshot && link_.editor.settings.diagnostics;
  if (!isBusy_) return;
  checked_ = inputsOf(view);
  link_.host.workers.run([this, mailbox = link_.mailbox, editor = link_.editor, view, inputs = checked_] {
    DiagnosticsByUri found;
    try {
      for (const auto& [path, document] : editor.documents) {
        found[document.uri] = diagnosticsOf(editor, document, *view.snapshot);
      }
    } catch (const std::exception& error) {
      protocol::log(protocol::LogLevel::error, std::string("cannot check the open files: ") + error.what());
    }
    mailbox.post([this, inputs, found = std::move(found)] {
      // A late result must not reappear in a document that has been closed or edited since.
      const auto versions = inputsOf(link_.view()).second;
      for (const auto& [uri, diagnostics] : found) {
        if (versions.contains(uri) && versions.at(uri) == inputs.second.at(uri)) publish(uri, diagnostics);
      }
      isBusy_ = false;
      update();
    });
  });
}

void DiagnosticsPublisher::publish(const std::string& uri,
                                   const std::vector<protocol::Diagnostic>& diagnostics) {
  if (std::exchange(published_[uri], diagnostics) != diagnostics) {
    link_.peer.notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", diagnostics}});
  }
  if (diagnostics.empty()) published_.erase(uri);
}

}  // namespace includelens
