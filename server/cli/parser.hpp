// From the words of a command line to a command and its arguments.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/methods/method.hpp"

namespace includelens {

/// The words given for each argument, by its `param`. A flag that is present has none.
using ArgumentWords = std::map<std::string, std::vector<std::string>, std::less<>>;

struct Invocation {
  const Method* command = nullptr;  ///< Null if none was named.
  ArgumentWords arguments;
  ArgumentWords common;
  bool wantsHelp = false;
  bool wantsVersion = false;
};

/// Throws InputError for bad usage.
Invocation parseCommandLine(int argc, const char* const* argv);

}  // namespace includelens
