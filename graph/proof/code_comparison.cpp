#include "graph/proof/code_comparison.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>
#include <unordered_map>

#include <cxxabi.h>
#include <fmt/format.h>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

using Linkage = CodeBlock::Linkage;
using Role = CodeBlock::Role;
using BlockIndex = std::uint32_t;

class CodeIndex {
public:
  explicit CodeIndex(const EmittedCode& code) : code_(code) {
    for (BlockIndex at = 0; at < code.blocks.size(); ++at) {
      if (code.blocks[at].linkage != Linkage::local) globals_.emplace(code.blocks[at].name, at);
    }
  }

  const CodeBlock& operator[](BlockIndex block) const { return code_.blocks[block]; }
  const std::vector<CodeBlock>& blocks() const { return code_.blocks; }
  bool defines(Symbol symbol) const { return globals_.contains(symbol); }
  BlockIndex definitionOf(Symbol symbol) const { return globals_.at(symbol); }
  bool needs(Symbol symbol) const { return holds(code_.undefined, symbol); }

  /// Returns the local blocks with this role that no other block refers to.
  std::vector<BlockIndex> rootsWith(Role role) const {
    std::vector<bool> referenced(blocks().size());
    for (BlockIndex at = 0; at < blocks().size(); ++at) {
      for (const BlockIndex local : blocks()[at].locals) referenced[local] = referenced[local] || local != at;
    }
    std::vector<BlockIndex> roots;
    for (BlockIndex at = 0; at < blocks().size(); ++at) {
      const CodeBlock& block = blocks()[at];
      // Unlike other data, a block in a special section acts even if all that refers to it is unused.
      if (block.linkage == Linkage::local && block.role == role && (role != Role::data || !referenced[at]))
        roots.push_back(at);
    }
    if (role == Role::data)
      std::ranges::stable_sort(roots, {}, [this](BlockIndex at) { return blocks()[at].hash; });
    return roots;
  }

  /// Returns `starts` and all that they refer to, nearest first.
  std::vector<BlockIndex> reachOf(std::vector<BlockIndex> starts, bool throughGlobals) const {
    std::vector<bool> seen(blocks().size());
    for (const BlockIndex start : starts) seen[start] = true;
    const auto arrive = [&](BlockIndex block) {
      if (!seen[block]) starts.push_back(block);
      seen[block] = true;
    };
    for (std::size_t next = 0; next < starts.size();) {
      const CodeBlock& block = blocks()[starts[next++]];
      for (const BlockIndex local : block.locals) arrive(local);
      for (const Symbol global : block.globals) {
        if (throughGlobals && defines(global)) arrive(definitionOf(global));
      }
    }
    return starts;
  }

  /// Returns the symbols that `starts` use, directly or through local blocks.
  std::vector<Symbol> symbolsUsedBy(const std::vector<BlockIndex>& starts) const {
    std::vector<Symbol> used;
    for (const BlockIndex at : reachOf(starts, false)) {
      if (blocks()[at].name != noSymbol) used.push_back(blocks()[at].name);
      append(used, blocks()[at].globals);
    }
    return used;
  }

  /// Returns the aliases among the standard library's inline functions, and what they stand for.
  std::set<Symbol> aliasedInStandardLibrary(const SymbolTable& names) const {
    std::set<Symbol> symbols;
    for (const CodeBlock& block : blocks()) {
      if (block.isAlias && block.linkage == Linkage::comdat && names.text(block.name).starts_with("_ZNSt"))
        symbols.insert({block.name, block.globals[0]});
    }
    return symbols;
  }

  /// Returns the inline definitions that are there only for a local function or a plain class's vtable. Any
  /// other unused one was requested, by an explicit instantiation or by the `used` attribute.
  std::set<Symbol> emittedUnasked(const SymbolTable& names) const {
    // GCC emits a vtable in every unit that reads the inline definition of its class's key function.
    const auto isPlainVtable = [&](const CodeBlock& block) {
      return block.linkage == Linkage::comdat && names.text(block.name).starts_with("_ZTV") &&
             symbolText(names, block.name).find('<') == std::string::npos;
    };
    std::vector<BlockIndex> roots;
    for (BlockIndex at = 0; at < blocks().size(); ++at) {
      const CodeBlock& block = blocks()[at];
      if ((block.linkage == Linkage::local && block.isFunction) || isPlainVtable(block)) roots.push_back(at);
    }
    std::set<Symbol> symbols;
    for (const BlockIndex at : reachOf(roots, true)) {
      if (blocks()[at].linkage == Linkage::comdat) symbols.insert(blocks()[at].name);
    }
    for (const CodeBlock& block : blocks()) {
      if (block.isAlias && block.linkage == Linkage::comdat && symbols.contains(block.globals[0]))
        symbols.insert(block.name);
    }
    return symbols;
  }

private:
  const EmittedCode& code_;
  std::unordered_map<Symbol, BlockIndex> globals_;
};

class Comparer {
public:
  Comparer(const EmittedCode& before, const EmittedCode& after, const SymbolTable& symbols)
      : before_(before), after_(after), symbols_(symbols) {}

  // One cause shows in several ways, so the checks run from the most informative to the least.
  CodeComparison run() {
    std::vector<Symbol> gone;
    for (const CodeBlock& block : before_.blocks()) {
      if (block.linkage != Linkage::local && !after_.defines(block.name)) gone.push_back(block.name);
    }
    for (const Symbol symbol : gone) {
      if (after_.needs(symbol)) return {text(symbol) + " is still used but no longer defined"};
    }
    for (const Symbol symbol : gone) {
      if (before_[before_.definitionOf(symbol)].linkage == Linkage::strong) return {notDefined(symbol)};
    }
    if (std::string difference = changedBlock(); !difference.empty()) return {std::move(difference)};
    const std::set<Symbol> dispensable = gone.empty() ? std::set<Symbol>() : before_.emittedUnasked(symbols_);
    for (const Symbol symbol : gone) {
      if (!dispensable.contains(symbol)) return {notDefined(symbol)};
    }
    return {newSymbol(), std::move(gone)};
  }

  /// This is like `run` for a unit that is only a part of the later one, which may so have more.
  std::string runForPart() {
    for (const CodeBlock& block : before_.blocks()) {
      const bool isGone = block.linkage != Linkage::local && !after_.defines(block.name);
      if (isGone && (block.linkage == Linkage::strong || after_.needs(block.name)))
        return notDefined(block.name);
    }
    // GCC emits the two variants of a constexpr constructor apart once it has evaluated it, and else as one.
    std::set<Symbol> recast;
    std::ranges::set_symmetric_difference(before_.aliasedInStandardLibrary(symbols_),
                                          after_.aliasedInStandardLibrary(symbols_),
                                          std::inserter(recast, recast.end()));
    const std::string changed = changedDefinition(recast);
    return changed.empty() ? changedInitialiser() : changed;
  }

  /// These are the later unit's local variables that the earlier one's functions use.
  const std::set<BlockIndex>& variablesInUse() const { return pairedAfter_; }

private:
  // GCC puts the initialisers of all parts into one function, so only what that refers to can be compared.
  std::string changedInitialiser() const {
    std::set<std::pair<std::size_t, Symbol>> later;
    const std::vector<BlockIndex> laterRoots = after_.rootsWith(Role::initialiser);
    for (const BlockIndex at : after_.reachOf(laterRoots, false)) {
      later.emplace(after_[at].hash, noSymbol);
      for (const Symbol global : after_[at].globals) later.emplace(0, global);
    }
    const std::vector<BlockIndex> roots = before_.rootsWith(Role::initialiser);
    for (const BlockIndex at : before_.reachOf(roots, false)) {
      const CodeBlock& block = before_[at];
      const bool isMerged = block.role == Role::initialiser || block.name == noSymbol ||
                            (block.isFunction && isMadeByCompiler(block.name));
      const auto isKept = [&](Symbol global) {
        return later.contains({0, global}) || isMadeByCompiler(global);
      };
      if (!(isMerged || later.contains({block.hash, noSymbol})) ||
          !std::ranges::all_of(block.globals, isKept))
        return "static initialisation changes" + hintFor(roots, laterRoots);
    }
    return {};
  }

  std::string text(Symbol symbol) const { return symbolText(symbols_, symbol); }
  std::string notDefined(Symbol symbol) const { return text(symbol) + " is no longer defined"; }

  /// Whether the two, and all the local blocks that they lead to, are the same.
  bool match(BlockIndex before, BlockIndex after) {
    for (std::vector<std::pair<BlockIndex, BlockIndex>> pending{{before, after}}; !pending.empty();) {
      const auto [left, right] = pending.back();
      pending.pop_back();
      if (!matched_.emplace(left, right).second) continue;
      const CodeBlock& one = before_[left];
      const CodeBlock& other = after_[right];
      if (one.hash != other.hash || one.locals.size() != other.locals.size()) return false;
      // Two variables with equal contents are still two variables.
      if (one.isWritable && (!pairedBefore_.insert(left).second || !pairedAfter_.insert(right).second))
        return false;
      for (std::size_t at = 0; at < one.locals.size(); ++at)
        pending.emplace_back(one.locals[at], other.locals[at]);
    }
    return true;
  }

  bool isMadeByCompiler(Symbol symbol) const {
    const std::string& name = symbols_.text(symbol);
    return name[0] == '.' || name.starts_with("__") || name.starts_with("_GLOBAL__") ||
           name.starts_with("_Z41__static_init") || name.starts_with("_Unwind") ||
           name.starts_with("DW.ref.");
  }

  /// Names a symbol that only one side uses, if there is one.
  std::string hintFor(const std::vector<BlockIndex>& before, const std::vector<BlockIndex>& after) const {
    const auto onlyIn = [&](const std::vector<Symbol>& these, const std::vector<Symbol>& others) {
      const std::set<Symbol> known(others.begin(), others.end());
      const auto found = std::ranges::find_if(
          these, [&](Symbol one) { return !known.contains(one) && !isMadeByCompiler(one); });
      return found == these.end() ? noSymbol : *found;
    };
    const std::vector<Symbol> usedBefore = before_.symbolsUsedBy(before);
    const std::vector<Symbol> usedAfter = after_.symbolsUsedBy(after);
    if (const Symbol lost = onlyIn(usedBefore, usedAfter); lost != noSymbol)
      return " and no longer uses " + text(lost);
    const Symbol gained = onlyIn(usedAfter, usedBefore);
    return gained == noSymbol ? "" : " and now uses " + text(gained);
  }

  std::string changedRoots(Role role, std::string_view subject) {
    const std::vector<BlockIndex> before = before_.rootsWith(role);
    const std::vector<BlockIndex> after = after_.rootsWith(role);
    if (std::ranges::equal(before, after,
                           [this](BlockIndex one, BlockIndex other) { return match(one, other); }))
      return {};
    return fmt::format("{} changes{}", subject, hintFor(before, after));
  }

  std::string changedBlock() {
    if (std::string changed = changedRoots(Role::initialiser, "static initialisation"); !changed.empty())
      return changed;
    if (std::string changed = changedDefinition(); !changed.empty()) return changed;
    const std::string placed = changedRoots(Role::placed, "a special section");
    return placed.empty() ? changedRoots(Role::data, "unreferenced data") : placed;
  }

  std::string changedDefinition(const std::set<Symbol>& exempt = {}) {
    for (BlockIndex at = 0; at < before_.blocks().size(); ++at) {
      const CodeBlock& block = before_[at];
      if (block.linkage == Linkage::local || !after_.defines(block.name) || exempt.contains(block.name))
        continue;
      const BlockIndex other = after_.definitionOf(block.name);
      if (match(at, other)) continue;
      return fmt::format("the {} of {} changes{}", block.isFunction ? "code" : "data", text(block.name),
                         hintFor({at}, {other}));
    }
    return {};
  }

  // An unused function is not compared, but an unoptimised build still links it.
  std::string newSymbol() const {
    for (const CodeBlock& block : after_.blocks()) {
      if (block.linkage != Linkage::local && !before_.defines(block.name))
        return text(block.name) + " is newly defined";
      for (const Symbol used : block.globals) {
        if (after_.needs(used) && !before_.needs(used)) return text(used) + " is newly needed";
      }
    }
    return {};
  }

  CodeIndex before_;
  CodeIndex after_;
  const SymbolTable& symbols_;
  std::set<std::pair<BlockIndex, BlockIndex>> matched_;
  std::set<BlockIndex> pairedBefore_;
  std::set<BlockIndex> pairedAfter_;
};

}  // namespace

CodeComparison compareCode(const EmittedCode& before, const EmittedCode& after, const SymbolTable& symbols) {
  return Comparer(before, after, symbols).run();
}

std::vector<std::string> compareJoinedCode(std::span<const EmittedCode* const> parts,
                                           const EmittedCode& joined, const SymbolTable& symbols,
                                           const std::function<bool(std::string_view name)>& isConstant) {
  if (parts.size() == 1) return {compareCode(*parts[0], joined, symbols).difference};
  std::vector<std::string> differences;
  std::set<BlockIndex> used;
  std::set<Symbol> defined;
  std::set<Symbol> needed;
  for (const EmittedCode* part : parts) {
    Comparer comparer(*part, joined, symbols);
    std::string& difference = differences.emplace_back(comparer.runForPart());
    for (const BlockIndex variable :
         difference.empty() ? comparer.variablesInUse() : std::set<BlockIndex>()) {
      const CodeBlock& block = joined.blocks[variable];
      if (used.insert(variable).second || block.linkage != Linkage::local || block.isAlias) continue;
      const Symbol symbol = block.name;
      const std::string name = symbol == noSymbol ? "a variable" : symbolText(symbols, symbol);
      const std::string_view plain =
          std::string_view(name).substr(0, std::min(name.find('['), name.size() - 1));
      if (!isConstant(plain.substr(plain.find_last_of(":`") + 1)))
        difference = name + " would be shared with another source";
    }
    for (const CodeBlock& block : part->blocks) defined.insert(block.name);
    needed.insert(part->undefined.begin(), part->undefined.end());
  }
  // A template that another source's header defines could stand in for a specialisation elsewhere.
  for (const CodeBlock& block : joined.blocks) {
    if (block.linkage == Linkage::local || defined.contains(block.name)) continue;
    const auto user = std::ranges::find_if(
        parts, [&](const EmittedCode* part) { return holds(part->undefined, block.name); });
    if (user == parts.end() && block.linkage != Linkage::strong) continue;
    std::string& difference = user == parts.end() ? differences.back() : differences[user - parts.begin()];
    if (difference.empty()) difference = symbolText(symbols, block.name) + " is newly defined";
  }
  const auto stray =
      std::ranges::find_if(joined.undefined, [&](Symbol symbol) { return !needed.contains(symbol); });
  if (stray != joined.undefined.end() &&
      std::ranges::all_of(differences, [](const std::string& one) { return one.empty(); }))
    differences.back() = symbolText(symbols, *stray) + " is newly needed";
  return differences;
}

std::string symbolText(const SymbolTable& symbols, Symbol symbol) {
  const std::string& name = symbols.text(symbol);
  // The demangler would take a C name such as `f` for a type.
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr) : nullptr,
      &std::free);
  return fmt::format("`{}`", demangled ? demangled.get() : name.c_str());
}

}  // namespace includelens
