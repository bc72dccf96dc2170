#include "graph/support/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// Drops case and word separators, so that `compile_commands` equals `compileCommands`.
std::string foldedName(std::string_view name) {
  std::string folded;
  for (const unsigned char letter : name) {
    if (letter != '_' && letter != '-') folded += static_cast<char>(std::tolower(letter));
  }
  return folded;
}

/// Counts insertions, deletions, replacements and swaps of neighbouring letters.
std::size_t editDistance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> twoAbove = row;
  for (std::size_t i = 1; i <= left.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], twoAbove[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> nearMisses(std::string_view typed, std::span<const std::string_view> known) {
  constexpr std::size_t maxMisses = 5;
  const std::string wanted = foldedName(typed);
  const std::size_t maxEdits = wanted.size() < 6 ? 1 : 2;
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string_view name : known) {
    const std::string candidate = foldedName(name);
    if (wanted.size() > candidate.size() + maxEdits) continue;
    if (candidate.size() <= wanted.size() + maxEdits) {
      if (const std::size_t edits = editDistance(wanted, candidate); edits <= maxEdits) {
        ranked.emplace_back(edits, name);
        continue;
      }
    }
    if (candidate.starts_with(wanted + '.')) ranked.emplace_back(maxEdits, name);
  }
  sortUnique(ranked);
  std::vector<std::string_view> misses;
  for (const auto& [edits, name] : firstOf(std::move(ranked), maxMisses)) misses.push_back(name);
  return misses;
}

std::string unknownNameMessage(std::string_view kind, std::string_view typed,
                               std::span<const std::string_view> known) {
  if (const auto misses = nearMisses(typed, known); !misses.empty()) {
    return fmt::format("unknown {} '{}'; did you mean '{}'?", kind, typed, misses.front());
  }
  return fmt::format("unknown {} '{}'; the known ones are {}", kind, typed, fmt::join(known, ", "));
}

}  // namespace includelens
