#include "graph/scan/visit.hpp"

namespace includelens::scan {
namespace {

std::string_view bytesOfWords(std::span<const std::uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace

Visit VisitRecorder::decode(std::span<const std::uint32_t> words) {
  Visit visit{FileId{words[0]}, static_cast<LexRules>(words[1]), (words[1] & macrosOnlyBit) != 0};
  for (std::size_t at = 2; at < words.size(); ++at) {
    const std::uint32_t value = words[at] & ~tagMask;
    switch (words[at] & tagMask) {
      case regionTag:
        visit.regions.push_back(value);
        break;
      case includeTag:
        visit.includes.push_back({value, words[at + 1], FileId{words[at + 2]}});
        at += 2;
        break;
      case probeTag:
        visit.probes.push_back(value);
        break;
      default:
        visit.faults.push_back({value, words[++at]});
    }
  }
  visit.regions.shrink_to_fit();
  visit.includes.shrink_to_fit();
  return visit;
}

const VisitPool::Interned& VisitPool::intern(std::span<const std::uint32_t> words) {
  Shard& shard = shards_[words[0] % shards_.size()];
  const std::scoped_lock lock(shard.mutex);
  if (const auto found = shard.byWords.find(bytesOfWords(words)); found != shard.byWords.end()) {
    return *found->second;
  }
  Visit visit = VisitRecorder::decode(words);
  Interned& interned = shard.interned.emplace_back(Interned{{words.begin(), words.end()}});
  shard.byWords.emplace(bytesOfWords(interned.words), &interned);
  const std::scoped_lock visitsLock(visitsMutex_);
  interned.visit = &visits_->emplace_back(std::move(visit));
  return interned;
}

}  // namespace includelens::scan
