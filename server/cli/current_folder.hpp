// Lets a command that is given no --root be run from any folder of a project or its build.
#pragma once

#include <cstdint>

#include "server/cli/options.hpp"

namespace includelens {

/// Sets the root, and the database if the current folder is a build folder.
void findRootFromCurrentFolder(CommonOptions& options);

/// Which file is meant by a relative name that exists both in the current folder and in the root.
enum class NameSource : std::uint8_t {
  typed,  ///< The one in the current folder.
  piped,  ///< The one in the root, since git prints paths from the top.
};

/// Respells the params that name files in the current folder, so that they start from the root.
void respellFromRoot(nlohmann::json& params, const Method& method, const CommonOptions& options,
                     NameSource source);

}  // namespace includelens
