// The server's whole life, from the first byte to the exit status.
#pragma once

#include <string>

#include "graph/project/project_options.hpp"

namespace includelens {

struct ServeOptions {
  /// From the command line. On stdio an empty root is left to the editor's `initialize`.
  ProjectOptions project;
  std::string socket;    ///< Empty for stdio.
  std::string logFile;   ///< Empty for stderr.
  bool verbose = false;  ///< Also logs each message and each indexing step.
};

/// Throws InputError if the socket or the log file cannot be opened.
int serve(const ServeOptions& options);

}  // namespace includelens
