#include "graph/build/database/configurations.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string cmakeConfigurationOf(const CompileEntry& entry) {
  constexpr std::string_view flag = "-DCMAKE_INTDIR=\"";
  for (const std::string& argument : entry.arguments) {
    if (argument.starts_with(flag) && argument.ends_with('"'))
      return argument.substr(flag.size(), argument.size() - flag.size() - 1);
  }
  return {};
}

/// The last few components of a database's path, less a file name that says nothing.
std::string tailOfDatabasePath(std::string_view path, std::size_t count) {
  const std::string plain = normalPath(path);
  std::vector<std::string_view> parts = fieldsOf(plain, "/");
  if (parts.size() > 1 && parts.back() == "compile_commands.json") parts.pop_back();
  std::string tail;
  for (const std::string_view part : std::span(parts).last(std::min(count, parts.size())))
    tail.append(tail.empty() ? "" : "/").append(part);
  return tail;
}

/// The shortest tail of its path that no other database has.
std::string nameAmong(const Database& database, std::span<const std::shared_ptr<const Database>> all) {
  for (std::size_t count = 1;; ++count) {
    std::string name = tailOfDatabasePath(database.path, count);
    const auto sharesName = [&](const auto& other) { return tailOfDatabasePath(other->path, count) == name; };
    if (std::ranges::count_if(all, sharesName) == 1 || name == tailOfDatabasePath(database.path, count + 1))
      return name;
  }
}

}  // namespace

void findConfigurations(Database& database) {
  std::vector<Configuration> found;
  for (const CompileEntry& entry : database.entries) {
    Configuration configuration{cmakeConfigurationOf(entry), database.path};
    if (configuration.name.empty()) return;
    if (std::ranges::find(found, configuration) == found.end()) found.push_back(std::move(configuration));
  }
  if (found.size() < 2) return;
  for (CompileEntry& entry : database.entries) entry.configuration = cmakeConfigurationOf(entry);
  database.configurations = std::move(found);
}

Database joinConfigurations(std::span<const std::shared_ptr<const Database>> databases) {
  Database joined{.path = databases.front()->path};
  for (const auto& database : databases) {
    const std::string name = nameAmong(*database, databases);
    const auto fullName = [&](const std::string& inner) {
      return inner.empty() ? name : joinPath(name, inner);
    };
    if (database->configurations.empty()) joined.configurations.push_back({name, database->path});
    for (const Configuration& inner : database->configurations)
      joined.configurations.push_back({fullName(inner.name), database->path});
    for (CompileEntry entry : database->entries) {
      (entry.id += '@') += name;
      entry.configuration = fullName(entry.configuration);
      joined.entries.push_back(std::move(entry));
    }
    append(joined.foreignSources, database->foreignSources);
    append(joined.problems, database->problems);
    append(joined.inputs, database->inputs);
  }
  sortUnique(joined.foreignSources);
  return joined;
}

}  // namespace includelens
