// Several builds of one project, held as one database so that they share the files that they read.
#pragma once

#include <memory>
#include <span>

#include "graph/model/database.hpp"

namespace includelens {

/// Names the configurations of a database that holds several, as Ninja Multi-Config writes one.
void findConfigurations(Database& database);

/// Each database becomes a configuration that is named after its folder, and each id gains `@` and that name.
Database joinConfigurations(std::span<const std::shared_ptr<const Database>> databases);

}  // namespace includelens
