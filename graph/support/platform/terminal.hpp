#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace includelens::platform {

/// Makes the standard streams carry bytes unchanged. Call it first.
void prepareStandardStreams();
/// Writes the bytes, which a terminal shows as UTF-8. Returns whether all were taken.
bool writeTo(std::FILE* stream, std::string_view bytes);

bool isTerminal(std::FILE* stream);
/// Whether the stream is a terminal that understands escape sequences.
bool isCapableTerminal(std::FILE* stream);
/// Reads all of the standard input. Throws InputError past 256 MB.
std::string readStandardInput();

}  // namespace includelens::platform
