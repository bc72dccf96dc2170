#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// Rewrites the sections and symbol types of assembly for Windows as they would be for ELF, which
/// `readAssembly` knows. All else stays, and a section that it does not know counts as a special one.
std::string coffAsElf(std::string_view assembly);

}  // namespace includelens
