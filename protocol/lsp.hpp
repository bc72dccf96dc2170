// The LSP structures in use, with only the fields in use.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "protocol/text_position.hpp"

namespace includelens::protocol {

enum class MessageType { error = 1, warning = 2, info = 3 };

struct ClientCapabilities {
  bool markdown = true;
  bool codeLens = false;
  bool inlayHint = false;
  bool codeLensRefresh = false;
  bool inlayHintRefresh = false;
  bool showDocument = false;
  bool progress = false;
  bool applyEdit = false;
  bool documentChanges = false;
  bool createsFiles = false;
  bool codeActionLiterals = false;
  bool registersWatchers = false;
  /// The first of the client's encodings that LSP defines.
  PositionEncoding positionEncoding = PositionEncoding::utf16;
};

struct ContentChange {
  std::optional<Range> range;  ///< Without a range, the whole text is replaced.
  std::string text;
};

void applyChange(std::string& text, const ContentChange& change, PositionEncoding encoding);

struct TextEdit {
  Range range;
  std::string newText;
};

struct WorkspaceEdit {
  std::map<std::string, std::vector<TextEdit>> changes;  ///< The key is a URI.
  /// If set, the edit is sent as `documentChanges`, and applies only to these versions of the documents.
  std::optional<std::map<std::string, std::int64_t>> versions;
  std::vector<std::string> created;  ///< The files with these URIs are made first.
};

struct Command {
  std::string title;
  std::string id;
  /// The fields of its one argument.
  std::map<std::string, std::variant<std::string, Position>> argument;
};

struct Hover {
  std::string text;
  bool markdown = true;
  Range range;
};

struct CodeLens {
  Range range;
  Command command;
};

struct InlayHint {
  Position position;
  std::string label;
  std::string tooltip;
};

struct CodeAction {
  Command command;   ///< Its title is also the action's.
  std::string kind;  ///< It may be empty.
};

struct RelatedInformation {
  std::string uri;
  Range range;
  std::string message;

  bool operator==(const RelatedInformation&) const = default;
};

/// Its severity is always "warning".
struct Diagnostic {
  Range range;
  std::string source;
  std::string code;
  std::string message;
  std::vector<RelatedInformation> related;

  bool operator==(const Diagnostic&) const = default;
};

// These throw the JSON library's exceptions, or RpcError, for a missing or mistyped field.
void from_json(const nlohmann::json& json, Position& position);
void from_json(const nlohmann::json& json, Range& range);
void from_json(const nlohmann::json& json, ContentChange& change);
void from_json(const nlohmann::json& json, ClientCapabilities& capabilities);

void to_json(nlohmann::json& json, PositionEncoding encoding);
void to_json(nlohmann::json& json, const Position& position);
void to_json(nlohmann::json& json, const Range& range);
void to_json(nlohmann::json& json, const TextEdit& edit);
void to_json(nlohmann::json& json, const WorkspaceEdit& edit);
void to_json(nlohmann::json& json, const Command& command);
void to_json(nlohmann::json& json, const Hover& hover);
void to_json(nlohmann::json& json, const CodeLens& lens);
void to_json(nlohmann::json& json, const InlayHint& hint);
void to_json(nlohmann::json& json, const CodeAction& action);
void to_json(nlohmann::json& json, const RelatedInformation& related);
void to_json(nlohmann::json& json, const Diagnostic& diagnostic);

/// Returns the value at a path of keys, or null, since a client may leave most fields out.
const nlohmann::json& fieldAt(const nlohmann::json& json, std::initializer_list<const char*> keys);

}  // namespace includelens::protocol
