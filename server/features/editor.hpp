// What the editor features know of their client.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/lsp.hpp"
#include "server/methods/method.hpp"

namespace includelens {

/// docs/reference/settings.md describes each setting.
struct EditorSettings {
  enum class LineFigures : std::uint8_t { lenses, inlayHints, off };

  LineFigures lineFigures = LineFigures::lenses;
  std::int64_t trivialBytes = 10'000;
  bool fileLens = true;
  bool diagnostics = true;
  bool hoverLinks = false;
  bool showDocument = false;
  bool ownNotifications = true;
  bool clientCommands = false;
  bool readsDocuments = false;
  std::string commandSuffix;
};

struct Document {
  std::string uri;   ///< It is spelled as the client spells it.
  std::string path;  ///< Links are resolved.
  std::int64_t version = 0;
  std::shared_ptr<const std::string> text;
};

/// It is a plain value, so a worker thread can take a copy.
struct Editor {
  EditorSettings settings;
  protocol::ClientCapabilities capabilities;
  std::string root;         ///< Links are resolved. It is empty if there is no root.
  std::string spelledRoot;  ///< The root as the client names it, perhaps through a link.
  /// The key is the path as the client spells it.
  std::map<std::string, Document> documents;
  ChosenUnits chosenUnits;

  /// The index counts columns as this client does.
  protocol::LineIndex lineIndexOf(std::string_view text) const {
    return {text, capabilities.positionEncoding};
  }
  /// Returns null unless the file is open.
  const Document* documentAt(std::string_view realPath) const;
  /// The URI by which this client knows a file, so that following it opens no second copy.
  std::string uriOf(const std::string& realPath) const;
  /// Makes the path relative to the root when it is inside it.
  std::string shownPath(std::string_view path) const;
};

}  // namespace includelens
