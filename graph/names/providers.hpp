// The headers to include for a name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/names/name_index.hpp"

namespace includelens {

struct Provider {
  std::string path;
  std::uint32_t line = 0;     ///< It is 0 if the declaration is in another file, which this one stands for.
  std::string include;        ///< It has its quotes or angle brackets.
  bool onlyDeclares = false;  ///< It has a forward declaration and no definition.
};

struct ProviderQuery {
  std::string name;      ///< It may be qualified.
  std::string includer;  ///< The includes are spelled for this file, if it is not empty.
  std::optional<UnitIndex> unit;
  std::vector<std::string> unbuiltHeaders;  ///< These are searched too.
};

/// The best is first. Throws InputError if `name` is not a name.
std::vector<Provider> providersOf(const NameIndex& index, const ProviderQuery& query,
                                  const TaskControl& control);

}  // namespace includelens
