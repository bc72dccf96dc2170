#include "graph/names/name_lookup.hpp"

#include <algorithm>
#include <utility>

namespace includelens {

bool NameLookup::isReadElsewhere(NodeId file) const {
  return std::ranges::all_of(units_, [&](const NodeSet* unit) { return unit->has(file); });
}

NameLookup::Found& NameLookup::find(NameKey name) {
  const auto [known, added] = found_.try_emplace(name);
  Found& found = known->second;
  if (!added) return found;
  const DeclarationTable::Named named = table_.find(name);
  found.members = named.members;
  if (named.members.empty()) found.visibleMembers.emplace();
  for (const Entry& entry : named.others) {
    if (!reached_.has(entry.file)) continue;
    found.others.push_back(entry.declaration);
    const Declaration::Kind kind = entry.declaration->kind;
    found.reliesOnIncluders &= kind == Declaration::Kind::forward || kind == Declaration::Kind::member;
  }
  if (!found.reliesOnIncluders) return found;
  for (const Entry& entry : named.others) {
    if (!reached_.has(entry.file) && isReadElsewhere(entry.file)) found.others.push_back(entry.declaration);
  }
  return found;
}

Declarations NameLookup::namedAnywhere(NameKey name) const {
  Declarations found;
  for (const Entry& entry : table_.find(name).others) {
    if (reached_.has(entry.file) || isReadElsewhere(entry.file)) found.push_back(entry.declaration);
  }
  return found;
}

void NameLookup::addVisible(std::span<const Entry> entries, const Found& found,
                            std::vector<Entry>& visible) const {
  for (const Entry& entry : entries) {
    if (reached_.has(entry.file) || (found.reliesOnIncluders && isReadElsewhere(entry.file)))
      visible.push_back(entry);
  }
}

void NameLookup::putInOrder(std::vector<Entry>& entries) const {
  std::ranges::sort(entries, {}, [this](const Entry& entry) {
    return std::pair(!reached_.has(entry.file), std::uint32_t{entry.order});
  });
}

const std::vector<NameLookup::Entry>& NameLookup::visibleMembersOf(Found& found) const {
  if (found.visibleMembers) return *found.visibleMembers;
  addVisible(found.members, found, found.visibleMembers.emplace());
  putInOrder(*found.visibleMembers);
  return *found.visibleMembers;
}

Declarations NameLookup::membersNamed(NameKey name) {
  const std::vector<Entry>& members = visibleMembersOf(find(name));
  Declarations declarations(members.size());
  std::ranges::transform(members, declarations.begin(), &Entry::declaration);
  return declarations;
}

Declarations NameLookup::membersNamed(NameKey name, const ClassNames& classes) {
  constexpr std::size_t stepsPerSearch = 16;
  Found& found = find(name);
  const bool searches = !found.visibleMembers && classes.size() * stepsPerSearch < found.members.size();
  std::vector<Entry> searched;
  if (searches) {
    for (const NameKey owner : classes)
      addVisible(std::ranges::equal_range(found.members, owner, {}, &Entry::owner), found, searched);
    putInOrder(searched);
  }
  Declarations declarations;
  for (const Entry& entry : searches ? searched : visibleMembersOf(found)) {
    if (classes.contains(entry.owner)) declarations.push_back(entry.declaration);
  }
  return declarations;
}

}  // namespace includelens
