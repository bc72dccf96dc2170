// The macros with which a unit starts: built in, predefined, and from the command line.
#pragma once

#include <map>
#include <memory>
#include <string>

#include <tsl/robin_map.h>

#include "graph/lex/lexer.hpp"
#include "graph/scan/macro_table.hpp"

namespace includelens::scan {

LexRules lexRulesOf(const Dialect& dialect);

/// Each thread needs its own. Equal definitions keep one address across units, as `DirectiveMemo` needs.
class InitialMacros {
public:
  explicit InitialMacros(NameTable& names) : names_(names) {}

  /// Replaces the contents of `macros`.
  void install(const PreprocessorSetup& setup, MacroTable& macros);

private:
  struct Predefined {
    std::vector<NameId> builtins;
    std::unique_ptr<SourceFile> macros;
  };
  const Predefined& predefinedOf(const std::shared_ptr<const Toolchain>& toolchain);
  std::unique_ptr<SourceFile> lexed(const std::string& text);

  NameTable& names_;
  LexBuffers buffers_;
  std::map<std::shared_ptr<const Toolchain>, Predefined> predefined_;
  tsl::robin_map<std::string, std::unique_ptr<SourceFile>> flags_;
};

}  // namespace includelens::scan
