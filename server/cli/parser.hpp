// Splits a command line into a command and its arguments.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/methods/method.hpp"

namespace includelens {

/// The words given for each argument, by its `param`. A flag that is present has none.
using ArgumentWords = std::map<std::string, std::vector<std::string>, std::less<>>;

struct Invocation {
  const Method* command = nullptr;  ///< It is null if no command was named.
  ArgumentWords arguments;
  ArgumentWords common;
  bool wantsHelp = false;
  bool wantsVersion = false;
};

/// Throws InputError for bad usage.
Invocation parseCommandLine(int argc, const char* const* argv);

}  // namespace includelens
