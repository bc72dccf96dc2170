// The result of `units`, which the editor's choice of unit also reads.
#pragma once

#include "server/present/results.hpp"

namespace includelens {

struct UnitsResult : WithinUnit {
  struct Reader {
    std::string id, file;
    bool exact = true, default_ = false;
    std::string configuration;
    JSON_FIELDS(id, file, exact, default_)
    JSON_FIELDS_IF_SET(configuration)
  };
  std::string file;
  std::size_t total = 0;
  std::vector<Reader> units;
  JSON_FIELDS(file, total, units)
  JSON_FIELDS_IF_SET(unit, unitFile)
};

}  // namespace includelens
