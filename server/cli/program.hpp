#pragma once

namespace includelens {

/// Does what the command line asks, and returns the exit status.
int runProgram(int argc, const char* const* argv) noexcept;

}  // namespace includelens
