#include "graph/lex/byte_index.hpp"

#include <algorithm>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace includelens::lex {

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
  for (std::size_t i = 0; i < wholeBlocks; ++i) {
    const ByteClasses classes = classifyBytes(text.data() + i * 64);
    blocks_[i] = {classes, newlines, nonBlank};
    newlines += countBits(classes.newline);
    nonBlank += countBits(classes.nonBlank);
  }
  char tail[64] = {};
  std::ranges::copy(text.substr(wholeBlocks * 64), tail);
  Block& last = blocks_[wholeBlocks] = {classifyBytes(tail), newlines, nonBlank};
  // A mark at the end stops every search, so none needs a bounds check.
  const std::uint64_t end = std::uint64_t{1} << text.size() % 64;
  last.special |= end;
  last.newline |= end;
}

}  // namespace includelens::lex
