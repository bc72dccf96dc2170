#include "graph/build/compilers/installation_stamps.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isConfigurationFile(std::string_view path) { return path.ends_with(".cfg"); }

std::vector<std::string> installedItemsIn(const std::string& folder) {
  std::vector<std::string> paths;
  for (const auto& [name, kind] :
       platform::listFolder(folder).value_or(std::vector<platform::FolderItem>())) {
    if (isConfigurationFile(name) || parseUint32(std::string_view(name).substr(0, name.find('.'))))
      paths.push_back(joinPath(folder, name));
  }
  return paths;
}

}  // namespace

void InstallationStamps::note(const std::vector<std::string>& paths) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& path : paths) {
    if (!isAbsolutePath(path) || states_.contains(path)) continue;
    State& state = states_[path];
    state.status = platform::statusOf(path);
    if (state.status.kind != platform::FileKind::folder) continue;
    state.items = installedItemsIn(path);
    // Clang does not name the configuration files that another includes.
    for (const std::string& item : state.items) {
      if (isConfigurationFile(item)) states_.try_emplace(item, State{platform::statusOf(item)});
    }
  }
}

bool InstallationStamps::haveChanged() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(states_, [](const auto& noted) {
    const auto& [path, state] = noted;
    const platform::FileStatus now = platform::statusOf(path);
    if (now.stamp == state.status.stamp) return false;
    return now.kind != platform::FileKind::folder || state.status.kind != now.kind ||
           installedItemsIn(path) != state.items;
  });
}

std::vector<std::string> InstallationStamps::paths() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> paths;
  paths.reserve(states_.size());
  for (const auto& [path, state] : states_) paths.push_back(path);
  return paths;
}

}  // namespace includelens
