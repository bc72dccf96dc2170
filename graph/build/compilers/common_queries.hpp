#pragma once

#include <string>
#include <vector>

namespace includelens {

/// The `__has_*` queries that standard libraries and portability headers make. Asking them in a compiler's
/// first run usually spares a second one; no answer depends on this list.
std::vector<std::string> commonQueries();

}  // namespace includelens
