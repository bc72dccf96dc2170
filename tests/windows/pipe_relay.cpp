// Joins its standard streams to a daemon, for tests that run outside Wine and so cannot open a named pipe.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include <unistd.h>

#include "graph/support/platform/terminal.hpp"
#include "protocol/rpc_error.hpp"
#include "protocol/transport/transport.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  includelens::platform::prepareStandardStreams();
  const auto daemon = includelens::protocol::connectToDaemon(argv[1]);
  std::thread([&] {
    std::array<char, 65536> bytes{};
    for (ssize_t size = 0; (size = read(0, bytes.data(), bytes.size())) > 0;)
      daemon->sendAll({bytes.data(), static_cast<std::size_t>(size)});
    std::_Exit(0);
  }).detach();
  std::array<char, 65536> bytes{};
  while (const std::size_t size = daemon->receive(bytes)) {
    std::fwrite(bytes.data(), 1, size, stdout);
    std::fflush(stdout);
  }
  std::_Exit(0);
} catch (const includelens::protocol::TransportError&) {
  return 1;
}
