#include "server/features/diagnostics.hpp"

#include <algorithm>

#include "graph/check/check.hpp"
#include "server/features/labels.hpp"

namespace includelens {
namespace {

void addChain(const Editor& editor, const Chain& chain, std::string_view verb,
              protocol::Diagnostic& diagnostic) {
  for (std::size_t step = 0; step + 1 < chain.size(); ++step) {
    const protocol::Position at{std::max(chain[step].line, 1U) - 1};
    diagnostic.related.push_back({editor.uriOf(chain[step].path),
                                  {at, at},
                                  std::string(chain[step].module.empty() ? verb : "imports ") +
                                      briefName(chain[step + 1].path) +
                                      (chain[step].forced ? ", by the command line" : "")});
  }
}

}  // namespace

std::vector<protocol::Diagnostic> diagnosticsOf(const Editor& editor, const Document& document,
                                                const Snapshot& snapshot) {
  const Scan* scan = snapshot.scan().get();
  const std::optional<FileId> file = scan != nullptr ? scan->find(document.path) : std::nullopt;
  if (!file) return {};
  const protocol::LineIndex index = editor.lineIndexOf(*document.text);
  std::vector<protocol::Diagnostic> diagnostics;
  for (const Finding& finding : checkFile(snapshot, *file)) {
    const std::uint32_t line = std::max(finding.at.line, 1U) - 1;
    diagnostics.push_back({index.rangeOfLines(line, line), "includelens", std::string(nameOf(finding.kind)),
                           printable(finding.message)});
    addChain(editor, finding.earlierChain, "first includes ", diagnostics.back());
    addChain(editor, finding.chain, "includes ", diagnostics.back());
  }
  return diagnostics;
}

}  // namespace includelens
