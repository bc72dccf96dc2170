// Converts a command line's words to typed params and options. A bad word throws InputError.
#pragma once

#include "server/cli/parser.hpp"

namespace includelens {

struct CommonOptions {
  ProjectOptions project;   ///< Its root is empty unless given.
  std::string startFolder;  ///< The current folder, if the search for the root led away from it.
  std::string socket;
  std::string logFile;
  bool json = false;
  bool stdio = false;
  bool verbose = false;
  bool coloured = false;
};

CommonOptions commonOptionsOf(const Invocation& invocation);
nlohmann::json paramsOf(const Invocation& invocation);
/// The result is empty for stdout.
std::string outputFileOf(const Invocation& invocation);

}  // namespace includelens
