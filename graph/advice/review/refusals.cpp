#include "graph/advice/review/refusals.hpp"

#include "graph/support/text_key.hpp"

namespace includelens::advice {

void Refusals::note(NodeLine edit, const std::string& reason) {
  if (reasonAgainst(edit) != reason) kept_.keep(keyOf(edit), reason);
}

std::string Refusals::keyOf(NodeLine edit) const {
  const PlacedInclude* include = project_.includeAt(edit);
  std::string subject = project_.pathOf(edit.file) + '\n' + (include == nullptr ? "" : include->name) + '\n';
  const std::string text = project_.textOf(edit.file);
  for (const TokenizedText tokens = tokenizeCode(text); const CodeToken& token : tokens.code)
    subject += token.text;
  return "refusal-" + keyOfText(subject);
}

}  // namespace includelens::advice
