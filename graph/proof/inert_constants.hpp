// Constants in headers, such as `const Id cpu("cpu");`, that are made and destroyed without any other effect.
//
// Each unit that reads the header initialises a copy of its own, so one that loses the header emits different
// code. Its program is the same all the same. To compare the rest, both compilations declare such a constant
// and do not define it: GCC puts all initialisers into one function, from which none can be cut afterwards.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/merged/indexed_graph.hpp"
#include "graph/proof/compiler.hpp"

namespace includelens {

class InertConstants {
public:
  /// Both must outlive it.
  InertConstants(const IndexedGraph& graph, Compiler& compiler) : graph_(graph), compiler_(compiler) {}

  struct Lost {
    std::vector<std::string> macros;  ///< Each leaves out one constant's definition.
    std::vector<Symbol> helpers;      ///< Their initialisers may emit these inline definitions.
  };

  /// Returns those in the headers that the subject's unit reads in `unedited`, but not in `edited`. It runs
  /// the compiler, and changes what the mirror shows.
  Lost lostBy(const Subject& subject, const Scan& unedited, const Scan& edited);

private:
  struct Constant {
    std::uint32_t line = 0;
    std::string text;  ///< This is its whole line.
    std::string declaration;
    std::string local;  ///< It defines a local variable of the same type and value.
    bool isString = false;
  };

  const std::vector<Constant>& candidatesIn(NodeId header);
  Lost probe(const Subject& subject);

  const IndexedGraph& graph_;
  Compiler& compiler_;
  std::map<NodeId, std::vector<Constant>> candidates_;
  /// Macros can change what a constructor does, so there is a result for each set of them.
  std::map<std::tuple<NodeId, const Toolchain*, std::vector<std::string>>, Lost> probed_;
};

}  // namespace includelens
