#pragma once

#include <cstdio>
#include <string>

namespace includelens::platform {

/// Makes the standard streams carry bytes unchanged, and a terminal show them as UTF-8. Call it first.
void prepareStandardStreams();

bool isTerminal(std::FILE* stream);
/// Whether the stream is a terminal that understands escape sequences.
bool isCapableTerminal(std::FILE* stream);
/// Reads all of the standard input. Throws InputError past 256 MB.
std::string readStandardInput();

}  // namespace includelens::platform
