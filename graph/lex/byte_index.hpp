// Bitmaps of a text, built with vector instructions, that let the lexer leap over ordinary code and still
// know its size and its lines.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace includelens::lex {

/// Each mask has one bit for each of 64 bytes.
struct ByteClasses {
  std::uint64_t special = 0;  ///< / " ' # % and \ start comments, literals, directives and splices.
  std::uint64_t newline = 0;
  std::uint64_t nonBlank = 0;

  bool operator==(const ByteClasses&) const = default;
};

ByteClasses classifyBytes(const char* bytes);
/// Does the same as `classifyBytes` without vector instructions.
ByteClasses classifyBytesPlainly(const char* bytes);

/// Whether `text` starts like `import`, `module` or `export`.
inline bool startsLikeModuleKeyword(std::string_view text) {
  if (text.size() < 4) return false;
  // This runs for every line, and a fixed length makes each comparison one instruction.
  const auto startsWith = [&](const char* head) { return std::memcmp(text.data(), head, 4) == 0; };
  return startsWith("impo") || startsWith("modu") || startsWith("expo");
}

/// The first byte of a line that starts like a module directive counts as special too.
/// The searches return the text's size when they find nothing. Positions may be at most that size.
class ByteIndex {
public:
  void build(std::string_view text);

  std::size_t nextSpecial(std::size_t from) const {
    return next(from, [](const Block& block) { return block.special; });
  }
  std::size_t nextNewline(std::size_t from) const {
    return next(from, [](const Block& block) { return block.newline; });
  }
  std::size_t nextSpecialOrNewline(std::size_t from) const {
    return next(from, [](const Block& block) { return block.special | block.newline; });
  }
  std::uint32_t nonBlankBetween(std::size_t begin, std::size_t end) const {
    return nonBlankBefore(end) - nonBlankBefore(begin);
  }
  std::uint32_t lineAt(std::size_t position) const {
    const Block& block = blocks_[position / 64];
    return 1 + block.newlinesBefore + bitsBelow(block.newline, position);
  }

private:
  struct Block : ByteClasses {
    std::uint32_t newlinesBefore = 0;
    std::uint32_t nonBlankBefore = 0;
  };

  /// std::popcount is a library call unless the build targets a newer x86 than the baseline.
  static std::uint32_t countBits(std::uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return static_cast<std::uint32_t>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >>
                                      56);
  }
  static std::uint32_t bitsBelow(std::uint64_t bits, std::size_t position) {
    return countBits(bits & ((std::uint64_t{1} << position % 64) - 1));
  }
  std::uint32_t nonBlankBefore(std::size_t position) const {
    const Block& block = blocks_[position / 64];
    return block.nonBlankBefore + bitsBelow(block.nonBlank, position);
  }
  template <class Select>
  std::size_t next(std::size_t from, Select select) const {
    std::size_t block = from / 64;
    std::uint64_t bits = select(blocks_[block]) & (~std::uint64_t{0} << from % 64);
    while (bits == 0) bits = select(blocks_[++block]);
    return block * 64 + static_cast<std::size_t>(std::countr_zero(bits));
  }

  std::vector<Block> blocks_;
};

}  // namespace includelens::lex
