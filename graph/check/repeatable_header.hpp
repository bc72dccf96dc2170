#pragma once

#include <cstdint>
#include <string_view>

namespace includelens {

/// Whether a header without a guard looks made to be entered many times: it undefines macros, pushes or pops
/// a pragma, or says so; or it uses a macro that `includer` defines just above the include on `line`.
bool isMeantToRepeat(std::string_view header, std::string_view includer, std::uint32_t line);

}  // namespace includelens
