// The steps of a Ninja build, read from its files. Ninja is never run.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/model/file_system.hpp"

namespace includelens {

/// All paths are absolute.
struct NinjaGraph {
  struct Step {
    std::vector<std::string> inputs;  ///< Order-only ones are left out, since they cause no rebuild.
    bool hasDepfile = false;          ///< It finds further inputs as it runs.
  };
  std::vector<Step> steps;
  std::map<std::string, std::size_t, std::less<>> stepByOutput;
};

/// The result is empty if the folder has no `build.ninja`.
NinjaGraph readNinjaGraph(const FileSystem& disk, const std::string& folder);

}  // namespace includelens
