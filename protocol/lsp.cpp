#include "protocol/lsp.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "protocol/rpc_error.hpp"

namespace includelens::protocol {

using nlohmann::json;

namespace {

std::uint32_t coordinate(const json& position, const char* name) {
  const json& value = position.at(name);
  if (!value.is_number_unsigned()) {
    throw RpcError(ErrorCode::invalidParams,
                   std::string("'") + name + "' must be a whole number, zero or more");
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(value.get<std::uint64_t>(), INT32_MAX));
}

/// They follow the order of `PositionEncoding`.
constexpr std::array<std::string_view, 3> encodingNames = {"utf-8", "utf-16", "utf-32"};

PositionEncoding preferredEncoding(const json& offered) {
  for (const json& name : offered) {
    const auto* found = std::ranges::find(encodingNames, name.is_string() ? name.get<std::string>() : "");
    if (found != encodingNames.end()) return static_cast<PositionEncoding>(found - encodingNames.begin());
  }
  return PositionEncoding::utf16;
}

}  // namespace

void applyChange(std::string& text, const ContentChange& change, PositionEncoding encoding) {
  if (!change.range) {
    text = change.text;
    return;
  }
  const LineIndex lines(text, encoding);
  const auto [start, end] =
      std::minmax({lines.offsetOf(change.range->start), lines.offsetOf(change.range->end)});
  text.replace(start, end - start, change.text);
}

const json& fieldAt(const json& json, std::initializer_list<const char*> keys) {
  static const nlohmann::json absent;
  const nlohmann::json* value = &json;
  for (const char* key : keys) {
    const auto found = value->find(key);
    if (found == value->end()) return absent;
    value = &*found;
  }
  return *value;
}

void from_json(const json& json, Position& position) {
  position = {coordinate(json, "line"), coordinate(json, "character")};
}

void from_json(const json& json, Range& range) {
  json.at("start").get_to(range.start);
  json.at("end").get_to(range.end);
}

void from_json(const json& json, ContentChange& change) {
  if (const auto& range = fieldAt(json, {"range"}); !range.is_null()) change.range = range.get<Range>();
  json.at("text").get_to(change.text);
}

void from_json(const json& json, ClientCapabilities& capabilities) {
  const auto& formats = fieldAt(json, {"textDocument", "hover", "contentFormat"});
  const auto& operations = fieldAt(json, {"workspace", "workspaceEdit", "resourceOperations"});
  capabilities = {
      .markdown =
          !formats.is_array() || std::find(formats.begin(), formats.end(), "markdown") != formats.end(),
      .codeLens = !fieldAt(json, {"textDocument", "codeLens"}).is_null(),
      .inlayHint = !fieldAt(json, {"textDocument", "inlayHint"}).is_null(),
      .codeLensRefresh = fieldAt(json, {"workspace", "codeLens", "refreshSupport"}) == true,
      .inlayHintRefresh = fieldAt(json, {"workspace", "inlayHint", "refreshSupport"}) == true,
      .showDocument = fieldAt(json, {"window", "showDocument", "support"}) == true,
      .progress = fieldAt(json, {"window", "workDoneProgress"}) == true,
      .applyEdit = fieldAt(json, {"workspace", "applyEdit"}) == true,
      .documentChanges = fieldAt(json, {"workspace", "workspaceEdit", "documentChanges"}) == true,
      .createsFiles = operations.is_array() &&
                      std::find(operations.begin(), operations.end(), "create") != operations.end(),
      .codeActionLiterals =
          !fieldAt(json, {"textDocument", "codeAction", "codeActionLiteralSupport"}).is_null(),
      .registersWatchers =
          fieldAt(json, {"workspace", "didChangeWatchedFiles", "dynamicRegistration"}) == true,
      .positionEncoding = preferredEncoding(fieldAt(json, {"general", "positionEncodings"})),
  };
}

void to_json(json& json, PositionEncoding encoding) {
  json = encodingNames.at(static_cast<std::size_t>(encoding));
}

void to_json(json& json, const Position& position) {
  json["line"] = position.line;
  json["character"] = position.character;
}

void to_json(json& json, const Range& range) {
  json["start"] = range.start;
  json["end"] = range.end;
}

void to_json(json& json, const TextEdit& edit) { json = {{"range", edit.range}, {"newText", edit.newText}}; }

void to_json(json& json, const WorkspaceEdit& edit) {
  if (!edit.versions && edit.created.empty()) {
    json["changes"] = edit.changes;
    return;
  }
  auto& documents = json["documentChanges"] = json::array();
  for (const std::string& uri : edit.created) documents.push_back({{"kind", "create"}, {"uri", uri}});
  for (const auto& [uri, edits] : edit.changes) {
    auto& document = documents.emplace_back();
    document["textDocument"] = {{"uri", uri}, {"version", nullptr}};
    if (edit.versions && edit.versions->contains(uri))
      document["textDocument"]["version"] = edit.versions->at(uri);
    document["edits"] = edits;
  }
}

void to_json(json& json, const Command& command) {
  auto argument = json::object();
  for (const auto& [name, value] : command.argument) {
    std::visit([&field = argument[name]](const auto& held) { field = held; }, value);
  }
  json["title"] = command.title;
  json["command"] = command.id;
  json["arguments"].push_back(std::move(argument));
}

void to_json(json& json, const Hover& hover) {
  json["contents"] = {{"kind", hover.markdown ? "markdown" : "plaintext"}, {"value", hover.text}};
  json["range"] = hover.range;
}

void to_json(json& json, const CodeLens& lens) {
  json["range"] = lens.range;
  json["command"] = lens.command;
}

void to_json(json& json, const InlayHint& hint) {
  json = {
      {"position", hint.position}, {"label", hint.label}, {"tooltip", hint.tooltip}, {"paddingLeft", true}};
}

void to_json(json& json, const CodeAction& action) {
  json["title"] = action.command.title;
  if (!action.kind.empty()) json["kind"] = action.kind;
  json["command"] = action.command;
}

void to_json(json& json, const RelatedInformation& related) {
  json["location"] = {{"uri", related.uri}, {"range", related.range}};
  json["message"] = related.message;
}

void to_json(json& json, const Diagnostic& diagnostic) {
  constexpr int warning = 2;
  json = {{"range", diagnostic.range},
          {"severity", warning},
          {"source", diagnostic.source},
          {"code", diagnostic.code},
          {"message", diagnostic.message}};
  if (!diagnostic.related.empty()) json["relatedInformation"] = diagnostic.related;
}

}  // namespace includelens::protocol
