// The declarations of many files, by name. It is immutable, so any thread may read it.
#pragma once

#include <span>
#include <vector>

#include "graph/names/text/file_names.hpp"

namespace includelens {

class DeclarationTable {
public:
  /// It repeats what rules out most declarations, which spares a cache miss for each.
  struct Entry {
    NameKey name = 0;
    NameKey owner = 0;
    const Declaration* declaration = nullptr;
    NodeId file{};
    std::uint32_t order : 31 = 0;  ///< It follows the order of the files.
    std::uint32_t isMember : 1 = 0;

    // NOLINTNEXTLINE(google-explicit-constructor): an entry stands for its declaration.
    operator const Declaration&() const { return *declaration; }
  };

  /// Thousands of classes have a `size`, so members are kept apart.
  struct Named {
    /// These are in order. Nested classes that have bases are here too, since bases are found by name alone.
    std::span<const Entry> others;
    std::span<const Entry> members;  ///< They are sorted by owner.

    std::span<const Entry> all() const { return {others.data(), others.size() + members.size()}; }
  };

  /// The files must outlive it.
  explicit DeclarationTable(std::span<const FileNames* const> files = {});

  Named find(NameKey name) const;

private:
  std::size_t bucketOf(NameKey name) const { return name >> shift_; }

  int shift_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> bucketStarts_;
};

}  // namespace includelens
