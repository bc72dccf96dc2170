#include "graph/support/platform/terminal.hpp"

#include <unistd.h>

#include "graph/support/platform/process.hpp"

namespace includelens::platform {

void prepareStandardStreams() {}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

bool isCapableTerminal(std::FILE* stream) {
  return isTerminal(stream) && environmentVariable("TERM") != "dumb";
}

}  // namespace includelens::platform
