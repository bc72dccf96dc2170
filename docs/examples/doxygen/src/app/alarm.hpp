#pragma once

#include "../core/reading.hpp"

inline bool isTooHot(Reading reading) { return reading.temperature > 30; }
