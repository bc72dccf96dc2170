// The folders that a command searches for includes, in the order that its compiler gives them.
#pragma once

#include <shared_mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/build/compilers/probe.hpp"
#include "graph/build/flags/flags.hpp"

namespace includelens {

/// Tells which spellings name the same folder. Safe to use from any thread.
class FolderIdentities {
public:
  std::size_t of(const std::string& path);

private:
  std::shared_mutex mutex_;
  std::unordered_map<std::string, std::size_t> bySpelling_;
  std::unordered_map<std::string, std::size_t> byRealPath_;
};

struct SearchPathInputs {
  const std::vector<Flag>& flags;
  const std::string& directory;
  std::string_view language;
  const std::vector<std::string>& environment;  ///< `NAME=value`; the last of a name counts.
  const ToolchainFacts& facts;
  bool isStandIn = false;  ///< The facts are of a GCC or Clang that answers for cl or clang-cl.
};

/// Sets `searchPath`, `firstAngled` and `searchesBesideIncluder`.
void buildSearchPath(const SearchPathInputs& inputs, FolderIdentities& identities, PreprocessorSetup& setup);

}  // namespace includelens
