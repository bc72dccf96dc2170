// Runs the language server until it is told to stop, and returns the exit status.
#pragma once

#include <string>

#include "graph/project/project_options.hpp"

namespace includelens {

struct ServeOptions {
  /// These come from the command line. On stdio, an empty root is left to the editor's `initialize`.
  ProjectOptions project;
  std::string socket;    ///< If it is empty, the server uses stdio.
  std::string logFile;   ///< If it is empty, the log goes to stderr.
  bool verbose = false;  ///< If true, each message and each indexing step is logged.
};

/// Throws InputError if the socket or the log file cannot be opened.
int serve(const ServeOptions& options);

}  // namespace includelens
