#include "graph/speedup/linkage.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "graph/proof/code_comparison.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool hasAnyPart(std::string_view name, std::string_view parts) {
  return std::ranges::any_of(fieldsOf(parts, " "),
                             [&](std::string_view part) { return name.find(part) != name.npos; });
}

/// Whether it is of the C++ library, or of what compilers call on their own.
bool isOfRuntime(std::string_view name) {
  constexpr std::string_view prefixes =
      "__ _Unwind _GLOBAL_OFFSET DW.ref _Zn _Zd _ZS _ZNS _ZNKS _ZNRS _ZNKRS _ZNOS _ZN9__gnu_cxx _ZTVS _ZTIS "
      "_ZTTS _ZTVNS _ZTINS "
      "_ZTTNS _ZTVN10__cxxabiv1 _ZThn16_NS _ZTv0_n24_NS";
  constexpr std::size_t longestRegister = 3;  // Some targets' registers look like undefined symbols.
  constexpr std::size_t longestBuiltInTypeinfo = 7;
  return name.size() <= longestRegister ||
         (name.starts_with("_ZTI") && name.size() <= longestBuiltInTypeinfo) ||
         std::ranges::any_of(fieldsOf(prefixes, " "),
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// Whether the foreign function or object only computes and allocates, so that it works at any time.
bool worksAtAnyTime(std::string_view name) {
  return isAmong(name,
                 "memchr memcmp memcpy memmove memset bcmp strcmp strlen strncmp malloc calloc free abort "
                 "__libc_single_threaded") ||
         (isOfRuntime(name) &&
          !hasAnyPart(name,
                      "cout cerr clog cin cwout stream filebuf locale thread random_device chrono "
                      "filesystem handler set_terminate printf scanf errno"));
}

class Linker {
public:
  Linker(const std::map<UnitIndex, EmittedCode>& code, const SymbolTable& symbols, const JoinGuard& guard)
      : code_(code), symbols_(symbols), guard_(guard) {
    for (const auto& [unit, emitted] : code) {
      for (std::uint32_t at = 0; at < emitted.blocks.size(); ++at) {
        const CodeBlock& block = emitted.blocks[at];
        if (block.linkage == CodeBlock::Linkage::local) continue;
        std::vector<Block>& known = definitions_[block.name];
        // The linker takes any one copy of an inline function.
        if (block.linkage == CodeBlock::Linkage::strong || known.empty()) known.emplace_back(unit, at);
      }
    }
  }

  LinkFacts run(std::span<const BuildTarget> targets) {
    findOrderedInitialisers();
    std::map<std::set<Effect>, std::size_t> classes;
    for (const BuildTarget& target : targets) {
      if (isProgram(target)) continue;
      for (const UnitIndex unit : target.units) {
        if (!code_.contains(unit)) continue;
        findReplaceableSymbol(unit);
        result_.classes[unit] = classes.try_emplace(effectsOfLinking(unit), classes.size()).first->second;
      }
    }
    return std::move(result_);
  }

private:
  using Block = std::pair<UnitIndex, std::uint32_t>;
  /// This is a unit whose initialisers act on others, or else a symbol of a foreign library.
  using Effect = std::pair<bool, std::uint32_t>;

  const CodeBlock& operator[](Block block) const { return code_.at(block.first).blocks[block.second]; }

  bool isOfSameSource(Block block, UnitIndex unit) const {
    return guard_.scan().sourceOf(block.first) == guard_.scan().sourceOf(unit);
  }

  std::span<const Block> definitionsOf(Symbol symbol) const {
    const auto found = definitions_.find(symbol);
    return found == definitions_.end() ? std::span<const Block>() : found->second;
  }

  /// Adds to `reached` all that the blocks in `pending` refer to. `leaves` says where not to go.
  template <class Leaves>
  void follow(std::vector<Block> pending, std::set<Block>& reached, Leaves leaves) const {
    while (!pending.empty()) {
      const Block block = pending.back();
      pending.pop_back();
      if (!reached.insert(block).second) continue;
      for (const std::uint32_t local : (*this)[block].locals) pending.emplace_back(block.first, local);
      for (const Symbol global : (*this)[block].globals) {
        if (!leaves(global))
          pending.insert(pending.end(), definitionsOf(global).begin(), definitionsOf(global).end());
      }
    }
  }

  std::vector<Block> startUpBlocksOf(UnitIndex unit) const {
    std::vector<Block> roots;
    for (std::uint32_t at = 0; at < code_.at(unit).blocks.size(); ++at) {
      const CodeBlock::Role role = (*this)[{unit, at}].role;
      if (role == CodeBlock::Role::initialiser || role == CodeBlock::Role::placed)
        roots.emplace_back(unit, at);
    }
    return roots;
  }

  // `const std::string name = "a";` can be initialised at any time, unless another initialiser reads it.
  void findOrderedInitialisers() {
    std::map<UnitIndex, std::set<Block>> selfContained;
    std::vector<Block> acting;
    for (const auto& [unit, emitted] : code_) {
      const std::vector<Block> roots = startUpBlocksOf(unit);
      std::set<Block> reached;
      Symbol outside = noSymbol;
      follow(roots, reached, [&](Symbol symbol) {
        const std::span<const Block> found = definitionsOf(symbol);
        const bool isShared = std::ranges::any_of(found, [&](Block one) {
          return (*this)[one].isWritable && !(*this)[one].isAlias &&
                 (!isOfSameSource(one, unit) || (*this)[one].linkage == CodeBlock::Linkage::comdat);
        });
        const bool leadsOutside = found.empty() ? !worksAtAnyTime(symbols_.text(symbol))
                                                : isShared && !symbols_.text(symbol).starts_with("DW.ref");
        if (leadsOutside && outside == noSymbol) outside = symbol;
        return leadsOutside;
      });
      // Another unit's function may keep state of its own, as in `int nextId() { static int last; … }`.
      const auto foreignState = std::ranges::find_if(reached, [&](Block one) {
        return !isOfSameSource(one, unit) && (*this)[one].isWritable &&
               (*this)[one].linkage == CodeBlock::Linkage::local && (*this)[one].name != noSymbol;
      });
      if (outside == noSymbol && foreignState != reached.end()) outside = (*this)[*foreignState].name;
      const bool isPlaced =
          std::ranges::any_of(roots, [&](Block one) { return (*this)[one].role == CodeBlock::Role::placed; });
      if (outside == noSymbol && !isPlaced) {
        selfContained[unit] = std::move(reached);
        continue;
      }
      append(acting, roots);
      actingUnits_.insert(unit);
      result_.reasonsToStayAlone[unit] =
          isPlaced ? "it puts something in a special section, where the order may matter"
                   : fmt::format("its static initialisers use {}, so their order may matter",
                                 symbolText(symbols_, outside));
    }
    std::set<Block> touched;
    follow(acting, touched, [](Symbol) { return false; });
    for (const auto& [unit, reached] : selfContained) {
      const auto read = std::ranges::find_if(reached, [&](Block one) {
        const CodeBlock& block = (*this)[one];
        return one.first == unit && block.isWritable && !block.isAlias &&
               block.linkage != CodeBlock::Linkage::comdat && block.name != noSymbol && touched.contains(one);
      });
      if (read != reached.end())
        result_.reasonsToStayAlone[unit] =
            fmt::format("it initialises {}, which another static initialiser may use",
                        symbolText(symbols_, (*this)[*read].name));
    }
  }

  /// All objects of a program are linked. Any other target may be a static library.
  bool isProgram(const BuildTarget& target) const {
    return std::ranges::any_of(target.units, [&](UnitIndex unit) {
      return code_.contains(unit) && std::ranges::any_of(code_.at(unit).blocks, [&](const CodeBlock& block) {
               return block.linkage == CodeBlock::Linkage::strong && symbols_.text(block.name) == "main";
             });
    });
  }

  // Joined to a neighbour, a default that programs replace would be linked beside its replacement.
  void findReplaceableSymbol(UnitIndex unit) {
    for (const CodeBlock& block : code_.at(unit).blocks) {
      if (block.linkage != CodeBlock::Linkage::strong) continue;
      const std::string& name = symbols_.text(block.name);
      const bool hasRival = std::ranges::any_of(definitionsOf(block.name), [&](Block one) {
        return (*this)[one].linkage == CodeBlock::Linkage::strong && !isOfSameSource(one, unit);
      });
      if (hasRival || name.starts_with("_Zn") || name.starts_with("_Zd") || guard_.isOfSystem(name))
        result_.reasonsToStayAlone.try_emplace(
            unit, fmt::format("{} has another definition, which a program may link in its place",
                              symbolText(symbols_, block.name)));
    }
  }

  std::set<Effect> effectsOfLinking(UnitIndex start) {
    std::set<Effect> effects;
    std::set<UnitIndex> linked{start};
    for (std::vector pending{start}; !pending.empty();) {
      const Demands& demands = demandsOf(pending.back());
      if (actingUnits_.contains(pending.back())) effects.emplace(true, pending.back());
      pending.pop_back();
      for (const Symbol symbol : demands.foreign) effects.emplace(false, symbol);
      for (const UnitIndex unit : demands.units) {
        if (linked.insert(unit).second) pending.push_back(unit);
      }
    }
    return effects;
  }

  struct Demands {
    std::set<UnitIndex> units;
    std::vector<Symbol> foreign;
  };

  const Demands& demandsOf(UnitIndex unit) {
    const auto [known, isNew] = demands_.try_emplace(unit);
    for (const Symbol symbol : isNew ? std::span(code_.at(unit).undefined) : std::span<const Symbol>()) {
      const std::string& name = symbols_.text(symbol);
      if (definitionsOf(symbol).empty() && !isOfRuntime(name) && !guard_.isOfSystem(name))
        known->second.foreign.push_back(symbol);
      for (const Block& block : definitionsOf(symbol)) {
        if (!isOfRuntime(name) || (*this)[block].linkage == CodeBlock::Linkage::strong)
          known->second.units.insert(block.first);
      }
    }
    return known->second;
  }

  const std::map<UnitIndex, EmittedCode>& code_;
  const SymbolTable& symbols_;
  const JoinGuard& guard_;
  std::unordered_map<Symbol, std::vector<Block>> definitions_;
  std::set<UnitIndex> actingUnits_;
  std::map<UnitIndex, Demands> demands_;
  LinkFacts result_;
};

}  // namespace

LinkFacts linkFactsOf(const std::map<UnitIndex, EmittedCode>& code, std::span<const BuildTarget> targets,
                      const SymbolTable& symbols, const JoinGuard& guard) {
  return Linker(code, symbols, guard).run(targets);
}

}  // namespace includelens
