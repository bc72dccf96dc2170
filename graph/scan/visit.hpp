// What one reading of one file did. Most readings of a header are alike, so units share them.
//
// A visit names directives and regions, never lines or sizes: it stays true while code is typed around them.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "graph/scan/disk_view.hpp"

namespace includelens::scan {

struct Visit {
  struct Include {
    std::uint32_t directive = 0;
    NameId name = noName;    ///< The name looked up; `noName` if the directive was malformed.
    FileId target = noFile;  ///< `noFile` if the include failed.
  };
  struct Fault {
    std::uint32_t directive = 0;
    NameId message = noName;
  };

  FileId file{};
  LexRules rules = 0;
  bool macrosOnly = false;             ///< Read for `-imacros`, so its code counts for nothing.
  std::vector<std::uint32_t> regions;  ///< The branches taken, ascending.
  std::vector<Include> includes;       ///< The active includes.
  std::vector<NameId> probes;          ///< The names that `__has_include` looked up.
  std::vector<Fault> faults;
};

/// Writes visits as runs of words, which are quick to append and to compare. A nested visit is written after
/// its includer's words so far, and removed when it is done.
class VisitRecorder {
public:
  std::size_t begin(FileId file, LexRules rules, bool macrosOnly) {
    const std::size_t start = size_;
    append(file, rules | (macrosOnly ? macrosOnlyBit : 0));
    return start;
  }
  void region(std::uint32_t region) { append(regionTag | region); }
  void include(Visit::Include include) {
    append(includeTag | include.directive, include.name, include.target);
  }
  void probe(NameId name) { append(probeTag | name); }
  void fault(Visit::Fault fault) { append(faultTag | fault.directive, fault.message); }

  std::span<const std::uint32_t> wordsFrom(std::size_t start) const {
    return {words_.data() + start, size_ - start};
  }
  void dropFrom(std::size_t start) { size_ = start; }
  static Visit decode(std::span<const std::uint32_t> words);

private:
  static constexpr std::uint32_t regionTag = 0U << 30, includeTag = 1U << 30, probeTag = 2U << 30,
                                 faultTag = 3U << 30, tagMask = 3U << 30;
  static constexpr std::uint32_t macrosOnlyBit = 1U << 8;

  /// Compilers leave `push_back` out of line here, and this runs for nearly every directive.
  template <class... Words>
  [[gnu::always_inline]] void append(Words... words) {
    if (size_ + sizeof...(words) > words_.size()) [[unlikely]] {
      words_.resize(2 * size_ + 1024);
    }
    ((words_[size_++] = words), ...);
  }

  std::vector<std::uint32_t> words_;
  std::size_t size_ = 0;
};

/// Keeps one copy of each distinct visit of one run. Safe to use from any thread.
class VisitPool {
public:
  struct Interned {
    std::vector<std::uint32_t> words;
    const Visit* visit = nullptr;
  };

  /// The result lives as long as the pool, and its visit as long as `storage()`.
  const Interned& intern(std::span<const std::uint32_t> words);
  std::shared_ptr<const void> storage() const { return visits_; }

private:
  struct Shard {
    std::mutex mutex;
    std::deque<Interned> interned;
    tsl::robin_map<std::string_view, const Interned*> byWords;
  };
  std::array<Shard, 32> shards_;
  std::mutex visitsMutex_;
  std::shared_ptr<std::deque<Visit>> visits_ = std::make_shared<std::deque<Visit>>();
};

}  // namespace includelens::scan
