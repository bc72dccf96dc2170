// What an editor may set. The project's own file is read by graph/project/project_options.hpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "graph/project/project_options.hpp"

namespace includelens {

/// `flags`, with its gaps filled from `initializationOptions`: `maps`, `compileCommands`, `jobs` and
/// `pathMappings`. Relative paths start at `flags.root`. A workspace can supply these options, so they can
/// set neither the root nor the query drivers. `otherKeys` are the settings that the caller reads itself; any
/// further key, and any mistyped value, adds a message to `warnings`.
ProjectOptions withInitializationOptions(ProjectOptions flags, const nlohmann::json& options,
                                         const std::vector<std::string_view>& otherKeys,
                                         std::vector<std::string>& warnings);

}  // namespace includelens
