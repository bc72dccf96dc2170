// The server's log, which never goes to stdout. Any thread may write to it.
#pragma once

#include <string>
#include <string_view>

namespace includelens::protocol {

enum class LogLevel { debug, info, warning, error };

/// An empty `file` means stderr. Call it before any thread starts; until then nothing is logged.
/// Throws TransportError if the file cannot be opened.
void openLog(const std::string& file, LogLevel least);
void log(LogLevel level, std::string_view message);

}  // namespace includelens::protocol
