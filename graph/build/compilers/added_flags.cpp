#include "graph/build/compilers/added_flags.hpp"

#include <algorithm>
#include <utility>

#include "graph/support/paths.hpp"

namespace includelens {

std::vector<std::string>::iterator MarkedPaths::find(std::string_view marker) {
  return std::ranges::find(paths_, baseNameOf(marker), baseNameOf);
}

std::vector<std::string> MarkedPaths::takeBefore(std::string_view marker) {
  const auto found = find(marker);
  if (found == paths_.end()) return {};
  std::vector<std::string> taken(paths_.begin(), found);
  paths_.erase(paths_.begin(), found + 1);
  return taken;
}

std::vector<std::string> MarkedPaths::takeAfter(std::string_view marker) {
  const auto found = find(marker);
  if (found == paths_.end()) return {};
  std::vector<std::string> taken(found + 1, paths_.end());
  paths_.erase(found, paths_.end());
  return taken;
}

std::vector<std::string> MarkedPaths::takeRest() { return std::exchange(paths_, {}); }

void insertAddedFlags(const std::vector<AddedFlag>& added, std::vector<Flag>& flags) {
  const auto insert = [&](AddedFlag::Place place, std::vector<Flag>::iterator at) {
    for (const AddedFlag& flag : added) {
      if (flag.place == place) at = flags.insert(at, {.meaning = flag.meaning, .value = flag.value}) + 1;
    }
  };
  const auto isPassedThrough = [](const Flag& flag) { return flag.channel != FlagChannel::driver; };
  insert(AddedFlag::Place::late, std::ranges::find_if(flags, isPassedThrough));
  insert(AddedFlag::Place::early, flags.begin());
  insert(AddedFlag::Place::last, flags.end());
}

}  // namespace includelens
