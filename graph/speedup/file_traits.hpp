// What one file could do to, or suffer from, the other files of a translation unit. In the project's
// files every branch counts, whether or not this build takes it.
#pragma once

#include <string>
#include <vector>

#include "graph/names/text/declarations.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

struct FileTraits {
  struct Name {
    NameKey key = 0;
    std::string text;
    std::uint32_t line = 0;
    NameKey scope = 0;  ///< It is 0 for the global namespace.
    Declaration::Kind kind = Declaration::Kind::macro;
    bool isUsingDeclaration = false;
  };
  struct Include {
    std::uint32_t line = 0;
    std::string spelling;
    FileId target{};
    bool isConditional = false;
    bool isInBraces = false;
  };

  /// Throws InputError if the file has changed since the scan.
  FileTraits(const Scan& scan, FileId file, bool isOwnFile, bool isSourceFile);
  FileTraits() = default;

  bool isOwn = false;
  bool isSource = false;
  std::vector<Name> macros;        ///< It leaves these defined or undefined.
  std::vector<Name> declarations;  ///< They are at namespace scope. A library's are all global.
  std::vector<NameKey> mentions;   ///< These are all its names, sorted.
  bool leavesPragma = false;
  bool definesObjects = false;
  bool definesSymbols = false;

  // A library's file has none of these.
  std::vector<NameKey> lookups;         ///< These sorted mentions follow neither `.`, `->` nor `std::`.
  std::vector<std::string> usedSpaces;  ///< Its using-directives outside functions name these.
  std::vector<NameKey> openedSpaces;    ///< It opens or uses these. They are sorted.
  std::vector<Include> includes;        ///< These are active.
  /// Each unit has its own copy of this variable, as of `static int count;`. Only a header has one.
  std::string privateVariable;
  /// A source's definitions on these lines may run code at the start of the program.
  std::vector<std::uint32_t> initialiserLines;
  bool mayImport = false;          ///< It may import a module.
  std::vector<NameKey> constants;  ///< These are the names in its definitions of constants.
};

}  // namespace includelens
