#pragma once

#include "units.hpp"

struct Reading {
  Celsius temperature = 0;
};
