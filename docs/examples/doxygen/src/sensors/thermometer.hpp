#pragma once

#include "../core/reading.hpp"

inline Reading measure() { return {21.5}; }
