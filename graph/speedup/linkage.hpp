// What joining objects would do to linking, and to the start of the program, judged by their emitted code.
//
// A build system lists unity objects before the others, so a source may be joined only if it does not matter
// when its initialisers run. A static library is linked member by member, so its sources may be joined only
// if each leads the linker to the same initialisers and the same foreign libraries.
#pragma once

#include <map>
#include <string>

#include "graph/proof/emitted_code.hpp"
#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/targets.hpp"

namespace includelens {

/// Only units with the same number may be joined. A unit that is not listed has 0.
using LinkClasses = std::map<UnitIndex, std::size_t>;

struct LinkFacts {
  std::map<UnitIndex, std::string> reasonsToStayAlone;
  LinkClasses classes;
};

/// `code` has each unit that could be compiled.
LinkFacts linkFactsOf(const std::map<UnitIndex, EmittedCode>& code, std::span<const BuildTarget> targets,
                      const SymbolTable& symbols, const JoinGuard& guard);

}  // namespace includelens
