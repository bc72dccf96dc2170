// The result of `check`, and its SARIF form.
#pragma once

#include "server/present/results.hpp"

namespace includelens {

struct CheckResult {
  struct Finding : WithinUnit {
    std::string rule, file, message;
    std::uint32_t line = 0;
    Chain chain, earlierChain;
    JSON_FIELDS(rule, file, line, message, chain, unit, unitFile)
    JSON_FIELDS_IF_SET(earlierChain)
  };
  std::string root;
  std::size_t units = 0;
  std::vector<Finding> findings;
  std::vector<Problem> warnings;
  JSON_FIELDS(root, units, findings, warnings)

  bool failed() const { return !findings.empty(); }
};

/// A SARIF 2.1.0 log.
nlohmann::json sarifOf(const CheckResult& result);

}  // namespace includelens
