// The findings of `includelens check` in one document, except those that clangd reports.
#pragma once

#include <vector>

#include "server/features/editor.hpp"

namespace includelens {

/// The snapshot must hold the document's present text. It is slow, so call it on a worker thread.
std::vector<protocol::Diagnostic> diagnosticsOf(const Editor& editor, const Document& document,
                                                const Snapshot& snapshot);

}  // namespace includelens
