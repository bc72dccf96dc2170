#include "graph/project/build_source.hpp"

#include <algorithm>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

std::string locateDatabase(const ProjectOptions& options, bool discovers) {
  if (!options.compileCommands.empty()) return databaseAt(*options.disk, options.compileCommands);
  return discovers ? findDatabase(*options.disk, options.root).value_or("") : "";
}

/// A `Problem` holds its path separately, so the message must not repeat it.
std::string withoutLeadingPath(std::string_view message, const std::string& path) {
  if (message.starts_with(path + ": ")) message.remove_prefix(path.size() + 2);
  return std::string(message);
}

}  // namespace

void BuildSource::load(const ProjectOptions& options, bool discovers) {
  path_ = locateDatabase(options, discovers);
  const std::string path = path_.empty() && database_ ? database_->path : path_;
  problems_.clear();
  if (path.empty()) return;
  // Take the stamp before reading, so that a write during the read is noticed.
  stamps_ = {{path, options.disk->statusOf(path).stamp}};
  try {
    Database database = loadDatabase(*options.disk, path, options.root, options.pathMappings);
    for (const std::string& input : database.inputs)
      stamps_.emplace(input, options.disk->statusOf(input).stamp);
    problems_ = database.problems;
    adopt(std::move(database), options);
  } catch (const InputError& error) {
    problems_.push_back(
        {path, 0,
         withoutLeadingPath(error.what(), path) + (database_ ? "; the last good graph is kept" : "")});
  }
}

void BuildSource::adopt(Database database, const ProjectOptions& options) {
  if (database_ && database_->path == database.path && database_->entries == database.entries) return;
  if (!database_ || folderOf(database_->path) != folderOf(database.path)) {
    setups_ =
        options.setups
            ? options.setups
            : makeSetupProvider({options.root, std::string(folderOf(database.path)), options.queryDrivers});
  }
  database_ = std::make_shared<Database>(std::move(database));
}

bool BuildSource::isStale(const ProjectOptions& options, bool discovers,
                          const std::vector<std::string>& changedOnDisk) const {
  const auto concernsIt = [&](const std::string& path) {
    return stamps_.contains(path) || (database_ && outdatesDatabase(*options.disk, *database_, path));
  };
  return std::ranges::any_of(changedOnDisk, concernsIt) || locateDatabase(options, discovers) != path_ ||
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
