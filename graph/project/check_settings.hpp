// The `[check]`, `[[rule]]` and `[[budget]]` tables of .includelens.toml.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/problem.hpp"
#include "graph/project/file_patterns.hpp"

namespace includelens {

enum class CheckKind : std::uint8_t {
  cycle,
  missingGuard,
  unresolved,
  forbidden,
  budget,
  includeCase,
  unityClash
};
/// In the order of `CheckKind`.
inline constexpr std::array<std::string_view, 7> checkNames = {
    "cycle", "missing-guard", "unresolved", "forbidden-include", "budget", "include-case", "unity-clash"};
inline std::string_view nameOf(CheckKind kind) { return checkNames[static_cast<std::size_t>(kind)]; }

struct IncludeRule {
  std::uint32_t line = 0;
  FilePatterns from;
  FilePatterns deny;
  std::optional<FilePatterns> only;  ///< Denies every project file but these and `from`.
  bool transitive = false;
  std::string reason;
};

struct SizeBudget {
  std::uint32_t line = 0;
  FilePatterns files;
  std::optional<std::int64_t> maxCodeBytes;
  std::optional<std::int64_t> maxFiles;
  std::string reason;
};

struct CheckSettings {
  FilePatterns ignore;
  std::vector<CheckKind> disabled;
  std::vector<IncludeRule> rules;
  std::vector<SizeBudget> budgets;
  std::vector<Problem> problems;  ///< A rule or budget with a problem is left out.
};

}  // namespace includelens
