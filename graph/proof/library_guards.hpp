// Tells a library's redefinition guards from its configuration.
//
// System headers take different branches whenever their order changes: <wchar.h> defines WCHAR_MIN unless
// <stdint.h> came first. Such a branch guards against a second definition, and changes no program.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace includelens {

class LibraryGuards {
public:
  struct Macros {
    std::function<bool(std::string_view macro)> isOfProject;
    /// Whether the header that this include names defines the macro. It may be left out.
    std::function<bool(std::string_view macro, const std::string& include)> isDefinedBy;
    /// Whether the file's own library sets the macro. It may be left out.
    std::function<bool(std::string_view macro)> isOfLibrary;
  };

  LibraryGuards(const std::string& text, const Macros& macros);

  /// Whether guards account for every difference between two results of `Scan::takenBranches`.
  bool explain(std::span<const std::uint32_t> before, std::span<const std::uint32_t> after) const;

private:
  struct Branch {
    std::uint32_t parent = 0;
    /// Its `#if` group tests a reserved macro, one that this file sets or the guard of what it includes, and
    /// no macro of the project.
    bool guards = false;
  };
  std::vector<Branch> branches_;  ///< The first is the whole file.
};

}  // namespace includelens
