#include "graph/timing/sample.hpp"

#include <algorithm>

namespace includelens::timing {

UnitSample::UnitSample(const Scan& scan, std::vector<std::int64_t> worth)
    : scan_(scan), worth_(std::move(worth)), coverers_(worth_.size()) {
  for (const UnitIndex unit : scan.units()) heap_.push_back({.unit = unit});
  rank();
}

std::int64_t UnitSample::gainOf(UnitIndex unit) const {
  std::int64_t gain = 0;
  for (const FileId file : scan_.filesOf(unit)) gain += coverers_[file] == 0 ? worth_[file] : 0;
  return gain;
}

void UnitSample::rank() {
  for (Candidate& candidate : heap_) candidate.gain = gainOf(candidate.unit);
  std::ranges::make_heap(heap_);
}

// A header of a few lines can take seconds, so none is left out for its size.
bool UnitSample::isComplete() const {
  std::int64_t all = 0;
  std::int64_t uncovered = 0;
  for (const FileId file : scan_.files()) {
    all += worth_[file];
    if (coverers_[file] != 0) continue;
    if (scan_.sourceOf(scan_.readersOf(file).front()) != file) return false;
    uncovered += worth_[file];
  }
  return uncovered * 100 <= all;
}

std::optional<UnitIndex> UnitSample::take() {
  if (isComplete()) return std::nullopt;
  while (!heap_.empty() && heap_.front().gain > 0) {
    std::ranges::pop_heap(heap_);
    const UnitIndex unit = heap_.back().unit;
    if (const std::int64_t gain = gainOf(unit); gain != heap_.back().gain) {
      heap_.back().gain = gain;
      std::ranges::push_heap(heap_);
      continue;
    }
    heap_.pop_back();
    for (const FileId file : scan_.filesOf(unit)) ++coverers_[file];
    return unit;
  }
  return std::nullopt;
}

void UnitSample::giveBack(UnitIndex unit) {
  for (const FileId file : scan_.filesOf(unit)) --coverers_[file];
  rank();
}

}  // namespace includelens::timing
