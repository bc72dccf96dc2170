#pragma once

#include <string>

#include "graph/model/cost.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

struct PrecompiledHeader {
  FileId file{};
  std::string spelling;  ///< It includes the quotes or angle brackets.
  Saving saves;          ///< It excludes what the other chosen headers save.
};

}  // namespace includelens
