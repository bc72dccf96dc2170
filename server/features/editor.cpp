#include "server/features/editor.hpp"

#include "graph/support/paths.hpp"
#include "protocol/uri.hpp"

namespace includelens {

const Document* Editor::documentAt(std::string_view realPath) const {
  for (const auto& [spelling, document] : documents) {
    if (document.path == realPath) return &document;
  }
  return nullptr;
}

std::string Editor::uriOf(const std::string& realPath) const {
  if (const Document* open = documentAt(realPath)) return open->uri;
  return protocol::uriOfPath(spelledRoot.empty() ? realPath : joinPath(spelledRoot, shownPath(realPath)));
}

std::string Editor::shownPath(std::string_view path) const { return std::string(displayPath(root, path)); }

}  // namespace includelens
