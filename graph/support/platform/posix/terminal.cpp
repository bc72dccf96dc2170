#include "graph/support/platform/terminal.hpp"

#include <unistd.h>

#include "graph/support/platform/process.hpp"

namespace includelens::platform {

void prepareStandardStreams() {}

bool writeTo(std::FILE* stream, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

bool isCapableTerminal(std::FILE* stream) {
  return isTerminal(stream) && environmentVariable("TERM") != "dumb";
}

}  // namespace includelens::platform
