#include "graph/names/declaration_table.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace includelens {
namespace {

template <class Visit>
void forEachTableEntry(std::span<const FileNames* const> files, Visit visit) {
  std::uint32_t order = 0;
  for (const FileNames* file : files) {
    for (const Declaration& one : file->declared.declarations) {
      const bool isMember = one.kind == Declaration::Kind::member;
      if (isMember) visit(DeclarationTable::Entry{one.name, one.owner, &one, one.file, order, 1});
      if (!isMember || one.hasBases) visit(DeclarationTable::Entry{one.name, 0, &one, one.file, order, 0});
      ++order;
    }
  }
}

}  // namespace

// Names are hashes, so a counting sort by their first bits leaves little to compare.
DeclarationTable::DeclarationTable(std::span<const FileNames* const> files) {
  std::size_t declarations = 0;
  for (const FileNames* file : files) declarations += file->declared.declarations.size();
  const auto bits = static_cast<int>(std::bit_width(declarations / 2 + 1));
  shift_ = std::numeric_limits<NameKey>::digits - bits;
  bucketStarts_.resize((std::size_t{1} << bits) + 1);
  forEachTableEntry(files, [&](const Entry& entry) { ++bucketStarts_[bucketOf(entry.name) + 1]; });
  std::partial_sum(bucketStarts_.begin(), bucketStarts_.end(), bucketStarts_.begin());

  entries_.resize(bucketStarts_.back());
  std::vector<std::uint32_t> next = bucketStarts_;
  forEachTableEntry(files, [&](const Entry& entry) { entries_[next[bucketOf(entry.name)]++] = entry; });
  const auto precedes = [](const Entry& one, const Entry& other) {
    if (one.name != other.name) return one.name < other.name;
    if (one.isMember != other.isMember) return one.isMember < other.isMember;
    return one.owner != other.owner ? one.owner < other.owner : one.order < other.order;
  };
  for (std::size_t bucket = 0; bucket + 1 < bucketStarts_.size(); ++bucket) {
    if (next[bucket] > bucketStarts_[bucket] + 1)
      std::sort(entries_.begin() + bucketStarts_[bucket], entries_.begin() + next[bucket], precedes);
  }
}

DeclarationTable::Named DeclarationTable::find(NameKey name) const {
  const std::span<const Entry> bucket(entries_.data() + bucketStarts_[bucketOf(name)],
                                      entries_.data() + bucketStarts_[bucketOf(name) + 1]);
  const std::span<const Entry> named = std::ranges::equal_range(bucket, name, {}, &Entry::name);
  const auto members =
      std::ranges::partition_point(named, [](const Entry& one) { return one.isMember == 0; });
  return {{named.begin(), members}, {members, named.end()}};
}

}  // namespace includelens
