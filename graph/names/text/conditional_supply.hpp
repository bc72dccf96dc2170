// Finds the standard names that a text uses only where it also includes their header:
//   #if TRACING              #if TRACING
//   #include <iostream>        std::cerr << "here";
//   #endif                   #endif
// Such a name needs nothing from the text's other includes.
#pragma once

#include <set>
#include <string_view>

#include "graph/names/text/layout.hpp"

namespace includelens {

/// The result points into the text.
std::set<std::string_view> namesSuppliedUnderConditions(const TokenizedText& text, const Layout& layout);

}  // namespace includelens
