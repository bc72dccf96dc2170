// Commands for unbuilt files, borrowed from the units that lie nearest to them.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "graph/merged/merged_graph.hpp"

namespace includelens {

class Neighbours {
public:
  /// Only these units lend their commands. The graph must outlive it.
  Neighbours(const MergedGraph& graph, std::span<const UnitIndex> lenders);

  struct Loan {
    UnitIndex lender{};
    CompileEntry entry;
  };
  /// Returns nothing if no lender compiles the file's language.
  std::optional<Loan> commandFor(NodeId file);

private:
  const std::vector<std::string>& foldersLackedBy(UnitIndex lender, NodeId includer);

  const MergedGraph& graph_;
  std::vector<std::pair<UnitIndex, std::string_view>> lenders_;  ///< Each has its source's language.
  std::map<UnitIndex, Scan::Resolver> resolvers_;
  std::map<std::pair<UnitIndex, NodeId>, std::vector<std::string>> lacked_;
};

}  // namespace includelens
