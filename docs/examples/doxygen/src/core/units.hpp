#pragma once

using Celsius = double;
