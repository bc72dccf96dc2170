// Scans without any compiler, so that a test depends on nothing that is installed.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/model/preprocessor_setup.hpp"

namespace includelens::test {

/// Takes each of an entry's arguments as a search folder, or if it starts with `#` as a directive.
std::shared_ptr<const SetupProvider> inventedSetups(const Dialect& dialect = {});

/// Takes an entry's arguments as GCC does, but knows only -D, -U, -I, -isystem, -include and -fmodules. The
/// compiler's own headers are in /system.
std::shared_ptr<const SetupProvider> inventedCompiler();

/// An entry for each source, all in `root` and with the same arguments.
std::shared_ptr<Database> inventedDatabase(const std::string& root, const std::vector<std::string>& sources,
                                           const std::vector<std::string>& arguments = {});

}  // namespace includelens::test
