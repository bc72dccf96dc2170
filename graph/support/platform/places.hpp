// Where this system keeps things. A folder need not exist, and is empty if the system names none.
#pragma once

#include <string>
#include <vector>

namespace includelens::platform {

std::string homeFolder();
std::string userCacheFolder();
/// The folder in which temporary folders are made.
std::string temporaryFolder();

/// The folders that are searched for programs after those of PATH.
std::vector<std::string> systemProgramFolders();
/// Only an administrator can install beneath these.
std::vector<std::string> systemTrees();
/// The folder of the Windows SDK's versions.
std::string windowsKitsFolder();

/// `NAME=value` for each variable without which this system's programs do not run, or not safely.
std::vector<std::string> essentialEnvironment();

}  // namespace includelens::platform
