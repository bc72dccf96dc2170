#pragma once

#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// For each file, the few units whose source paths are most similar to its own. They are in database order.
std::vector<UnitIndex> likeliestReaders(const FileSystem& disk, const Database& database,
                                        const std::vector<std::string>& files);

}  // namespace includelens
