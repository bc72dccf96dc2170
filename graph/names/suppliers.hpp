// Which of a file's includes gets the credit for a name, and which header a file should include for it.
#pragma once

#include "graph/names/obstacle.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

/// A supplier is a header that one can include to get a name.
struct Supplier {
  NodeId header{};
  std::uint32_t line = 0;  ///< The viewer includes it here, or this is 0.
  /// It declares the name or exports it, or hides the file that does. Otherwise it is a wrapper, an umbrella
  /// or a library's header that happens to pull that file in.
  bool owns = true;
};

/// Returns `owners` and the headers that pass their names on, nearest first.
std::vector<Supplier> possibleSuppliersOf(std::span<const NodeId> owners, const Visibility& visible);
/// Returns the viewer's includes that supply one of `owners`, best first.
std::vector<Supplier> suppliersOf(std::span<const NodeId> owners, const Visibility& visible);

/// Returns the library headers that the project's files include, and through which they reach these files.
std::vector<NodeId> entriesTo(std::vector<NodeId> libraryFiles, const Visibility& visible);

/// Whether a file at `includer` should not include the header: it says so, or lies in a folder such as
/// `detail/` or `bits/` of some other part of the code.
bool isPrivateTo(std::string_view includer, const std::string& header, const FileNames& names,
                 const Ownership& ownership);

/// Returns `file` if the viewer may include it, and otherwise the nearest header above it that stands for it.
NodeId publicHeaderOf(NodeId file, const Visibility& visible);

/// Says why the include has to stay even if no name is used from it, as far as the two files show.
Obstacle obstacleToRemoving(const VisibleFile& includer, const PlacedInclude& include,
                            const VisibleFile& target);

}  // namespace includelens
