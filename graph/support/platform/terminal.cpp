#include "graph/support/platform/terminal.hpp"

#include <array>

#include "graph/support/input_error.hpp"

namespace includelens::platform {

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
