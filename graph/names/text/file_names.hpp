// What the index of names keeps of one file. Nothing in it points into the file's text.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "graph/names/text/declarations.hpp"
#include "graph/names/text/directive_effects.hpp"
#include "graph/names/text/iwyu_pragmas.hpp"
#include "graph/names/text/layout.hpp"

namespace includelens {

struct MacroSetting {
  std::string name;
  bool overrides = false;  ///< It replaces an earlier meaning of the name, if there is one.
  bool isUndefinedFirst = false;
  bool isDefined = false;
};

struct FileNames {
  /// A library's file has a layout only if it has IWYU pragmas.
  FileNames(std::string_view text, NodeId file, bool isLibrary);

  std::span<const Declaration> declarationsNamed(NameKey name) const;
  const std::vector<std::string>& scopeOf(const Declaration& declaration) const {
    return declared.scopes[declaration.scope];
  }

  /// Returns what follows `#define` for a macro of a file that is no library's.
  std::string_view definitionOf(const Declaration& macro) const;

  FileDeclarations declared;  ///< Its declarations are sorted by name.
  Layout layout;
  IwyuPragmas pragmas;
  std::vector<MacroSetting> macros;
  std::vector<NameKey> testedMacros;
  std::map<std::uint32_t, std::string> definitions;  ///< These are of its macros, by line.
  LastingPragmas codePragmas;
  LastingPragmas warningPragmas;
};

}  // namespace includelens
