// Inline assembly passes through a compiler as it is, so the reader of emitted code can meet any text.
#include <cstdlib>
#include <string_view>

#include "graph/proof/code_comparison.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace includelens;
  const std::string_view text(data, size);
  SymbolTable symbols;
  const EmittedCode whole = readAssembly(text, symbols);
  const EmittedCode half = readAssembly(text.substr(0, size / 2), symbols);
  compareCode(whole, half, symbols);
  compareCode(half, whole, symbols);
  if (!compareCode(whole, whole, symbols).dropped.empty()) std::abort();
  return 0;
}
