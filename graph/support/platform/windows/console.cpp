// The console: its streams, and its requests to end the program.
#include <cstdlib>

#include <fcntl.h>
#include <io.h>

#include "graph/support/platform/terminal.hpp"
#include "graph/support/platform/termination.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

HANDLE handleOf(std::FILE* stream) {
  return GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                      : stream == stdout ? STD_OUTPUT_HANDLE
                                         : STD_ERROR_HANDLE);
}

/// The code page is the console's, and would outlast us.
void restoreCodePage() {
  static const UINT original = GetConsoleOutputCP();
  if (GetConsoleOutputCP() != original) SetConsoleOutputCP(original);
}

BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  runTerminationActions();
  restoreCodePage();
  return FALSE;  // The default handler ends the program.
}

}  // namespace

void prepareStandardStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  if (!isTerminal(stdout) && !isTerminal(stderr)) return;
  restoreCodePage();  // The first call remembers it.
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    restoreCodePage();
  });
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return (stream == stdin || stream == stdout || stream == stderr) &&
         GetConsoleMode(handleOf(stream), &mode) != 0;
}

bool isCapableTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return isTerminal(stream) && GetConsoleMode(handleOf(stream), &mode) != 0 &&
         SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void cleanUpOnTermination() { SetConsoleCtrlHandler(onConsoleEvent, TRUE); }

}  // namespace includelens::platform
