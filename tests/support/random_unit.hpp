#pragma once

#include <random>

#include "graph/model/unit_graph.hpp"

namespace includelens::test {

/// Enters files depth first, as a preprocessor does, with cycles, repeated files and lines that lead to
/// several.
UnitGraph randomUnit(std::mt19937& random);

}  // namespace includelens::test
