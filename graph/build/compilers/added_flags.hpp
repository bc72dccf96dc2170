// The flags that a toolchain adds to every command, through a configuration file, specs or a wrapper script.
//
// None of those is read. The probe gives the compiler a marker wherever a command's own flags would stand,
// and sees what comes before and after it.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "graph/build/flags/flags.hpp"

namespace includelens {

/// The paths start at the folder in which the compiler runs, and leave that folder empty.
namespace marker {
inline constexpr const char* quoted = "../includelens-quoted";
inline constexpr const char* quotedEnd = "../includelens-quoted-end";
inline constexpr const char* angled = "../includelens-angled";
inline constexpr const char* angledEnd = "../includelens-angled-end";
inline constexpr const char* system = "../includelens-system";
inline constexpr const char* systemPassed = "../includelens-system-passed";
inline constexpr const char* systemEnd = "../includelens-system-end";
inline constexpr const char* after = "../includelens-after";
inline constexpr const char* msvc = "../includelens-msvc";
inline constexpr std::array folders = {quoted,       quotedEnd, angled, angledEnd, system,
                                       systemPassed, systemEnd, after,  msvc};

inline constexpr const char* macros = "../includelens-macros";
inline constexpr const char* macrosEnd = "../includelens-macros-end";
inline constexpr const char* include = "../includelens-include";
inline constexpr std::array files = {macros, macrosEnd, include};
/// It holds the probe's text, for a compiler that cannot read its standard input.
inline constexpr const char* input = "../includelens-input";

inline constexpr const char* macro = "INCLUDELENS_MARKER";
}  // namespace marker

struct AddedFlag {
  /// It comes before the command's own flags, after them, or even after those that `-Wp,` passes.
  enum class Place : std::uint8_t { early, late, last };

  FlagMeaning meaning = FlagMeaning::none;
  std::string value;
  Place place = Place::early;

  bool operator==(const AddedFlag&) const = default;
};

/// The folders or files that a probe showed, in order, to be taken apart at the markers.
class MarkedPaths {
public:
  void add(std::string_view path) { paths_.emplace_back(path); }
  /// These remove the marker and all on one side of it, and return nothing if it is missing.
  std::vector<std::string> takeBefore(std::string_view marker);
  std::vector<std::string> takeAfter(std::string_view marker);
  std::vector<std::string> takeRest();

private:
  std::vector<std::string>::iterator find(std::string_view marker);

  std::vector<std::string> paths_;
};

/// Puts the added flags around those of the command. They then point into `added`.
void insertAddedFlags(const std::vector<AddedFlag>& added, std::vector<Flag>& flags);

}  // namespace includelens
