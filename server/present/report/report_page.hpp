#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// The report as one self-contained page. `json` is the result of `includelens/report`.
std::string reportPage(std::string_view json);

}  // namespace includelens
