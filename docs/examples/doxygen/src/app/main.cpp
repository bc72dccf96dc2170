#include "../sensors/thermometer.hpp"
#include "alarm.hpp"

int main() { return isTooHot(measure()) ? 1 : 0; }
