// Tells which deleted files have only moved. Git could, but it would run the repository's filters to do so.
#pragma once

#include <map>
#include <string>

namespace includelens {

using TextsByPath = std::map<std::string, std::string>;

/// Maps the earlier path of each moved file to its new one. As for git, half of the lines must be the same.
std::map<std::string, std::string> findMovedFiles(const TextsByPath& deleted, const TextsByPath& added);

}  // namespace includelens
