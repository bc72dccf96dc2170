// Spells an added include as the project does, in a way that finds the header from the includer.
#pragma once

#include <map>
#include <string>

#include "graph/merged/indexed_graph.hpp"
#include "graph/names/include_spelling.hpp"

namespace includelens {

/// It is not thread-safe. The graph must outlive it.
class IncludeSpeller {
public:
  explicit IncludeSpeller(const IndexedGraph& graph) : graph_(graph) {}

  /// The result has its quotes or angle brackets.
  const std::string& spellingOf(NodeId header, NodeId includer);
  /// The spelling for code outside the project, which finds the header only on its search path.
  std::string downstreamSpellingOf(NodeId header, NodeId publicHeader);

private:
  std::vector<Precedent> precedentsFor(NodeId header) const;
  std::vector<Precedent> borrowedPrecedentsFor(NodeId header) const;
  std::vector<std::string> candidatesFor(NodeId header, NodeId includer) const;
  std::string spellingOfOffered(NodeId header) const;
  bool findsInUnits(const std::string& spelling, NodeId header, NodeId includer) const;
  bool findsInUnbuilt(const std::string& spelling, NodeId header, NodeId includer) const;

  const IndexedGraph& graph_;
  std::map<std::pair<NodeId, NodeId>, std::string> spellings_;
};

}  // namespace includelens
