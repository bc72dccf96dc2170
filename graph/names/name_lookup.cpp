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
                            std::vector<const Entry*>& visible) const {
  for (const Entry& entry : entries) {
    if (reached_.has(entry.file) || (found.reliesOnIncluders && isReadElsewhere(entry.file)))
      visible.push_back(&entry);
  }
}

const std::vector<const NameLookup::Entry*>& NameLookup::visibleMembersOf(Found& found) const {
  if (!found.visibleMembers) addVisible(found.members, found, found.visibleMembers.emplace());
  return *found.visibleMembers;
}

Declarations NameLookup::inOrder(std::vector<const Entry*> entries) const {
  std::ranges::sort(entries, {}, [this](const Entry* entry) {
    return std::pair(!reached_.has(entry->file), std::uint32_t{entry->order});
  });
  Declarations declarations(entries.size());
  std::ranges::transform(entries, declarations.begin(), &Entry::declaration);
  return declarations;
}

Declarations NameLookup::membersNamed(NameKey name) { return inOrder(visibleMembersOf(find(name))); }

Declarations NameLookup::membersNamed(NameKey name, const ClassNames& classes) {
  constexpr std::size_t stepsPerSearch = 16;
  Found& found = find(name);
  std::vector<const Entry*> members;
  if (classes.size() * stepsPerSearch < found.members.size()) {
    for (const NameKey owner : classes)
      addVisible(std::ranges::equal_range(found.members, owner, {}, &Entry::owner), found, members);
  } else {
    for (const Entry* entry : visibleMembersOf(found)) {
      if (classes.contains(entry->owner)) members.push_back(entry);
    }
  }
  return inOrder(std::move(members));
}

}  // namespace includelens
