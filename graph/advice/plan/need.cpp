#include "graph/advice/plan/need.hpp"

#include <utility>

#include <fmt/format.h>

namespace includelens::advice {

std::string Need::forwardDeclaration() const {
  static constexpr std::string_view keys[] = {"", "class", "struct", "union"};
  return fmt::format("{} {};", keys[static_cast<int>(forwardOf->classKey)], withoutQualifier(names[0]));
}

void Needs::set(NodeId holder, std::vector<Need> needs) {
  std::vector<Watch> watches;
  for (std::uint32_t index = 0; index < needs.size(); ++index) {
    const Need& need = needs[index];
    // Any file may have been given the declaration.
    if (need.forwardOf != nullptr) watches.push_back({noFile, index});
    if (need.user != holder) watches.push_back({need.user, index});
    for (const NodeId provider : need.providers) watches.push_back({provider, index});
    for (const NodeId leaker : need.leakers) watches.push_back({leaker, index});
  }
  needs.shrink_to_fit();
  watches.shrink_to_fit();
  held_[holder] = std::make_shared<const Held>(Held{std::move(needs), std::move(watches)});
}

void Needs::add(NodeId holder, std::span<const Need> more) {
  if (more.empty()) return;
  std::vector<Need> needs = held_[holder]->needs;
  needs.insert(needs.end(), more.begin(), more.end());
  set(holder, std::move(needs));
}

}  // namespace includelens::advice
