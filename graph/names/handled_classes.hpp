// The classes whose objects a file may handle: those that it names, the types of the functions and variables
// that it names, and so on through their members. A member's name is matched against these classes alone, or
// else every `push_back` would seem to need the project's own vector.
#pragma once

#include "graph/names/text/uses.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

class HandledClasses {
public:
  HandledClasses(const FileUses& uses, const Visibility& visible, NameLookup& declarations);

  /// Returns the members of this name that the handled classes have.
  Declarations membersNamed(NameKey name) const { return declarations_.membersNamed(name, classes_); }
  /// Whether the file uses the name of a member of this class, or of one of its bases, after `.` or `->`.
  bool isDereferenced(const Declaration& type) const;

private:
  void addTypesOf(const Declaration& declaration);
  void add(NameKey type);

  const Visibility& visible_;
  NameLookup& declarations_;
  ClassNames classes_;
  ClassNames dereferenced_;  ///< These classes themselves declare a member that the file uses.
};

}  // namespace includelens
