// Which units suit a file best, judged by their paths alone.
#pragma once

#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// A few units for each file, in database order.
std::vector<UnitIndex> likeliestReaders(const FileSystem& disk, const Database& database,
                                        const std::vector<std::string>& files);

}  // namespace includelens
