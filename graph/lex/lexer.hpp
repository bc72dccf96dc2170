// Separates a text into directives and code, looking only at the few bytes that can change which is which.
#pragma once

#include <string>
#include <vector>

#include "graph/lex/byte_index.hpp"
#include "graph/lex/source_file.hpp"

namespace includelens::lex {

/// Buffers that one thread reuses from file to file.
struct LexBuffers {
  std::string text;
  ByteIndex index;
};

/// Lexes `buffers.text`, which it may alter, into a fresh `file`. Also lists its includes, if asked.
void lexSource(LexBuffers& buffers, LexRules rules, NameTable& names, SourceFile& file,
               std::vector<IncludeLine>* includes = nullptr);

}  // namespace includelens::lex
