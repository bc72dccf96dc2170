// Where the scanner gives up on runaway input. docs/reference/limits.md states these for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace includelens::scan::limits {

constexpr std::uint64_t sourceBytes = 256U << 20;
/// GCC and Clang have the same limit.
constexpr std::size_t includeDepth = 200;
constexpr std::size_t entriesPerUnit = 500'000;
/// Counts every directive of every entry, taken or not.
constexpr std::size_t directivesPerUnit = 100'000'000;
/// Bytes of token text that macros may produce, a short token counting as one.
constexpr std::size_t expansionPerDirective = 2'000'000;
constexpr std::size_t expansionPerUnit = 100'000'000;
/// The limit for nested macro arguments and nested subexpressions of a condition.
constexpr std::size_t nesting = 512;

}  // namespace includelens::scan::limits
