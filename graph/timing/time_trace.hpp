// Reads what Clang writes for `-ftime-trace`.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace includelens::timing {

/// The microseconds that the front end spent on each file, without the files that it includes. A path is as
/// Clang wrote it, and the empty one stands for the unit's source.
using TimeByPath = std::map<std::string, double>;

/// Throws InputError unless the text is a trace of Clang's front end.
TimeByPath readTimeTrace(std::string_view text);

}  // namespace includelens::timing
