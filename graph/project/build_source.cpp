#include "graph/project/build_source.hpp"

#include <algorithm>
#include <set>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/database/configurations.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

std::vector<std::string> locateDatabases(const ProjectOptions& options, bool discovers) {
  const FileSystem& disk = *options.disk;
  std::vector<std::string> paths;
  std::set<std::string> seen;
  for (const std::string& named : options.compileCommands) {
    std::string path = databaseAt(disk, named);
    if (seen.insert(disk.realPath(path)).second) paths.push_back(std::move(path));
  }
  if (!paths.empty() || !discovers) return paths;
  if (auto found = findDatabase(disk, options.root)) paths.push_back(std::move(*found));
  return paths;
}

/// A `Problem` holds its path separately, so the message must not repeat it.
std::string withoutLeadingPath(std::string_view message, const std::string& path) {
  if (message.starts_with(path + ": ")) message.remove_prefix(path.size() + 2);
  return std::string(message);
}

}  // namespace

void BuildSource::load(const ProjectOptions& options, bool discovers) {
  paths_ = locateDatabases(options, discovers);
  std::vector<std::string> paths = paths_;
  if (paths.empty()) {
    for (const DatabasePointer& part : parts_) paths.push_back(part->path);
  }
  problems_.clear();
  stamps_.clear();
  std::vector<DatabasePointer> parts;
  for (const std::string& path : paths) {
    const auto same = std::ranges::find(parts_, path, &Database::path);
    DatabasePointer earlier = same != parts_.end() ? *same : nullptr;
    if (paths.size() == 1 && parts_.size() == 1) earlier = parts_.front();
    if (DatabasePointer part = read(path, std::move(earlier), options)) parts.push_back(std::move(part));
  }
  const std::vector<std::string> folders = database_ ? database_->folders() : std::vector<std::string>();
  if (!parts.empty() && parts != parts_) {
    parts_ = std::move(parts);
    database_ = parts_.size() == 1 ? parts_.front() : std::make_shared<Database>(joinConfigurations(parts_));
  }
  if (database_ && (!setups_ || database_->folders() != folders || setups_->isStale())) {
    std::vector<std::string> untrusted = database_->folders();
    append(untrusted, options.untrustedFolders);
    setups_ =
        options.setups ? options.setups : makeSetupProvider({options.root, untrusted, options.queryDrivers});
  }
}

/// Returns `earlier` if the file says the same, or cannot be read.
BuildSource::DatabasePointer BuildSource::read(const std::string& path, DatabasePointer earlier,
                                               const ProjectOptions& options) {
  // Take the stamp before reading, so that a write during the read is noticed.
  stamps_.emplace(path, options.disk->statusOf(path).stamp);
  try {
    Database database = loadDatabase(*options.disk, path, options.root, options.pathMappings);
    for (const std::string& input : database.inputs)
      stamps_.emplace(input, options.disk->statusOf(input).stamp);
    append(problems_, database.problems);
    if (earlier && earlier->path == database.path && earlier->entries == database.entries) return earlier;
    return std::make_shared<Database>(std::move(database));
  } catch (const InputError& error) {
    problems_.push_back(
        {path, 0, withoutLeadingPath(error.what(), path) + (earlier ? "; the last good graph is kept" : "")});
    return earlier;
  }
}

bool BuildSource::isStale(const ProjectOptions& options, bool discovers,
                          const std::vector<std::string>& changedOnDisk) const {
  const auto concernsIt = [&](const std::string& path) {
    return stamps_.contains(path) || std::ranges::any_of(parts_, [&](const DatabasePointer& part) {
             return outdatesDatabase(*options.disk, *part, path);
           });
  };
  return std::ranges::any_of(changedOnDisk, concernsIt) || (setups_ && setups_->isStale()) ||
         locateDatabases(options, discovers) != paths_ ||
         std::ranges::any_of(stamps_, [&](const auto& input) {
           return options.disk->statusOf(input.first).stamp != input.second;
         });
}

std::vector<std::string> BuildSource::inputs(const FileSystem& disk) const {
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : stamps_) {
    paths.push_back(path);
    if (std::string real = disk.realPath(path); real != path) paths.push_back(std::move(real));
  }
  return paths;
}

}  // namespace includelens
