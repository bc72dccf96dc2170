// A program for the tests of processes to run. Its first argument says what it does.
#include <cstdio>
#include <string>
#include <thread>

#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/terminal.hpp"

int main(int argc, char** argv) try {
  using namespace includelens::platform;
  prepareStandardStreams();
  const std::string task = argc > 1 ? argv[1] : "";
  std::string output;
  if (task == "describe") {
    output = realPath(".") + '|' + environmentVariable("GIVEN").value_or("none") + '|' +
             environmentVariable("HOME").value_or("none");
    for (int at = 2; at < argc; ++at) output.append("|").append(argv[at]);
  } else if (task == "copy") {
    output = readStandardInput();
  } else if (task == "flood") {
    while (std::puts("more") >= 0) {
    }
  } else if (task == "hang") {
    std::this_thread::sleep_for(std::chrono::minutes(1));
  } else {
    std::fputs("a.c: error: no such task\r\nmore\r\n", stderr);
    return 3;
  }
  std::fwrite(output.data(), 1, output.size(), stdout);
  return 0;
} catch (const std::exception&) {
  return 1;
}
