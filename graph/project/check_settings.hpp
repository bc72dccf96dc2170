// The `[check]`, `[[rule]]` and `[[budget]]` tables of .includelens.toml.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/model/problem.hpp"

namespace includelens {

enum class CheckKind : std::uint8_t { cycle, missingGuard, unresolved, forbidden, budget };
/// In the order of `CheckKind`.
inline constexpr std::array<std::string_view, 5> checkNames = {"cycle", "missing-guard", "unresolved",
                                                               "forbidden-include", "budget"};
inline std::string_view nameOf(CheckKind kind) { return checkNames[static_cast<std::size_t>(kind)]; }

/// Each pattern is a file, a folder or a glob from the root, or `<name>` for the end of any path. One that
/// starts with `!` takes files out again; the last that matches decides.
struct FilePatterns {
  std::vector<std::string> patterns;

  /// `path` is from the root, or absolute when outside it.
  bool matches(std::string_view path) const;
};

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

/// Returns the defaults if the root has no .includelens.toml. Never throws.
CheckSettings readCheckSettings(const FileSystem& disk, const std::string& root);

}  // namespace includelens
