// A header's text as blocks of whole lines that can move: its top-level declarations, with their comments.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"

namespace includelens::advice {

struct LineRange {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  bool has(std::uint32_t line) const { return first <= line && line <= last; }
  bool meets(LineRange other) const { return first <= other.last && other.first <= last; }
};

/// Declarations that share a line, an `#if` or a comment are one block. A macro's definition is a block too.
struct Block {
  LineRange lines;
  bool isFixed = false;  ///< Its meaning depends on its place, as under `#pragma pack`.
};

/// A frame is a named namespace or an `extern "C"`, which a block takes along when it moves.
struct Frame {
  LineRange opening;
  LineRange closing;
};

/// A heading is a comment that stands apart. It is about the blocks up to the next comment.
struct Heading {
  LineRange lines;
  std::size_t firstBlock = 0;
  std::size_t endBlock = 0;
};

/// It says for each block whether it is chosen.
using BlockSet = std::vector<bool>;

struct HeaderBlocks {
  explicit HeaderBlocks(std::string headerText);
  HeaderBlocks(const HeaderBlocks&) = delete;
  HeaderBlocks& operator=(const HeaderBlocks&) = delete;

  TokenizedText tokensOf(const Block& block) const;
  /// Returns the lines of these blocks, of the frames around them, and of the headings over them alone.
  std::set<std::uint32_t> linesOf(const BlockSet& chosen) const;
  bool isBlank(std::uint32_t line) const;

  std::string text;
  std::vector<std::string_view> lines;
  TokenizedText tokens;
  std::vector<Block> blocks;  ///< They are in line order.
  std::vector<Frame> frames;
  std::vector<Heading> headings;
  std::vector<LineRange> openingIncludes;  ///< These are unconditional, and precede all code.
  /// Another include is conditional or follows a block, so a copy of the opening ones may not do as well.
  bool hasOtherIncludes = false;
  std::vector<LineRange> guardOpening;  ///< It has `#pragma once`, or the `#ifndef` and `#define`, or all.
  std::uint32_t guardClosing = 0;
  std::string_view guardMacro;
};

}  // namespace includelens::advice
