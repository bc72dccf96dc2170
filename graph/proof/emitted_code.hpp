// What a compiler emitted for one unit, reduced to a hash and a list of references for each definition.
//
// It is read from assembly and not from an object file, where a reference to a string is only a section and
// an offset. Only the GNU assembler's directives are understood; instructions are words, so any target works.
// What the reader cannot place stays in some block's hash, so it can raise a false alarm but hides nothing.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/support/name_table.hpp"

namespace includelens {

/// All units share one table, since they emit the same inline functions.
using SymbolTable = NameTable;
using Symbol = NameId;
inline constexpr Symbol noSymbol = noName;

/// A block is a function, an object, a constant, or some unlabelled contents of a section.
struct CodeBlock {
  enum class Linkage : std::uint8_t { local, strong, comdat };
  /// The role says what keeps a local block in the program even though nothing refers to it.
  enum class Role : std::uint8_t {
    none,         ///< Nothing does, as with an unused function.
    data,         ///< Compilers drop unused data, so this is marked `used` or is volatile.
    placed,       ///< It is in a section that the linker or loader reads in order.
    initialiser,  ///< It is in a list of static constructors or destructors.
  };

  Symbol name = noSymbol;
  Linkage linkage = Linkage::local;
  Role role = Role::none;
  bool isFunction = false;
  bool isWritable = false;
  bool isAlias = false;
  /// The hash covers contents, section, size, alignment and visibility. Compilers number local names through
  /// the whole unit, so those are left out, and `locals` stands for them.
  std::size_t hash = 0;
  std::vector<std::uint32_t> locals;  ///< It refers to these local blocks, in order of first mention.
  std::vector<Symbol> globals;        ///< It refers to these other symbols.
};

struct EmittedCode {
  std::vector<CodeBlock> blocks;
  std::vector<Symbol> undefined;  ///< They are sorted. On some targets they include registers.
};

/// Its results are remembered between runs, so a change to them needs a new `compilationFormat`.
EmittedCode readAssembly(std::string_view assembly, SymbolTable& symbols);

}  // namespace includelens
