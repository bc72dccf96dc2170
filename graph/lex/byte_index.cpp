#include "graph/lex/byte_index.hpp"

#include <algorithm>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace includelens::lex {
namespace {

/// Marks the first non-blank byte of each line. Adding a newline's bit to the run of blanks that holds it
/// carries into the byte after the run, and `carry` takes that from one block to the next.
std::uint64_t lineStartBits(const ByteClasses& classes, bool& carry) {
  const std::uint64_t carried = ~classes.nonBlank + classes.newline;
  const std::uint64_t sum = carried + static_cast<std::uint64_t>(carry);
  carry = carried < classes.newline || sum < carried;
  return sum & classes.nonBlank;
}

/// `rest` is the text from the start of the block.
void markModuleKeywords(ByteClasses& classes, std::string_view rest, bool& atLineStart) {
  for (std::uint64_t starts = lineStartBits(classes, atLineStart); starts != 0; starts &= starts - 1) {
    const int at = std::countr_zero(starts);
    if (startsLikeModuleKeyword({rest.data() + at, rest.size() - at}))
      classes.special |= std::uint64_t{1} << at;
  }
}

}  // namespace

ByteClasses classifyBytesPlainly(const char* bytes) {
  ByteClasses classes;
  for (unsigned i = 0; i < 64; ++i) {
    const auto c = static_cast<unsigned char>(bytes[i]);
    const auto bit = [i](bool set) { return static_cast<std::uint64_t>(set) << i; };
    classes.special |= bit(c == '/' || c == '"' || c == '\'' || c == '#' || c == '%' || c == '\\');
    classes.newline |= bit(c == '\n');
    classes.nonBlank |= bit(c > ' ');
  }
  return classes;
}

ByteClasses classifyBytes(const char* bytes) {
#ifdef __SSE2__
  ByteClasses classes;
#pragma GCC unroll 4
  for (unsigned i = 0; i < 64; i += 16) {
    const __m128i lane = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + i));
    const auto is = [lane](char c) { return _mm_cmpeq_epi8(lane, _mm_set1_epi8(c)); };
    const auto bits = [i](__m128i matches) {
      return static_cast<std::uint64_t>(_mm_movemask_epi8(matches)) << i;
    };
    classes.special |= bits(is('/') | is('"') | is('\'') | is('#') | is('%') | is('\\'));
    classes.newline |= bits(is('\n'));
    classes.nonBlank |= bits(_mm_cmpeq_epi8(lane, _mm_max_epu8(lane, _mm_set1_epi8(' ' + 1))));
  }
  return classes;
#else
  return classifyBytesPlainly(bytes);
#endif
}

void ByteIndex::build(std::string_view text) {
  const std::size_t wholeBlocks = text.size() / 64;
  if (blocks_.size() <= wholeBlocks) blocks_.resize(wholeBlocks + 1);
  std::uint32_t newlines = 0;
  std::uint32_t nonBlank = 0;
  bool atLineStart = true;
  for (std::size_t i = 0; i < wholeBlocks; ++i) {
    ByteClasses classes = classifyBytes(text.data() + i * 64);
    markModuleKeywords(classes, text.substr(i * 64), atLineStart);
    blocks_[i] = {classes, newlines, nonBlank};
    newlines += countBits(classes.newline);
    nonBlank += countBits(classes.nonBlank);
  }
  char tail[64] = {};
  std::ranges::copy(text.substr(wholeBlocks * 64), tail);
  Block& last = blocks_[wholeBlocks] = {classifyBytes(tail), newlines, nonBlank};
  markModuleKeywords(last, text.substr(wholeBlocks * 64), atLineStart);
  // A mark at the end stops every search, so none needs a bounds check.
  const std::uint64_t end = std::uint64_t{1} << text.size() % 64;
  last.special |= end;
  last.newline |= end;
}

}  // namespace includelens::lex
