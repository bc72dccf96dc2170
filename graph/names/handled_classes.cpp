#include "graph/names/handled_classes.hpp"

#include <set>

namespace includelens {

HandledClasses::HandledClasses(const FileUses& uses, const Visibility& visible, NameLookup& declarations)
    : visible_(visible), declarations_(declarations) {
  using enum Declaration::Kind;
  for (const Use& use : uses.uses) {
    if (use.qualifier == memberAccess || use.onlyDeclared) continue;
    add(keyOf(use.name));
    for (const Declaration* one : declarations_.named(keyOf(use.name))) {
      if (one->kind != member && visible_[one->file].isOwn) addTypesOf(*one);
    }
  }
  struct Member {
    const DeclarationTable::Entry* entry = nullptr;
    bool isAccessed = false;
  };
  std::vector<Member> waiting;
  const auto await = [&](std::string_view name, bool isAccessed) {
    for (const DeclarationTable::Entry& entry : declarations_.memberEntriesNamed(keyOf(name)))
      waiting.push_back({&entry, isAccessed});
  };
  for (const Use& use : uses.uses) await(use.name, use.qualifier == memberAccess);
  await("operator", false);
  for (std::size_t known = 0; known != classes_.size();) {
    known = classes_.size();
    std::erase_if(waiting, [&](const Member& member) {
      if (!classes_.contains(member.entry->owner)) return false;
      if (visible_[member.entry->file].isOwn) addTypesOf(*member.entry);
      if (member.isAccessed) dereferenced_.insert(member.entry->owner);
      return true;
    });
  }
}

void HandledClasses::addTypesOf(const Declaration& declaration) {
  for (const NameKey type : visible_[declaration.file].names.declared.typesOf(declaration)) add(type);
}

// A class brings its bases with it, and an alias its target.
void HandledClasses::add(NameKey type) {
  if (classes_.contains(type)) return;
  for (std::vector<NameKey> pending{type}; !pending.empty();) {
    const NameKey next = pending.back();
    pending.pop_back();
    if (!classes_.insert(next).second) continue;
    for (const Declaration* one : declarations_.named(next)) {
      if (one->kind != Declaration::Kind::type && one->kind != Declaration::Kind::alias && !one->hasBases)
        continue;
      const std::span<const NameKey> types = visible_[one->file].names.declared.typesOf(*one);
      pending.insert(pending.end(), types.begin(), types.end());
    }
  }
}

bool HandledClasses::isDereferenced(const Declaration& type) const {
  std::set<NameKey> seen;
  for (std::vector<NameKey> pending{type.name}; !pending.empty();) {
    const NameKey next = pending.back();
    pending.pop_back();
    if (dereferenced_.contains(next)) return true;
    if (!seen.insert(next).second) continue;
    for (const Declaration* one : declarations_.named(next)) {
      if (!one->hasBases) continue;
      const std::span<const NameKey> bases = visible_[one->file].names.declared.typesOf(*one);
      pending.insert(pending.end(), bases.begin(), bases.end());
    }
  }
  return false;
}

}  // namespace includelens
