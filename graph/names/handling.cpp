#include "graph/names/handling.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "graph/support/sorted.hpp"

namespace includelens {

Declarations declarationsMeantBy(NameKey name, NodeId file, const Visibility& visible, NameLookup& lookup) {
  using enum Declaration::Kind;
  const VisibleFile from = visible[file];
  Declarations fitting = lookup.named(name);
  std::erase_if(fitting, [&](const Declaration* one) {
    const bool isType = one->kind == type || one->kind == alias || one->kind == forward || one->isNestedClass;
    return visible[one->file].isOwn ? !from.isOwn : !isType;
  });
  const auto isInNamedSpace = [&](const Declaration* one) {
    const std::vector<std::string>& scope = visible[one->file].names.scopeOf(*one);
    const auto named = std::find_if(scope.rbegin(), scope.rend(),
                                    [](const std::string& space) { return !space.starts_with("__"); });
    return named == scope.rend() || holds(from.names.declared.qualifiers, keyOf(*named));
  };
  // If there is none, a using-directive or a macro leads to another namespace.
  if (std::ranges::any_of(fitting, isInNamedSpace)) std::erase_if(fitting, std::not_fn(isInNamedSpace));
  return fitting;
}

bool isStandardLibrarys(const Declaration& declaration, const Visibility& visible) {
  const VisibleFile file = visible[declaration.file];
  const std::vector<std::string>& scope = file.names.scopeOf(declaration);
  return !file.isOwn && !scope.empty() && (scope[0] == "std" || scope[0].starts_with("__"));
}

void Handling::follow(const Declaration& named, std::string_view cause) {
  using enum Declaration::Kind;
  if (named.kind == macro || named.kind == space || !followed_.insert(&named).second) return;
  const FileNames& file = visible_[named.file].names;
  if (!file.scopeOf(named).empty()) namespaces_.insert(keyOf(file.scopeOf(named)[0]));
  const bool isNewName = names_.insert(named.name).second;
  const bool isNewFile = named.kind != forward && named.kind != alias && !classFiles_.has(named.file);
  if (isNewFile) classFiles_.add(named.file);
  hasNewClass_ |= isNewFile || isNewName;
  // The standard's functions return only their arguments' types, and types that their header completes.
  if (isStandardLibrarys(named, visible_) && named.kind != alias && named.kind != type) return;
  if (named.aliased != 0) lead(named.aliased, named.file, cause);
  // A nested class may be defined outside its class. The members named after a class are its constructors.
  if (named.isNestedClass || named.kind == type) lead(named.name, named.file, cause, named.kind == type);
  // In `struct A : B<C>`, only `B` has to be complete.
  const auto isBase = [&](NameKey name) { return name == file.declared.typesOf(named).front(); };
  for (const NameKey name : file.declared.typesOf(named))
    lead(name, named.file, cause, named.hasBases && isBase(name));
  static const NameKey conversion = keyOf("operator");
  const bool givesRelated =
      named.isGeneric || named.kind == value || named.kind == alias || named.name == conversion;
  if (extent_ == Extent::values && !givesRelated) return;
  for (const NameKey name : file.declared.relatedTo(named)) lead(name, named.file, cause);
}

void Handling::lead(NameKey name, NodeId file, std::string_view cause, bool isComplete) {
  if (led_.insert(name * 31 + std::size_t{2} * file + (isComplete ? 1 : 0)).second)
    pending_.push_back({name, file, cause, isComplete});
}

void Handling::lookUp(const Lead& lead) {
  using enum Declaration::Kind;
  const VisibleFile from = visible_[lead.file];
  const Declarations& found = lookup_.named(lead.name);
  const auto scopeOf = [&](const Declaration& one) -> const std::vector<std::string>& {
    return visible_[one.file].names.scopeOf(one);
  };
  if (from.isOwn && ledFromOwn_.insert(lead.name).second) memberNames_.push_back(lead);
  for (const Declaration* one : declarationsMeantBy(lead.name, lead.file, visible_, lookup_)) {
    follow(*one, lead.cause);
    const auto declaresIt = [&](const Declaration* other) {
      return other->kind == forward && scopeOf(*other) == scopeOf(*one);
    };
    // `struct Node* next;` declares the class in passing.
    if (one->kind == type && !lead.isComplete &&
        (std::ranges::any_of(found, declaresIt) || one->isQualified ||
         holds(from.names.declared.elaboratedNames, lead.name)))
      completions_.push_back({one, lead.cause});
  }
}

bool Handling::settle() {
  const bool hasNews = !pending_.empty() || settledNames_ != names_.size();
  do {
    while (!pending_.empty()) {
      const Lead next = pending_.back();
      pending_.pop_back();
      lookUp(next);
    }
    settledNames_ = names_.size();
    const auto followMembers = [&](NameKey name, std::string_view cause) {
      for (const Declaration* member : lookup_.membersNamed(name, names_)) {
        if (classFiles_.has(member->file)) follow(*member, cause);
      }
    };
    // A member name that was followed gives nothing more until there is another class.
    if (std::exchange(hasNewClass_, false)) followedMemberNames_ = 0;
    for (; followedMemberNames_ < memberNames_.size(); ++followedMemberNames_)
      followMembers(memberNames_[followedMemberNames_].name, memberNames_[followedMemberNames_].cause);
    // Operators and range-based loops call these without naming them.
    for (const std::string_view name : {"operator", "begin", "end"}) followMembers(keyOf(name), name);
  } while (!pending_.empty() || settledNames_ != names_.size());
  return hasNews;
}

}  // namespace includelens
