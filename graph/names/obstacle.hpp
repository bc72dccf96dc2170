#pragma once

#include <cstdint>

namespace includelens {

/// Why an include has to stay whatever names are used from it, or why a header cannot be split.
enum class Obstacle : std::uint8_t {
  none,
  noTarget,
  keptByPragma,
  fragment,
  lastingPragma,
  ownHeader,
  umbrella,
  definitions,
  notPlain,
  conditional,
  overridesMacro,
  ignoredBySettings,
  notEditable,
  publicIncluder,
  // These concern only splits.
  source,
  notIncludable,
  placedByPragma,
  publicHeader,
};

}  // namespace includelens
