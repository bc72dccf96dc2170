#include "graph/proof/emitted_code.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>

#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint32_t noBlock = ~std::uint32_t{0};

void mix(std::size_t& hash, std::size_t value) {
  hash = (hash ^ value ^ hash >> 29) * 0x9E3779B97F4A7C15U + 1;
}
void mix(std::size_t& hash, std::string_view text) { mix(hash, std::hash<std::string_view>()(text)); }

bool isDecimal(char c) { return c >= '0' && c <= '9'; }
bool isSymbolByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDecimal(c) || c == '_' || c == '.' ||
         c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

/// Returns the name or number that `text` starts with. Clang quotes a name that has unusual characters.
std::string_view leadingWord(std::string_view text) {
  if (text.starts_with('"')) return text.substr(0, std::min(text.find('"', 1), text.size() - 1) + 1);
  return text.substr(0, std::ranges::find_if_not(text, isSymbolByte) - text.begin());
}

/// A statement is an instruction or a directive. A label has the operation `:`, and `a = b` has `.set`.
struct Statement {
  std::string_view operation;
  std::string_view operands;

  std::string_view subject() const {
    return operands.starts_with('"') ? leadingWord(operands)
                                     : operands.substr(0, operands.find_first_of(", \t="));
  }
  /// Returns what follows the subject and its comma.
  std::string_view value() const {
    const std::string_view rest = withoutBlanks(operands.substr(subject().size()));
    return withoutBlanks(rest.substr(rest.empty() ? 0 : 1));
  }
};

std::vector<Statement> statementsOf(std::string_view assembly) {
  std::vector<Statement> statements;
  for (std::string_view line : fieldsOf(assembly, "\n")) {
    for (line = withoutBlanks(line);
         !line.empty() && line[0] != '#' && line[0] != '@' && !line.starts_with("//");) {
      const std::string_view word = leadingWord(line);
      const std::string_view rest = withoutBlanks(line.substr(word.size()));
      // A numeric label, as inline assembly has them, is not unique and so stays plain text.
      if (word.empty() || isDecimal(word[0]) || !rest.starts_with(':')) {
        statements.push_back(rest.starts_with('=') ? Statement{".set", line} : Statement{word, rest});
        break;
      }
      statements.push_back({":", word});
      line = withoutBlanks(rest.substr(1));
    }
  }
  return statements;
}

bool isConstantLabel(std::string_view label) {
  return label.starts_with(".LCPI") || (label.starts_with(".LC") && label.size() > 3 && isDecimal(label[3]));
}

class AssemblyReader {
public:
  AssemblyReader(std::string_view assembly, SymbolTable& symbols) : symbols_(symbols) {
    std::vector<Statement> statements = statementsOf(assembly);
    std::erase_if(statements, [this](const Statement& statement) { return noteAttribute(statement); });
    enterSection(".text");
    for (const Statement& statement : statements) place(statement);
  }

  EmittedCode digest() {
    EmittedCode code;
    code.blocks.reserve(blocks_.size());
    for (const Block& block : blocks_) code.blocks.push_back(digestOf(block, code.undefined));
    sortUnique(code.undefined);
    for (CodeBlock& block : code.blocks) {
      if (!block.isAlias || block.linkage == CodeBlock::Linkage::local || block.globals.size() != 1) continue;
      const std::uint32_t target = labels_[symbols_.text(block.globals[0])].block;
      if (target != noBlock && code.blocks[target].linkage == CodeBlock::Linkage::comdat)
        block.linkage = CodeBlock::Linkage::comdat;
    }
    return code;
  }

private:
  struct Label {
    bool isGlobal = false;
    bool isLocal = false;  ///< A common symbol is global unless `.local` names it.
    bool isTyped = false;
    bool isFunction = false;
    std::size_t attributes = 0;
    std::uint32_t block = noBlock;
    std::uint32_t ordinal = 0;  ///< This is its position among the labels of its block.
  };
  struct Block {
    std::string_view section;  ///< It includes the section's flags.
    std::string_view name;
    bool isAlias = false;
    bool hasContents = false;
    std::uint32_t labels = 0;
    std::vector<Statement> statements;
  };
  struct Section {
    std::string_view declaration;
    std::uint32_t openBlock = noBlock;
  };

  /// Returns whether that was all there is to the statement.
  bool noteAttribute(const Statement& statement) {
    const std::string_view operation = statement.operation;
    if (!operation.starts_with('.')) return false;
    if (isAmong(operation, ".file .loc .ident .addrsig .addrsig_sym")) return true;
    if (!isAmong(operation, ".globl .global .weak .local .hidden .protected .internal .type .size .symver"))
      return false;
    const std::string_view value = statement.value();
    // A function's size is an expression that follows from its code.
    if (operation == ".size" && !value.empty() && !isDecimal(value[0])) return true;
    Label& label = labels_[statement.subject()];
    label.isGlobal |= isAmong(operation, ".globl .global .weak");
    label.isLocal |= operation == ".local";
    label.isTyped |= operation == ".type";
    label.isFunction |= operation == ".type" && value.ends_with("function");
    mix(label.attributes, operation);
    mix(label.attributes, value);
    return true;
  }

  void enterSection(std::string_view declaration) {
    const std::string_view name = declaration.substr(0, declaration.find(','));
    previous_ = std::exchange(section_, &sections_[name]);
    if (section_->declaration.empty() || name != declaration)
      section_->declaration = declaration.substr(0, declaration.find(",unique,"));
    alignments_.clear();
    // A function goes on after its jump tables; data starts afresh.
    if (!name.starts_with(".text") && !holdsFunction(section_->openBlock)) section_->openBlock = noBlock;
  }

  bool holdsFunction(std::uint32_t block) {
    return block != noBlock && labels_[blocks_[block].name].isFunction;
  }

  /// Returns false for any other statement.
  bool switchSection(const Statement& statement) {
    const std::string_view operation = statement.operation;
    if (operation == ".pushsection") pushed_.push_back(section_);
    if (isAmong(operation, ".section .pushsection")) {
      enterSection(statement.operands);
    } else if (isAmong(operation, ".text .data .bss")) {
      enterSection(operation);
    } else if (operation == ".previous" && previous_ != nullptr) {
      enterSection(previous_->declaration);
    } else if (operation == ".popsection" && !pushed_.empty()) {
      enterSection(pushed_.back()->declaration);
      pushed_.pop_back();
    } else {
      return false;
    }
    return true;
  }

  void place(const Statement& statement) {
    const std::string_view operation = statement.operation;
    if (operation == ":") return placeLabel(statement.operands);
    if (operation.starts_with('.')) {
      if (switchSection(statement)) return;
      if (isAmong(operation, ".align .p2align .balign")) return alignments_.push_back(statement);
      if (isAmong(operation, ".set .equ .thumb_set .weakref .comm .lcomm")) return placeDefinition(statement);
    }
    Block& block = openBlock();
    block.statements.push_back(statement);
    block.hasContents = true;
  }

  /// An alignment belongs to what follows it.
  Block& openBlock() {
    if (section_->openBlock == noBlock) {
      section_->openBlock = static_cast<std::uint32_t>(blocks_.size());
      blocks_.push_back({section_->declaration});
    }
    Block& block = blocks_[section_->openBlock];
    append(block.statements, std::exchange(alignments_, {}));
    return block;
  }

  // Code can run on into any other label, so those do not start a block.
  void placeLabel(std::string_view name) {
    Label& label = labels_[name];
    const bool namesBlock = label.isGlobal || label.isTyped || isConstantLabel(name);
    if (namesBlock && section_->openBlock != noBlock) {
      const Block& open = blocks_[section_->openBlock];
      if (open.hasContents || !open.name.empty()) section_->openBlock = noBlock;
    }
    Block& block = openBlock();
    if (namesBlock) block.name = name;
    block.statements.push_back({":"});
    label.block = section_->openBlock;
    label.ordinal = block.labels++;
  }

  void placeDefinition(const Statement& statement) {
    const std::string_view value = statement.value();
    if (leadingWord(value) == ".") {
      openBlock().statements.push_back({statement.operation, value});
      return placeLabel(statement.subject());
    }
    Label& label = labels_[statement.subject()];
    label.isGlobal |= statement.operation == ".comm" && !label.isLocal;
    label.block = static_cast<std::uint32_t>(blocks_.size());
    blocks_.push_back({.section = ".bss",
                       .name = statement.subject(),
                       .isAlias = !statement.operation.ends_with("comm"),
                       .hasContents = true,
                       .statements = {{statement.operation, value}}});
  }

  /// Returns `.text` for `.text.f`, if the compiler named the section after a symbol.
  std::string_view withoutSymbol(std::string_view section) const {
    for (std::size_t dot = section.find('.', 1); dot != section.npos; dot = section.find('.', dot + 1)) {
      const auto label = labels_.find(section.substr(dot + 1));
      if (label != labels_.end() && label->second.block != noBlock) return section.substr(0, dot);
    }
    return section;
  }

  static CodeBlock::Role roleOf(const Block& block, bool isFunction, std::string_view section) {
    using enum CodeBlock::Role;
    const std::string_view family = section.substr(0, section.find('.', 1));
    if (!block.hasContents || block.isAlias) return none;
    if (isAmong(family, ".init_array .fini_array .preinit_array .ctors .dtors")) return initialiser;
    if (!isAmong(family, ".text .rodata .data .bss .tdata .tbss .gcc_except_table")) return placed;
    return isFunction || isConstantLabel(block.name) ? none : data;
  }

  CodeBlock digestOf(const Block& block, std::vector<Symbol>& undefined) {
    using enum CodeBlock::Linkage;
    const Label label = block.name.empty() ? Label() : labels_[block.name];
    const std::size_t comma = std::min(block.section.find(','), block.section.size());
    const std::string_view section = withoutSymbol(block.section.substr(0, comma));
    const std::string_view flags = block.section.substr(comma);
    CodeBlock digest{.name = block.name.empty() ? noSymbol : symbols_.intern(block.name),
                     .linkage = !label.isGlobal              ? local
                                : flags.ends_with(",comdat") ? comdat
                                                             : strong,
                     .role = roleOf(block, label.isFunction, section),
                     .isFunction = label.isFunction,
                     .isWritable = !section.starts_with(".rodata") && !section.starts_with(".text") &&
                                   !section.starts_with(".data.rel.ro") &&
                                   !section.starts_with(".gcc_except_table"),
                     .isAlias = block.isAlias,
                     .hash = label.attributes};
    mix(digest.hash, section);
    mix(digest.hash, flags);
    mentions_.clear();
    for (const Statement& statement : block.statements) {
      mix(digest.hash, statement.operation);
      if (statement.operands.starts_with('"') &&
          isAmong(statement.operation, ".ascii .asciz .string .base64")) {
        mix(digest.hash, statement.operands);
      } else if (isAmong(statement.operation, "lock rep repe repne repz repnz")) {
        // What follows a prefix is an instruction, and no symbol.
        const std::string_view instruction = leadingWord(statement.operands);
        mix(digest.hash, instruction);
        digestOperands(statement.operands.substr(instruction.size()), digest, undefined);
      } else {
        digestOperands(statement.operands, digest, undefined);
      }
    }
    return digest;
  }

  void digestOperands(std::string_view operands, CodeBlock& digest, std::vector<Symbol>& undefined) {
    for (char previous = ' '; !operands.empty();) {
      // A dollar sign before a name marks an immediate operand.
      const std::string_view word = operands[0] == '$' ? "" : leadingWord(operands);
      const std::string_view piece = operands.substr(0, std::max<std::size_t>(word.size(), 1));
      if (word.empty() || isDecimal(word[0]) || word == "." || previous == '%' || previous == '@') {
        mix(digest.hash, piece);
      } else {
        digestReference(word, digest, undefined);
      }
      previous = piece.back();
      operands.remove_prefix(piece.size());
    }
  }

  void digestReference(std::string_view name, CodeBlock& digest, std::vector<Symbol>& undefined) {
    const Label& label = labels_[name];
    if (label.block != noBlock && !label.isGlobal) {
      const auto [position, isNew] = mentions_.try_emplace(label.block, digest.locals.size());
      if (isNew) digest.locals.push_back(label.block);
      mix(digest.hash, position->second << 32 | label.ordinal);
      return;
    }
    mix(digest.hash, name);
    const Symbol symbol = symbols_.intern(name);
    if (!mentions_.try_emplace(std::uint64_t{1} << 32 | symbol, 0).second) return;
    digest.globals.push_back(symbol);
    if (label.block != noBlock) return;
    if (label.attributes != 0) mix(digest.hash, label.attributes);
    undefined.push_back(symbol);
  }

  SymbolTable& symbols_;
  std::unordered_map<std::string_view, Label> labels_;
  std::unordered_map<std::string_view, Section> sections_;
  std::deque<Block> blocks_;
  Section* section_ = nullptr;
  Section* previous_ = nullptr;
  std::vector<Section*> pushed_;
  std::vector<Statement> alignments_;
  /// It maps each block and symbol that the current block has referred to, to its position in the digest.
  std::map<std::uint64_t, std::size_t> mentions_;
};

}  // namespace

EmittedCode readAssembly(std::string_view assembly, SymbolTable& symbols) {
  return AssemblyReader(assembly, symbols).digest();
}

}  // namespace includelens
