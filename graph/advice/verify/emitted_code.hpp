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

namespace includelens::advice {

/// Shared by all units, since they emit the same inline functions.
using SymbolTable = NameTable;
using Symbol = NameId;
inline constexpr Symbol noSymbol = noName;

/// A function, an object, a constant, or some unlabelled contents of a section.
struct CodeBlock {
  enum class Linkage : std::uint8_t { local, strong, comdat };
  /// What keeps a local block in the program even though nothing refers to it.
  enum class Role : std::uint8_t {
    none,         ///< A function, which is unused then.
    data,         ///< Compilers drop unused data, so this is marked `used` or is volatile.
    placed,       ///< It stands in a section that the linker or loader reads in order.
    initialiser,  ///< The same, for the lists of static constructors and destructors.
  };

  Symbol name = noSymbol;
  Linkage linkage = Linkage::local;
  Role role = Role::none;
  bool isFunction = false;
  bool isWritable = false;
  bool isAlias = false;
  /// Of its contents, section, size, alignment and visibility. Compilers number local names through the whole
  /// unit, so those are left out, and `locals` stands for them.
  std::size_t hash = 0;
  std::vector<std::uint32_t> locals;  ///< The local blocks that it refers to, in order of first mention.
  std::vector<Symbol> globals;        ///< The same for other symbols.
};

struct EmittedCode {
  std::vector<CodeBlock> blocks;
  std::vector<Symbol> undefined;  ///< Sorted. On some targets, registers are among them.
};

EmittedCode readAssembly(std::string_view assembly, SymbolTable& symbols);

}  // namespace includelens::advice
