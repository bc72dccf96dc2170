// The macros of the unit being preprocessed, indexed by name.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "graph/lex/source_file.hpp"
#include "graph/model/unit_graph.hpp"

namespace includelens::scan {

using namespace lex;

class MacroTable {
public:
  struct Binding {
    const Directive* macro = nullptr;
    EntryIndex definedBy = 0;
  };

  /// Takes constant time: slots of an earlier generation count as empty.
  void clear() { ++generation_; }

  const Directive* find(NameId name) const {
    return name < slots_.size() && slots_[name].generation == generation_ ? slots_[name].macro : nullptr;
  }
  /// Returns what `find` does as a number. It has no branch on the result, which would often be mispredicted.
  std::uintptr_t addressOf(NameId name) const {
    if (name >= slots_.size()) return 0;
    const Slot& slot = slots_[name];
    return reinterpret_cast<std::uintptr_t>(slot.macro) * (slot.generation == generation_);
  }
  Binding bindingOf(NameId name) const {
    return find(name) == nullptr ? Binding{} : Binding{slots_[name].macro, slots_[name].definedBy};
  }
  /// A null macro undefines the name.
  void bind(NameId name, Binding binding) {
    if (name >= slots_.size()) [[unlikely]] {
      slots_.resize(name + name / 4 + 1024);
    }
    slots_[name] = {binding.macro, binding.definedBy, generation_};
  }
  /// Adds the macros that files defined in `other`, as importing a header unit does.
  void importFrom(const MacroTable& other) {
    for (NameId name = 0; name < other.slots_.size(); ++name) {
      if (const Binding binding = other.bindingOf(name); binding.definedBy != 0) bind(name, binding);
    }
  }

private:
  struct Slot {
    const Directive* macro = nullptr;
    EntryIndex definedBy = 0;
    std::uint32_t generation = 0;
  };
  std::vector<Slot> slots_;
  std::uint32_t generation_ = 1;
};

/// One look at the macro table, and what it saw.
struct MacroRead {
  NameId name = noName;
  bool onlyWhetherDefined = false;

  std::uintptr_t valueIn(const MacroTable& macros) const {
    return std::min(macros.addressOf(name), onlyWhetherDefined ? 1 : UINTPTR_MAX);
  }
};

}  // namespace includelens::scan
