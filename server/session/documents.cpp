#include "server/session/documents.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "graph/doxygen/map_areas.hpp"
#include "graph/support/platform/files.hpp"
#include "protocol/json_text.hpp"
#include "protocol/uri.hpp"
#include "server/features/features.hpp"

namespace includelens {

using nlohmann::json;
using protocol::fieldAt;

namespace {

using Feature = json (*)(const FeatureContext& context, const json& params);

json answerHover(const FeatureContext& context, const json& params) {
  const auto hover = hoverAt(context, params.at("position").get<protocol::Position>());
  return hover ? json(*hover) : json();
}

json answerInlayHints(const FeatureContext& context, const json& params) {
  return inlayHints(context, params.at("range").get<protocol::Range>());
}

json answerCodeActions(const FeatureContext& context, const json& params) {
  const json& only = fieldAt(params, {"context", "only"});
  std::set<std::pair<std::string, std::uint32_t>> findings;
  for (const json& diagnostic : fieldAt(params, {"context", "diagnostics"})) {
    if (fieldAt(diagnostic, {"source"}) == "includelens" && fieldAt(diagnostic, {"code"}).is_string())
      findings.emplace(diagnostic.at("code").get<std::string>(),
                       diagnostic.at("range").get<protocol::Range>().start.line);
  }
  json actions = json::array();
  for (const protocol::CodeAction& action : codeActions(
           context, params.at("range").get<protocol::Range>(),
           only.is_null() ? std::vector<std::string>() : only.get<std::vector<std::string>>(), findings)) {
    actions.push_back(context.editor.capabilities.codeActionLiterals ? json(action) : json(action.command));
  }
  return actions;
}

Feature featureFor(std::string_view method) {
  if (method == "textDocument/hover") return answerHover;
  if (method == "textDocument/inlayHint") return answerInlayHints;
  if (method == "textDocument/codeAction") return answerCodeActions;
  if (method == "textDocument/codeLens") {
    return [](const FeatureContext& context, const json&) { return json(codeLenses(context)); };
  }
  if (method == "includelens/document") {
    return [](const FeatureContext& context, const json&) { return describeDocument(context); };
  }
  return nullptr;
}

const json& uriIn(const json& params) { return params.at("textDocument").at("uri"); }

std::int64_t versionIn(const json& params) {
  const json& version = fieldAt(params, {"textDocument", "version"});
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

/// A script need not open a file to ask about it. One that cannot be read has no includes.
Document documentOnDisk(const json& uri) {
  constexpr std::uint64_t maxBytes = 16 << 20;
  Document document{.uri = uri.get<std::string>()};
  std::string text;
  if (const auto path = pathInUri(uri)) {
    document.path = platform::realPath(*path);
    text = realFileSystem().readTextOrEmpty(document.path, maxBytes);
  }
  document.text = std::make_shared<const std::string>(std::move(text));
  return document;
}

}  // namespace

std::optional<std::string> pathInUri(const json& uri) { return protocol::pathOfUri(uri.get<std::string>()); }

void Documents::open(const json& params) {
  const auto path = pathInUri(uriIn(params));
  if (!path) return;
  auto text = params.at("textDocument").at("text").get<std::string>();
  const Document& document = link_.editor.documents[*path] = {
      uriIn(params).get<std::string>(), platform::realPath(*path), versionIn(params),
      std::make_shared<const std::string>(std::move(text))};
  publish(document.path, document.text);
}

void Documents::change(const json& params) {
  const auto open = link_.editor.documents.find(pathInUri(uriIn(params)).value_or(""));
  if (open == link_.editor.documents.end()) return;
  Document& document = open->second;
  std::string text = *document.text;
  for (const json& change : params.at("contentChanges"))
    applyChange(text, change.get<protocol::ContentChange>(), link_.editor.capabilities.positionEncoding);
  document.version = versionIn(params);
  document.text = std::make_shared<const std::string>(std::move(text));
  publish(document.path, document.text);
}

void Documents::close(const json& params) {
  const auto closed = link_.editor.documents.extract(pathInUri(uriIn(params)).value_or(""));
  if (!closed) return;
  const Document* throughAnotherLink = link_.editor.documentAt(closed.mapped().path);
  publish(closed.mapped().path, throughAnotherLink != nullptr ? throughAnotherLink->text : nullptr);
}

void Documents::publish(const std::string& realPath, std::shared_ptr<const std::string> text) {
  figures_.forget(realPath);
  // Any other buffer is taken for code.
  if (text && doxygen::holdsImageMap(realPath, *text)) return;
  if (text) lastTouched_ = realPath;
  link_.workspace().setBuffer(link_.client, realPath, std::move(text));
}

void Documents::prepareFigures(const View& view) {
  if (const Document* document = link_.editor.documentAt(lastTouched_)) figures_.prepare(*document, view);
}

void Documents::readHistoryInBackground(const View& view) {
  if (!view.snapshot || view.snapshot->isPreview() || !view.snapshot->scan() ||
      !link_.host.workspace->history().claimRefresh())
    return;
  link_.host.workers.run([this, &history = link_.host.workspace->history(), snapshot = view.snapshot,
                          mailbox = link_.mailbox, stop = stopReading_.get_token()] {
    try {
      history.store(snapshot->readHistory({.stop = stop}));
      if (history.peek()->commits > 0) mailbox.post([this] { onNewFigures_(); });
    } catch (const Cancelled&) {
      return;  // The session has ended.
    }
  });
}

bool Documents::answers(std::string_view method) { return featureFor(method) != nullptr; }

void Documents::answer(const std::string& method, const json& params, const View& view,
                       SlowRequests::Reply reply) {
  const Editor& editor = link_.editor;
  if (method == "textDocument/codeLens" && editor.settings.fileLens) readHistoryInBackground(view);
  const auto open = editor.documents.find(pathInUri(uriIn(params)).value_or(""));
  const bool isOpen = open != editor.documents.end();
  const Document document = isOpen ? open->second : documentOnDisk(uriIn(params));
  figures_.get(document, isOpen, view,
               [this, feature = featureFor(method), params, document, view,
                reply = std::move(reply)](FigureKeeper::Result& result) {
                 reply([&] {
                   result.figures().stale = view.hasStaleFigures();
                   return protocol::toText(
                       feature({link_.editor, document, view, result.figures(), link_.host.adviser}, params));
                 });
               });
}

}  // namespace includelens
