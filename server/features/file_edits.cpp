#include "server/features/file_edits.hpp"

#include <map>

namespace includelens {

std::vector<RewrittenFile> rewrittenFilesOf(std::span<const LineEdit> edits, const ReplacedTexts& texts) {
  std::map<std::string, std::vector<const LineEdit*>> editsByFile;
  for (const LineEdit& edit : edits) editsByFile[edit.file].push_back(&edit);
  std::vector<RewrittenFile> files;
  for (const auto& [path, own] : editsByFile) {
    RewrittenFile& file = files.emplace_back(RewrittenFile{.path = path});
    if (const auto text = texts.find(path); text != texts.end() && text->second) file.text = *text->second;
    const protocol::LineIndex index(file.text, protocol::PositionEncoding::utf8);
    for (const LineEdit* edit : own) {
      file.rewrites.push_back({index.offsetOf({edit->line - 1, 0}),
                               index.offsetOf({edit->line - 1 + edit->remove, 0}), edit->insert});
    }
  }
  return files;
}

protocol::WorkspaceEdit workspaceEditOf(const Editor& editor, std::span<const RewrittenFile> files) {
  protocol::WorkspaceEdit edit;
  if (editor.capabilities.documentChanges) {
    auto& versions = edit.versions.emplace();
    for (const auto& [spelling, document] : editor.documents) versions[document.uri] = document.version;
  }
  for (const RewrittenFile& file : files) {
    const protocol::LineIndex index = editor.lineIndexOf(file.text);
    auto& edits = edit.changes[editor.uriOf(file.path)];
    for (const IncludeRewrite& rewrite : file.rewrites)
      edits.push_back({{index.positionOf(rewrite.begin), index.positionOf(rewrite.end)}, rewrite.text});
  }
  return edit;
}

}  // namespace includelens
