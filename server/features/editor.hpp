// What the editor features know of their client.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/lsp.hpp"
#include "server/methods/method.hpp"

namespace includelens {

/// docs/protocol.md describes each.
struct EditorSettings {
  enum class LineFigures : std::uint8_t { lenses, inlayHints, off };

  LineFigures lineFigures = LineFigures::lenses;
  std::int64_t trivialBytes = 10'000;
  bool fileLens = true;
  bool diagnostics = true;
  bool hoverLinks = false;
  bool showDocument = false;
  bool clientCommands = false;
  std::string commandSuffix;
};

struct Document {
  std::string uri;   ///< As the client spells it.
  std::string path;  ///< Real.
  std::int64_t version = 0;
  std::shared_ptr<const std::string> text;
};

/// A value, so a worker thread can take a copy.
struct Editor {
  EditorSettings settings;
  protocol::ClientCapabilities capabilities;
  std::string root;         ///< Real; empty if there is none.
  std::string spelledRoot;  ///< As the client names it, perhaps through a link.
  /// By path as the client spells it.
  std::map<std::string, Document> documents;
  ChosenUnits chosenUnits;

  /// Null unless the file is open.
  const Document* documentAt(std::string_view realPath) const;
  /// The URI by which this client knows a file, so that following it opens no second copy.
  std::string uriOf(const std::string& realPath) const;
  /// With no changes yet, and tied to the current versions of the open documents if the client can check
  /// those.
  protocol::WorkspaceEdit emptyEdit() const;
  /// Relative to the root when inside it.
  std::string shownPath(std::string_view path) const;
};

}  // namespace includelens
