// The syntax of Clang's configuration files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// The arguments in the text of a file that lies in `folder`. A file that it includes becomes `@/its/path`.
std::vector<std::string> wordsOfConfigFile(std::string_view text, std::string_view folder);

/// Removes each `--config` that gives a path, and returns the paths. Clang looks for a bare name in its own
/// folders.
std::vector<std::string> takeConfigPaths(std::vector<std::string>& arguments);

}  // namespace includelens
