// The classes whose objects a file may handle: those that it names, the types of the functions and variables
// that it names, and so on through their members. A member's name is matched against these classes alone, or
// else every `push_back` would seem to need the project's own vector.
#pragma once

#include <set>
#include <unordered_map>

#include "graph/names/visibility.hpp"
#include "graph/symbols/uses.hpp"

namespace includelens {

/// It remembers each look-up. `visible` must outlive it.
class DeclarationCache {
public:
  explicit DeclarationCache(const Visibility& visible) : visible_(visible) {}

  const Declarations& named(NameKey name);

private:
  const Visibility& visible_;
  std::unordered_map<NameKey, Declarations> found_;
};

class HandledClasses {
public:
  HandledClasses(const FileUses& uses, const Visibility& visible, DeclarationCache& declarations);

  /// Returns the members of this name that the handled classes have.
  Declarations membersNamed(NameKey name) const;
  /// Whether the file uses the name of a member of this class, or of one of its bases, after `.` or `->`.
  bool isDereferenced(const Declaration& type) const;

private:
  void addTypesOf(const Declaration& declaration);
  void add(NameKey type);

  const Visibility& visible_;
  DeclarationCache& declarations_;
  std::set<NameKey> classes_;
  std::set<NameKey> dereferenced_;  ///< These classes themselves declare a member that the file uses.
};

}  // namespace includelens
