// The classes whose objects some text could handle, given the declarations that it names.
//
// From `audit(ledger().entries())` it follows `ledger` to its result, that class's `entries` to its result,
// and the template `audit` to the members that it calls. Unlike `HandledClasses`, it must never miss one.
#pragma once

#include <tsl/robin_set.h>

#include "graph/names/visibility.hpp"

namespace includelens {

/// The visibility and the look-up must outlive it.
class Handling {
public:
  /// A class's definition, and the name in the text that leads to it.
  struct Completion {
    const Declaration* definition = nullptr;
    std::string_view cause;
  };

  enum class Extent : std::uint8_t {
    values,  ///< It follows what expressions may give, and not what they may make or destroy in passing.
    all,
  };

  Handling(const Visibility& visible, NameLookup& lookup, Extent extent = Extent::all)
      : visible_(visible), lookup_(lookup), extent_(extent) {}

  void follow(const Declaration& named, std::string_view cause);
  /// `name` is written in `file`, in a declaration that the text uses.
  /// A base class `isComplete` there.
  void lead(NameKey name, NodeId file, std::string_view cause, bool isComplete = false);
  /// The text may use a member of this name.
  void addMemberName(NameKey name, std::string_view cause) { memberNames_.push_back({name, noFile, cause}); }
  /// Follows all that has been added. Returns whether there was anything.
  bool settle();

  /// These are all the names that the text leads to, those of functions too.
  const ClassNames& names() const { return names_; }
  /// Whether it leads into this outermost namespace, where its arguments can then find functions.
  bool entersNamespace(std::string_view name) const { return namespaces_.contains(keyOf(name)); }
  const tsl::robin_set<const Declaration*>& followed() const { return followed_; }
  /// Whether one of the project's declarations on the way has the name, whether or not anything declares it.
  bool leadsTo(NameKey name) const { return ledFromOwn_.contains(name); }
  /// The other classes on the way are complete wherever the declarations that lead to them are.
  const std::vector<Completion>& mayBeIncomplete() const { return completions_; }

private:
  struct Lead {
    NameKey name = 0;
    NodeId file = noFile;
    std::string_view cause;
    bool isComplete = false;
  };

  void lookUp(const Lead& lead);

  const Visibility& visible_;
  NameLookup& lookup_;
  Extent extent_;
  ClassNames names_;
  NodeSet classFiles_;  ///< These define the classes. Another file may have a class of the same name.
  ClassNames namespaces_;
  tsl::robin_set<const Declaration*> followed_;
  tsl::robin_set<NameKey> led_;  ///< Each key stands for one lead.
  tsl::robin_set<NameKey> ledFromOwn_;
  std::vector<Lead> pending_;
  std::vector<Lead> memberNames_;
  std::vector<Completion> completions_;
  std::size_t settledNames_ = 0;
  std::size_t followedMemberNames_ = 0;
  bool hasNewClass_ = false;
};

/// The index keeps a name in a declaration without its qualifier. Returns all of that name that fit the file.
Declarations declarationsMeantBy(NameKey name, NodeId file, const Visibility& visible, NameLookup& lookup);
/// Whether it is in `std`, or in one of the namespaces that implement it.
bool isStandardLibrarys(const Declaration& declaration, const Visibility& visible);

}  // namespace includelens
