// The types to which a file may apply an operator, judged by the names on the lines that have the operator.
#pragma once

#include <map>
#include <set>
#include <string>

#include <tsl/robin_set.h>

#include "graph/merged/indexed_graph.hpp"

namespace includelens::advice {

/// The graph and the tokens must outlive it.
class Operands {
public:
  Operands(const IndexedGraph& graph, NodeId file, const TokenizedText& text);

  /// `name` is an operator's, such as `operator<<`.
  bool isWritten(std::string_view name) { return operandsOf(name).isWritten; }
  bool mayHaveType(std::string_view name, const Declaration& type);

private:
  struct Found {
    bool isWritten = false;
    tsl::robin_set<NameKey> types;
    std::set<NodeId> enumeratorFiles;
  };

  const Found& operandsOf(std::string_view name);
  void addDeclaredTypes(const tsl::robin_set<std::string_view>& operands, Found& found) const;
  void addLocalTypes(const tsl::robin_set<std::string_view>& operands, Found& found) const;

  const IndexedGraph& graph_;
  const NodeSet& reach_;
  std::vector<std::span<const CodeToken>> lines_;
  std::map<std::string, Found, std::less<>> found_;
};

}  // namespace includelens::advice
