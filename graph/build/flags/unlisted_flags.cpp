#include "graph/build/flags/unlisted_flags.hpp"

#include <algorithm>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A probe shows macros, folders and lexical rules. It does not show how files are found and read, or that a
/// source is compiled several times.
bool suggestsHiddenEffect(std::string_view text) {
  static const std::vector<std::string_view> parts = fieldsOf(
      "includ header import embed module pch preprocess directive cpp macro pragma token traditional charset "
      "input search path vfs overlay framework sysroot plugin load config specs driver compare-debug openmp "
      "openacc cuda hip sycl gpu",
      " ");
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool isWordOfLaterStage(std::string_view word) {
  static const std::vector<std::string_view> stems = fieldsOf(
      "diagnos warn remark analyz dump report debug dwarf unwind profil coverage instrument optimi inlin "
      "unroll vectoriz loop sched tbaa aliasing codegen lto thinlto link",
      " ");
  return std::ranges::any_of(stems, [&](std::string_view stem) { return word.starts_with(stem); });
}

std::string_view nameOfUnlistedFlag(std::string_view argument) {
  return argument.substr(0, argument.find('='));
}

}  // namespace

bool mayBeTried(std::string_view argument) {
  const std::string_view name = nameOfUnlistedFlag(argument);
  const std::string_view value = argument.substr(std::min(name.size() + 1, argument.size()));
  return name.starts_with("-f") && isMadeOfAlphanumerics(name, "_+-") &&
         isMadeOfAlphanumerics(value, "_+-,") && !value.starts_with('-') && !suggestsHiddenEffect(argument);
}

bool namesLaterStage(std::string_view argument) {
  const std::string_view name = nameOfUnlistedFlag(argument);
  // A flag that starts with -X hands the next argument to another tool.
  if (name.starts_with("-X") || !isMadeOfAlphanumerics(name, "_+-") || suggestsHiddenEffect(name))
    return false;
  return std::ranges::any_of(fieldsOf(name.substr(name.starts_with("-f") ? 2 : 0), "-"), isWordOfLaterStage);
}

}  // namespace includelens
