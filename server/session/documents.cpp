#include "server/session/documents.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "graph/doxygen/map_areas.hpp"
#include "graph/history/history_cache.hpp"
#include "graph/support/platform/files.hpp"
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
  json actions = json::array();
  for (const protocol::CodeAction& action :
       codeActions(context, params.at("range").get<protocol::Range>(),
                   only.is_null() ? std::vector<std::string>() : only.get<std::vector<std::string>>())) {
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
  std::erase_if(figures_, [&](const auto& kept) { return kept.second.path == realPath; });
  // Any other buffer is taken for code.
  if (text && doxygen::holdsImageMap(realPath, *text)) return;
  link_.workspace().setBuffer(link_.client, realPath, std::move(text));
}

const DocumentFigures& Documents::keptFiguresOf(const Document& document, const View& view) {
  auto kept = figures_.find(document.uri);
  if (kept == figures_.end() || kept->second.revision != view.revision) {
    KeptFigures fresh{document.path, view.revision, figuresOf(link_.editor, document, view)};
    kept = figures_.insert_or_assign(document.uri, std::move(fresh)).first;
  }
  kept->second.figures.stale = view.stale;
  indexInBackground(view, kept->second.figures.awaitedFiles);
  return kept->second.figures;
}

// The refresh that follows makes the client ask again, which starts the next document's turn.
void Documents::indexInBackground(const View& view, const std::vector<FileId>& files) {
  if (files.empty() || std::exchange(isIndexing_, true)) return;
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
          if (indexed) onNewFigures_();
        });
      });
}

void Documents::readHistoryInBackground(const View& view) {
  if (!view.snapshot || view.snapshot->isPreview() || !view.snapshot->scan() ||
      !view.snapshot->history().claimRefresh())
    return;
  link_.host.workers.run(
      [this, snapshot = view.snapshot, mailbox = link_.mailbox, stop = stopIndexing_.get_token()] {
        try {
          if (snapshot->loadHistory({.stop = stop})->commits > 0) mailbox.post([this] { onNewFigures_(); });
        } catch (const Cancelled&) {
          return;  // The session has ended.
        }
      });
}

std::optional<json> Documents::answer(const std::string& method, const json& params, const View& view) {
  const Feature feature = featureFor(method);
  if (feature == nullptr) return std::nullopt;
  const Editor& editor = link_.editor;
  if (method == "textDocument/codeLens" && editor.settings.fileLens) readHistoryInBackground(view);
  const auto open = editor.documents.find(pathInUri(uriIn(params)).value_or(""));
  if (open != editor.documents.end()) {
    return feature({editor, open->second, view, keptFiguresOf(open->second, view), link_.host.adviser},
                   params);
  }
  const Document document = documentOnDisk(uriIn(params));
  const DocumentFigures figures = figuresOf(editor, document, view);
  indexInBackground(view, figures.awaitedFiles);
  return feature({editor, document, view, figures, link_.host.adviser}, params);
}

}  // namespace includelens
