#include "graph/build/database/project_root.hpp"

#include <algorithm>
#include <optional>

#include "graph/build/database/bazel.hpp"
#include "graph/build/database/build_folder.hpp"
#include "graph/build/database/database_json.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/build/database/path_mapping.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// What a database says about where its project is.
struct BuildPlaces {
  std::string folder;  ///< The database's own, with links resolved.
  /// The real paths of the sources that exist, less generated ones, and then CMake's top file.
  std::vector<std::string> sources;
  std::string cmakeSourceFolder;

  std::size_t countWithin(std::string_view top) const {
    return std::ranges::count_if(sources, [&](const std::string& source) { return isWithin(top, source); });
  }
};

/// Commands are left unparsed, since this runs before every answer that is not asked for in the root.
std::vector<std::string> writtenSourcesOf(const FileSystem& disk, const std::string& database,
                                          std::span<const PathMapping> mappings) {
  if (baseNameOf(database) == "compile_flags.txt") return {database};
  std::vector<std::string> sources;
  const auto receive = [&](WrittenEntry entry, std::string_view /*flaw*/) {
    applyMappings(mappings, entry.directory);
    applyMappings(mappings, entry.file);
    sources.push_back(joinPath(joinPath(folderOf(database), entry.directory), entry.file));
  };
  try {
    readDatabaseJson(disk.readText(database, maxDatabaseBytes), database, receive);
  } catch (const InputError&) {
    return sources;  // Loading the database reports this.
  }
  return sources;
}

class RootFinder {
public:
  RootFinder(const FileSystem& disk, const RootSearch& search) : disk_(disk), search_(search) {}

  FoundRoot find() const {
    const std::string& current = search_.current;
    const std::string workspace = bazelWorkspaceOf(disk_, current);
    if (!workspace.empty() && !isTooWide(workspace) && search_.databases.empty()) return {workspace};
    const std::optional<std::string> around = projectAround(current);
    if (!search_.databases.empty()) return {rootFor(databaseAt(disk_, search_.databases.front()), around)};
    if (around == current) return {current};
    const std::optional<std::string> database = findDatabase(disk_, current);
    const std::string_view build = database ? folderOf(*database) : std::string_view();
    const bool isInBuild =
        isWithin(build, current) && !isTooWide(build) && !(around && isWithin(build, *around));
    if (database && isInBuild) return {rootFor(*database, around), *database};
    // Without a database or settings, the folder is all that says what the user wants indexed.
    const bool hasSettings = around && has(*around, search_.settingsFileName) && !has(current, "Doxyfile");
    const bool isConfigured = hasSettings || (around && findDatabase(disk_, *around));
    return {isConfigured ? *around : current};
  }

private:
  bool has(std::string_view folder, std::string_view name) const {
    return disk_.exists(joinPath(folder, name));
  }
  bool isTooWide(std::string_view folder) const { return isTooWideForRoot(folder, search_.home); }
  bool isMarkedAsTop(std::string_view folder) const {
    return has(folder, search_.settingsFileName) || has(folder, ".git");
  }
  bool hasBuildScript(std::string_view folder) const {
    return std::ranges::any_of(
        fieldsOf("CMakeLists.txt meson.build configure.ac Kbuild MODULE.bazel WORKSPACE WORKSPACE.bazel",
                 " "),
        [&](std::string_view name) { return has(folder, name); });
  }

  /// This spares reading a large database twice.
  bool holdsCMakeSources(std::string_view folder, const std::string& database) const {
    const std::string sources = cmakeSourceFolderOf(disk_, std::string(folderOf(disk_.realPath(database))));
    return !sources.empty() && isWithin(folder, sources);
  }

  BuildPlaces placesOf(const std::string& database) const {
    BuildPlaces places{.folder = std::string(folderOf(disk_.realPath(database)))};
    places.cmakeSourceFolder = cmakeSourceFolderOf(disk_, places.folder);
    for (const std::string& source : writtenSourcesOf(disk_, database, search_.mappings)) {
      if (disk_.isFile(source)) places.sources.push_back(disk_.realPath(source));
    }
    const bool hasOthers = places.countWithin(places.folder) != places.sources.size();
    if (isConfiguredBuildFolder(disk_, places.folder) ||
        (hasOthers && looksLikeBuildFolder(disk_, places.folder))) {
      std::erase_if(places.sources, [&](const std::string& path) { return isWithin(places.folder, path); });
    }
    // A unity build names generated sources only.
    if (!places.cmakeSourceFolder.empty())
      places.sources.push_back(joinPath(places.cmakeSourceFolder, "CMakeLists.txt"));
    return places;
  }

  /// A database that was made elsewhere still belongs to the project that holds it, and `status` says how to
  /// mend it. Following it to the original would answer for the wrong files.
  bool isProjectOf(const std::string& folder, const BuildPlaces& places) const {
    if (places.countWithin(folder) != 0) return true;
    if (!isWithin(folder, places.folder)) return false;
    if (places.sources.empty()) return folder != places.folder || !looksLikeBuildFolder(disk_, folder);
    return formerFolderOf(disk_, places.sources, folder).has_value();
  }

  /// The nearest folder at or above `start` that has settings, a repository, or a database of its sources.
  std::optional<std::string> projectAround(const std::string& start) const {
    for (std::string folder = start; !isTooWide(folder); folder = std::string(folderOf(folder))) {
      if (isMarkedAsTop(folder)) return folder;
      const std::optional<std::string> database = findOwnDatabase(disk_, folder);
      if (!database || isConfiguredBuildFolder(disk_, folder)) continue;
      if (hasBuildScript(folder) || (folder == start && holdsCMakeSources(folder, *database))) return folder;
      const BuildPlaces places = placesOf(*database);
      if (!isProjectOf(folder, places)) continue;
      // A folder may merely hold a project and its build side by side.
      const std::optional<std::string> inner = folder == start ? std::nullopt : projectOfSources(places);
      const bool fits = inner && (isWithin(*inner, start) || isWithin(places.folder, start)) &&
                        (isMarkedAsTop(*inner) || hasBuildScript(*inner));
      return fits && holdsAsMuch(*inner, folder, places) ? *inner : folder;
    }
    return std::nullopt;
  }

  static bool holdsAsMuch(const std::string& inner, const std::string& outer, const BuildPlaces& places) {
    return isWithin(outer, inner) && places.countWithin(inner) == places.countWithin(outer);
  }

  /// The deepest folder that holds every source or, if some lie far off as a system's do, most of them.
  std::string commonFolderOf(const BuildPlaces& places) const {
    std::vector<std::string> sorted = places.sources;
    std::ranges::sort(sorted);
    const auto holding = [&](std::size_t count) {
      std::string_view folder = folderOf(sorted[sorted.size() / 2]);
      while (!isTopOfPath(folder) && places.countWithin(folder) < count) folder = folderOf(folder);
      return std::string(folder);
    };
    const std::string all = holding(sorted.size());
    return isTooWide(all) ? holding(sorted.size() / 2 + 1) : all;
  }

  std::optional<std::string> projectOfSources(const BuildPlaces& places) const {
    if (places.sources.empty()) return std::nullopt;
    const std::string common =
        places.cmakeSourceFolder.empty() ? commonFolderOf(places) : places.cmakeSourceFolder;
    std::string_view top = common;
    for (std::string_view folder = common; !isTooWide(folder); folder = folderOf(folder)) {
      if (isMarkedAsTop(folder)) return std::string(folder);
      if (places.cmakeSourceFolder.empty() && (hasBuildScript(folder) || has(folder, "Makefile")))
        top = folder;
    }
    // The headers are likely to lie beside such a folder.
    if (places.cmakeSourceFolder.empty() && isAmong(baseNameOf(top), "src source sources") &&
        !isTooWide(folderOf(top))) {
      top = folderOf(top);
    }
    return isTooWide(top) ? std::nullopt : std::optional<std::string>(top);
  }

  std::string rootFor(const std::string& database, const std::optional<std::string>& around) const {
    const std::string& current = search_.current;
    const std::string folder(folderOf(disk_.realPath(database)));
    if (around == current && isWithin(current, folder)) return current;
    const BuildPlaces places = placesOf(database);
    if (around && (places.sources.empty() || isProjectOf(*around, places))) return *around;
    std::optional<std::string> found = projectAround(folder);
    if (!found || !isProjectOf(*found, places)) found = projectOfSources(places);
    if (!found) return around.value_or(current);
    const bool currentServes = !isTooWide(current) && places.countWithin(current) != 0;
    if (!currentServes || isWithin(*found, current)) return *found;
    return isMarkedAsTop(*found) && holdsAsMuch(*found, current, places) ? *found : current;
  }

  const FileSystem& disk_;
  const RootSearch& search_;
};

}  // namespace

FoundRoot findProjectRoot(const FileSystem& disk, const RootSearch& search) {
  return RootFinder(disk, search).find();
}

bool isTooWideForRoot(std::string_view folder, std::string_view home) {
  return isTopOfPath(folder) || isWithin(folder, home) ||
         isAmong(folder, "/home /mnt /opt /tmp /usr /usr/local /usr/src /var /var/tmp");
}

}  // namespace includelens
