// Asks one question, of a daemon or of a project that it loads, and prints the answer.
#pragma once

#include "server/cli/options.hpp"

namespace includelens {

/// Returns the exit status, and throws InputError for bad input.
int answerCommand(const Method& method, const nlohmann::json& params, const CommonOptions& options,
                  const std::string& outputFile);

}  // namespace includelens
