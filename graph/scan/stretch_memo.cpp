#include "graph/scan/stretch_memo.hpp"

#include <utility>

namespace includelens::scan {

// The stretch that is found moves to the front, since the next unit is likely to want it too.
const StretchMemo::Stretch* StretchMemo::findLater(List& list, const void* toolchain,
                                                   const MacroTable& macros) {
  for (List* link = &stretches_[list].alternative; *link > runOnce; link = &stretches_[*link].alternative) {
    Stretch& stretch = stretches_[*link];
    if (!holds(stretch, toolchain, macros)) continue;
    const List found = std::exchange(*link, stretch.alternative);
    stretch.alternative = std::exchange(list, found);
    return &stretch;
  }
  return nullptr;
}

void StretchMemo::start(List& list) {
  constexpr int maxAlternatives = 16;
  constexpr std::size_t maxItems = 1'000'000;  // Past this, new stretches are just not remembered.
  // Most sources are read only once.
  if (list == 0) {
    list = runOnce;
    return;
  }
  int alternatives = 0;
  for (List next = list; next > runOnce; next = stretches_[next].alternative) ++alternatives;
  const std::size_t items =
      stretches_.size() + reads_.size() + writes_.size() + regions_.size() + guardedBranches_.size();
  if (alternatives == maxAlternatives || items > maxItems) return;
  recorded_ = &list;
  const auto endOf = [](const auto& pool) {
    return Range{static_cast<std::uint32_t>(pool.size()), static_cast<std::uint32_t>(pool.size())};
  };
  draft_ = {.reads = endOf(reads_),
            .writes = endOf(writes_),
            .regions = endOf(regions_),
            .guardedBranches = endOf(guardedBranches_)};
}

StretchMemo::Knowledge& StretchMemo::knowledgeOf(NameId name) {
  if (name >= knowledge_.size()) knowledge_.resize(2 * std::size_t{name} + 1);
  return knowledge_[name];
}

void StretchMemo::noteToolchain(const void* toolchain) { draft_.toolchain = toolchain; }

void StretchMemo::noteRead(MacroRead read, const MacroTable& macros) {
  const Knowledge learnt = read.onlyWhetherDefined ? Knowledge::whetherDefined : Knowledge::value;
  if (!isRecording() || knowledgeOf(read.name) >= learnt) return;
  knowledge_[read.name] = learnt;
  reads_.push_back({read.valueIn(macros), read});
  ++draft_.reads.end;
}

void StretchMemo::noteWrite(Write write) {
  if (!isRecording()) return;
  knowledgeOf(write.name) = Knowledge::written;
  writes_.push_back(write);
  ++draft_.writes.end;
}

void StretchMemo::noteRegion(std::uint32_t region) {
  if (!isRecording()) return;
  regions_.push_back(region);
  ++draft_.regions.end;
}

void StretchMemo::noteGuardedBranch(std::uint32_t branch, NameId guard) {
  if (!isRecording() || knowledgeOf(guard) == Knowledge::written) return;
  guardedBranches_.push_back(branch);
  ++draft_.guardedBranches.end;
}

void StretchMemo::finish(std::uint32_t end) {
  if (!isRecording()) return;
  for (const Read& read : slice(reads_, draft_.reads)) knowledge_[read.read.name] = Knowledge::none;
  for (const Write& write : writesOf(draft_)) knowledge_[write.name] = Knowledge::none;
  draft_.end = end;
  draft_.alternative =
      std::exchange(*std::exchange(recorded_, nullptr), static_cast<List>(stretches_.size()));
  stretches_.push_back(draft_);
}

}  // namespace includelens::scan
