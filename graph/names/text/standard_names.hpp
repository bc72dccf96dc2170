// The headers to which the C and C++ standards assign their libraries' names. An implementation declares the
// names in internal headers, which many public ones read, so its text cannot tell.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace includelens {

/// A header and its names, which spaces separate.
struct StandardHeader {
  std::string_view header;
  std::string_view names;
};

/// The names are in `std`. One that several headers have belongs above all to the first.
std::span<const StandardHeader> cppLibraryHeaders();
/// Each is named as in C++, such as `cstdio`. Its names are global too.
std::span<const StandardHeader> cLibraryHeaders();

/// Returns the C++ headers that have `std::name`, or that have the C library's global `name`, best first.
std::vector<std::string_view> standardHeadersOf(std::string_view name, bool isInStd);
/// Returns the other headers that the standard says make a name of `header` available.
std::vector<std::string_view> headersAlsoProviding(std::string_view name, std::string_view header);
/// Whether the table has a header of this name, such as `vector`, `cstdio` or `stdio.h`.
bool isStandardHeaderName(std::string_view name);
/// Returns `stdio.h` for `cstdio`, and nothing for a header that C does not have.
std::string_view cNameOf(std::string_view header);

}  // namespace includelens
