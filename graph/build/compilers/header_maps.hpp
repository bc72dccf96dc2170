// Clang's header maps: the binary tables, from a header's name to its path, that Xcode writes.
#pragma once

#include <string>

#include "graph/build/compilers/installation_stamps.hpp"
#include "graph/build/compilers/once_by_key.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

/// Throws InputError, with the cause but no path.
HeaderMap parseHeaderMap(std::string_view bytes);

/// Reads each map once. Safe to use from any thread.
class HeaderMaps {
public:
  explicit HeaderMaps(InstallationStamps& stamps) : stamps_(stamps) {}

  /// Gives each `.hmap` file on the search path its table. One that cannot be read makes the setup inexact.
  void attachTo(PreprocessorSetup& setup);

private:
  struct Loaded {
    std::shared_ptr<const HeaderMap> map;
    std::string failure;
  };

  InstallationStamps& stamps_;
  OnceByKey<Loaded> byPath_;
};

}  // namespace includelens
