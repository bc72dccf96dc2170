// Lexes any bytes under any rules, and checks that what comes out is in order.
#include "graph/lex/lexer.hpp"

#include <cstdlib>

#include "graph/advice/split/header_blocks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace includelens;
  if (size == 0) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  NameTable names(lex::knownSpellings);
  lex::LexBuffers buffers{.text = std::string(text)};
  lex::SourceFile file;
  lex::lexSource(buffers, data[0] % lex::rule::noDirectives, names, file);

  std::size_t codeBytes = 0;
  for (const lex::Region& region : file.regions) codeBytes += region.codeBytes;
  if (codeBytes > text.size()) std::abort();
  for (std::size_t at = 0; at < file.directives.size(); ++at) {
    const lex::Directive& directive = file.directives[at];
    if (isBranch(directive.kind) && (directive.next <= at || directive.next > file.directives.size()))
      std::abort();
  }
  for (const IncludeLine& include : includeLinesOf(text)) {
    if (include.nameBegin > include.nameEnd || include.nameEnd > text.size()) std::abort();
    if (withIncludesDeleted(text, {include.line}).size() >= text.size()) std::abort();
  }
  const advice::HeaderBlocks header{std::string(text)};
  std::uint32_t taken = 0;
  for (const advice::Block& block : header.blocks) {
    if (block.lines.first <= taken || block.lines.last > header.lines.size()) std::abort();
    taken = block.lines.last;
  }
  return 0;
}
