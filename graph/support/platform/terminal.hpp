// The standard streams.
#pragma once

#include <cstdio>
#include <string>

namespace includelens::platform {

bool isTerminal(std::FILE* stream);
/// A terminal that understands escape sequences.
bool isCapableTerminal(std::FILE* stream);
/// Up to its end. Throws InputError past 256 MB.
std::string readStandardInput();

}  // namespace includelens::platform
