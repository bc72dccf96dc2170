#pragma once

#include <nlohmann/json_fwd.hpp>

namespace includelens {

/// The result of `check` as a SARIF 2.1.0 log.
nlohmann::json sarifOf(const nlohmann::json& result);

}  // namespace includelens
