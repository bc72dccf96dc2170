// Matches the names that a file mentions with the files that own them.
//
// It imitates name lookup on tokens, with no types and with macros unexpanded, so the result is an estimate.
#pragma once

#include "graph/names/text/uses.hpp"
#include "graph/names/visibility.hpp"

namespace includelens {

/// A use has one reference for each thing that it needs, such as each file with an overload.
struct Reference {
  enum class Kind : std::uint8_t {
    declared,
    standard,
    member,  ///< The file uses a member of a class that it names, or gets from something that it names.
    /// No class that the file is known to handle has the member, but classes in `owners` do.
    strayMember,
    space,  ///< The file names a namespace, which some file has to declare.
  };

  const Use* use = nullptr;
  Kind kind = Kind::declared;
  /// Any one of these will do, and the best is first. The viewer may be among them. For a standard name they
  /// are the standard's headers, and there are none if the name only leaks in.
  std::vector<NodeId> owners;
  Declarations declarations;
  std::string_view standardHeader;
  /// This class of the project's is used only by pointer or reference, so `owners` has its declarers too.
  const Declaration* pointee = nullptr;
  /// The name may well mean something else. That is reason enough to keep an include, but not to add one.
  bool isDoubtful = false;
};

/// The result points into `uses`, and is in its order.
std::vector<Reference> referencesOf(const FileUses& uses, const Visibility& visible);

std::vector<NodeId> filesDeclaring(const Declarations& found, std::initializer_list<Declaration::Kind> kinds);

}  // namespace includelens
