#include "graph/support/platform/terminal.hpp"

#include <array>

#include <unistd.h>

#include "graph/support/input_error.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens::platform {

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

bool isCapableTerminal(std::FILE* stream) {
  return isTerminal(stream) && environmentVariable("TERM") != "dumb";
}

std::string readStandardInput() {
  constexpr std::size_t maxInputBytes = 256 << 20;
  std::string input;
  std::array<char, 1 << 16> block{};
  while (std::feof(stdin) == 0 && std::ferror(stdin) == 0) {
    input.append(block.data(), std::fread(block.data(), 1, block.size(), stdin));
    if (input.size() > maxInputBytes)
      throw InputError("the standard input is larger than the limit of 256 MiB");
  }
  return input;
}

}  // namespace includelens::platform
