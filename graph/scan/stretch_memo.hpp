// Remembers what a stretch of directives did, so that later units can skip running it.
//
// A stretch is a run of definitions and conditions within one file. It ends at an include, or at anything
// else that depends on more than macros and the toolchain. So the macros that it read are its whole key.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/scan/macro_table.hpp"

namespace includelens::scan {

/// Each thread needs its own. Keys are addresses, so the directives and toolchains seen must outlive it.
class StretchMemo {
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

public:
  /// The stretches that start at one directive. It starts as 0.
  using List = std::uint32_t;

  struct Write {
    static constexpr std::uint32_t undefines = ~std::uint32_t{0};
    NameId name = noName;
    std::uint32_t directive = undefines;
  };

  struct Stretch {
    const void* toolchain = nullptr;  ///< It is null if no expression was evaluated.
    List alternative = 0;
    std::uint32_t end = 0;  ///< This directive is the next to run.
    Range reads, writes, regions, guardedBranches;
  };

  /// Returns the stretch that read what `macros` has now, or null. It is valid until the next recording.
  const Stretch* find(List& list, const void* toolchain, const MacroTable& macros) {
    if (list <= runOnce) return nullptr;
    return holds(stretches_[list], toolchain, macros) ? &stretches_[list]
                                                      : findLater(list, toolchain, macros);
  }
  std::span<const Write> writesOf(const Stretch& stretch) const { return slice(writes_, stretch.writes); }
  std::span<const std::uint32_t> regionsOf(const Stretch& stretch) const {
    return slice(regions_, stretch.regions);
  }
  /// Returns the skipped branches whose own guard, if it is defined at all, was defined before the stretch.
  std::span<const std::uint32_t> guardedBranchesOf(const Stretch& stretch) const {
    return slice(guardedBranches_, stretch.guardedBranches);
  }

  /// Starts to record, unless that is unlikely to pay. The methods below do nothing while nothing is
  /// recorded.
  void start(List& list);
  bool isRecording() const { return recorded_ != nullptr; }
  void noteToolchain(const void* toolchain);
  void noteRead(MacroRead read, const MacroTable& macros);
  void noteWrite(Write write);
  void noteRegion(std::uint32_t region);
  void noteGuardedBranch(std::uint32_t branch, NameId guard);
  void finish(std::uint32_t end);

private:
  static constexpr List runOnce = 1;

  struct Read {
    std::uintptr_t value = 0;
    MacroRead read;
  };
  /// What the recorded stretch already knows of a macro, so that a further read adds nothing to its key.
  enum class Knowledge : std::uint8_t { none, whetherDefined, value, written };

  template <class Item>
  static std::span<const Item> slice(const std::vector<Item>& items, Range range) {
    return {items.data() + range.begin, items.data() + range.end};
  }
  bool holds(const Stretch& stretch, const void* toolchain, const MacroTable& macros) const {
    if (stretch.toolchain != nullptr && stretch.toolchain != toolchain) return false;
    for (const Read& read : slice(reads_, stretch.reads)) {
      if (read.read.valueIn(macros) != read.value) return false;
    }
    return true;
  }
  const Stretch* findLater(List& list, const void* toolchain, const MacroTable& macros);
  Knowledge& knowledgeOf(NameId name);

  std::vector<Stretch> stretches_{runOnce + 1};
  std::vector<Read> reads_;
  std::vector<Write> writes_;
  std::vector<std::uint32_t> regions_;
  std::vector<std::uint32_t> guardedBranches_;

  List* recorded_ = nullptr;
  Stretch draft_;
  std::vector<Knowledge> knowledge_;  ///< By name.
};

}  // namespace includelens::scan
