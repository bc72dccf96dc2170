// The `[check]`, `[[rule]]` and `[[budget]]` tables of .includelens.toml.
#pragma once

#include <algorithm>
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
  unityClash,
  missingInclude,  ///< These two are off unless enabled.
  unusedInclude,
};
/// In the order of `CheckKind`.
inline constexpr std::array<std::string_view, 9> checkNames = {
    "cycle",        "missing-guard", "unresolved",      "forbidden-include", "budget",
    "include-case", "unity-clash",   "missing-include", "unused-include"};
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
  std::vector<CheckKind> enabled;
  bool wantsDirectIncludes = false;
  std::vector<IncludeRule> rules;
  std::vector<SizeBudget> budgets;
  std::vector<Problem> problems;  ///< A rule or budget with a problem is left out.

  bool isOn(CheckKind kind) const {
    return std::ranges::count(disabled, kind) == 0 &&
           (kind < CheckKind::missingInclude || std::ranges::count(enabled, kind) > 0);
  }
};

}  // namespace includelens
