// What the parts of the guard share: a file's unchecked text, and the files that it sees.
#pragma once

#include <tsl/robin_map.h>

#include "graph/names/unchecked_text.hpp"

namespace includelens {

/// The texts and the visibility must outlive it.
struct GuardContext {
  GuardContext(std::span<const GuardedText> texts, const Visibility& visibility);

  bool isOwn(const Declaration& one) const { return visible[one.file].isOwn; }
  const std::vector<std::string>& scopeOf(const Declaration& one) const {
    return visible[one.file].names.scopeOf(one);
  }
  /// Whether the names of this namespace may be used without a qualifier somewhere in the text.
  bool opens(std::string_view space) const { return openSpaces_.contains(keyOf(space)); }
  /// Whether a library's template calls a function of this name, and so may find an overload of the
  /// project's.
  bool isCalledByLibraries(NameKey function);

  const Visibility& visible;
  NameLookup lookup;
  UncheckedText text;
  std::vector<NodeId> ownFiles;  ///< These and `includedLibraryFiles` are sorted by path.
  /// A library's headers belong together, so only those that own files include are judged one by one.
  std::vector<NodeId> includedLibraryFiles;

private:
  ClassNames openSpaces_;
  std::vector<NodeId> libraryFiles_;
  tsl::robin_map<NameKey, bool> calledByLibraries_;
};

}  // namespace includelens
