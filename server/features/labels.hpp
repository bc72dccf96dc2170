// The one-line texts of lenses and hints. Each is empty when there is nothing to say.
#pragma once

#include <string>

#include "server/features/figures.hpp"

namespace includelens {

/// "included by 12 files · a change rebuilds 130 of 329 units"
std::string fileLabel(const DocumentFigures& figures);
/// "pulls 212 files, 1.4 MB · no use found · saves 310 kB here, 18.8 MB in 130 units"
std::string lineLabel(const FeatureContext& context, const LineFigures& line);
/// Whether the line seems spare, and saves enough for that to matter.
bool isActionable(const FeatureContext& context, const LineFigures& line);
/// "1.4 MB", or "▲ unused? saves 310 kB" for an actionable line. VS Code cuts a hint at 43 characters.
std::string shortLineLabel(const FeatureContext& context, const LineFigures& line);
/// "from math.cppm, 1.4 MB built once · a change there rebuilds 12 units"
std::string importLabel(const DocumentFigures& figures, const ImportFigures& import);
/// "a.cpp", or "a.cpp (Debug)" if there are several configurations.
std::string unitLabel(const ShownUnit& unit);

/// "12 files", or "at least 12 files" if the evidence may be partial.
std::string countedFiles(std::size_t count, bool complete);
/// Returns the base name, made safe to print.
std::string briefName(std::string_view path);

}  // namespace includelens
