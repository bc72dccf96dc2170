// The result of `check`, and its SARIF form.
#pragma once

#include "server/present/results.hpp"

namespace includelens {

struct CheckResult {
  struct BreakingLine {
    std::string file;
    std::uint32_t line = 0;
    JSON_FIELDS(file, line)
  };
  struct Finding : WithinUnit {
    std::string rule, file, message;
    std::uint32_t line = 0, endColumn = 0;
    Chain chain, earlierChain;
    std::vector<BreakingLine> breakingLines;
    JSON_FIELDS(rule, file, line, endColumn, message, chain, unit, unitFile)
    JSON_FIELDS_IF_SET(earlierChain, breakingLines)
  };
  std::string root, repository;
  std::size_t units = 0, inexactUnits = 0;
  std::vector<Finding> findings;
  std::vector<Problem> warnings;
  std::string base;
  std::size_t oldFindings = 0;
  std::vector<std::string> caveats;
  std::optional<std::string> patch;
  std::vector<std::uint8_t> patchBytes;
  JSON_FIELDS(root, units, inexactUnits, findings, warnings)
  JSON_FIELDS_IF_SET(repository, base, oldFindings, caveats, patch, patchBytes)

  bool failed() const { return !findings.empty(); }
};

inline constexpr std::size_t maxSarifResults = 25'000;

/// A SARIF 2.1.0 log, within what GitHub's code scanning accepts. Its paths start from the repository's top.
nlohmann::json sarifOf(const CheckResult& result);

}  // namespace includelens
