// The console: its streams, and its requests to end the program.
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

BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  runTerminationActions();
  return FALSE;  // The default handler ends the program.
}

}  // namespace

void prepareStandardStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

// Bytes would be read in the console's code page, which is not ours to change.
bool writeTo(std::FILE* stream, std::string_view bytes) {
  if (!isTerminal(stream)) return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  const std::wstring wide = toWide(bytes);
  DWORD written = 0;
  return WriteConsoleW(handleOf(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr) !=
         0;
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
