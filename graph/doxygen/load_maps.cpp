#include "graph/doxygen/load_maps.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/doxygen/run.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

constexpr std::uint64_t maxMapBytes = std::uint64_t{64} << 20;
constexpr int maxFolderDepth = 32;

struct MapSource {
  std::string path;
  std::size_t argument = 0;
  std::vector<Drawing> drawings;
  std::string fault;
};

/// The files and folders that the arguments name, listed but not yet read.
struct MapListing {
  const FileSystem& disk;
  std::vector<MapSource> sources;
  std::vector<std::string> folders;
  std::vector<Problem> problems;
  std::uint64_t fingerprint = 0;

  MapListing(const FileSystem& disk, const std::vector<std::string>& arguments) : disk(disk) {
    for (std::size_t argument = 0; argument < arguments.size(); ++argument) {
      const std::string& path = arguments[argument];
      if (disk.isFolder(path)) {
        addFolder(path, argument, 0);
      } else {
        addFile(path, argument);
      }
      // The parent shows the argument being removed and made again.
      folders.push_back(disk.nearestFolderAbove(path));
    }
    sortUnique(folders);
  }

private:
  void addFolder(const std::string& folder, std::size_t argument, int depth) {
    const auto items = depth <= maxFolderDepth ? disk.listFolder(folder) : std::nullopt;
    if (!items) {
      problems.push_back(
          {folder, 0,
           depth <= maxFolderDepth
               ? "cannot be listed"
               : fmt::format("is nested deeper than the limit of {} folders", maxFolderDepth)});
      return;
    }
    folders.push_back(folder);
    for (const FolderItem& item : *items) {
      if (item.kind == FileKind::folder) {
        if (!item.name.starts_with('.')) addFolder(joinPath(folder, item.name), argument, depth + 1);
      } else if (mayHoldDrawings(item.name)) {
        addFile(joinPath(folder, item.name), argument);
      }
    }
  }

  void addFile(std::string path, std::size_t argument) {
    const FileStamp stamp = disk.statusOf(path).stamp;
    for (const std::uint64_t part :
         {std::uint64_t{std::hash<std::string>()(path)}, stamp.inode, stamp.size,
          static_cast<std::uint64_t>(stamp.modifiedNs), static_cast<std::uint64_t>(stamp.changedNs)}) {
      fingerprint = (fingerprint ^ part) * 0x100000001b3;  // FNV-1a's step.
    }
    sources.push_back({.path = std::move(path), .argument = argument});
  }
};

bool hasMapExtension(std::string_view path) {
  return isAmong(extensionOf(path), ".map .svg .dot .xml") || extensionOf(path).ends_with("html");
}

void readSource(const FileSystem& disk, MapSource& source, bool isArgument, std::string& text) {
  bool wasRead = false;
  try {
    disk.readFileInto(source.path, maxMapBytes, text);
    decodeText(text);
    if (text.empty()) throw InputError("is empty; run Doxygen again");
    wasRead = true;
    source.drawings = readDrawings(source.path, text);
  } catch (const InputError& error) {
    // A folder may hold anything else as well, such as an archive or a socket.
    if (wasRead || isArgument || hasMapExtension(source.path)) source.fault = error.what();
  }
}

/// One run writes each format to a folder of its own, side by side.
std::string runFolderOf(std::string_view path, std::string_view argument) {
  const std::string_view folder = withoutHashedFolders(folderOf(path));
  const bool isFormat = isAmong(baseNameOf(folder), "html xml latex");
  return std::string(isFormat && folder.size() > argument.size() ? folderOf(folder) : folder);
}

struct RunSources {
  std::string folder;
  std::vector<Drawing> drawings;
};

std::vector<RunSources> groupIntoRuns(std::vector<MapSource>& sources,
                                      const std::vector<std::string>& arguments) {
  std::vector<RunSources> runs;
  std::map<std::pair<std::size_t, std::string>, std::size_t> runOfFolder;
  for (MapSource& source : sources) {
    for (Drawing& drawing : source.drawings) {
      std::string folder = runFolderOf(source.path, arguments[source.argument]);
      const std::size_t run =
          drawing.standsAlone ? runs.size()
                              : runOfFolder.try_emplace({source.argument, folder}, runs.size()).first->second;
      if (run == runs.size()) runs.push_back({drawing.standsAlone ? source.path : std::move(folder), {}});
      runs[run].drawings.push_back(std::move(drawing));
    }
  }
  return runs;
}

/// A bad file is one problem, and so is an argument that gives nothing for no other reason.
void reportFaults(const std::vector<MapSource>& sources, LoadedMaps& loaded) {
  std::vector<bool> isAccountedFor(loaded.arguments.size());
  for (const MapSource& source : sources) {
    if (!source.fault.empty()) loaded.problems.push_back({source.path, 0, source.fault});
    if (!source.fault.empty() || !source.drawings.empty()) isAccountedFor[source.argument] = true;
  }
  for (std::size_t argument = 0; argument < isAccountedFor.size(); ++argument) {
    if (isAccountedFor[argument]) continue;
    loaded.problems.push_back(
        {loaded.arguments[argument], 0,
         "holds no Doxygen include graph; Doxygen writes them with HAVE_DOT=YES or GENERATE_XML=YES"});
  }
}

}  // namespace

bool LoadedMaps::isAffectedBy(std::string_view path) const {
  return std::ranges::any_of(arguments, [&](const std::string& argument) {
    return isWithin(path, argument) ||
           (isWithin(argument, path) && (mayHoldDrawings(path) || holds(watchedFolders, std::string(path))));
  });
}

bool LoadedMaps::hasChangedOnDisk(const FileSystem& disk) const {
  return MapListing(disk, arguments).fingerprint != diskFingerprint;
}

std::shared_ptr<const LoadedMaps> loadMaps(const FileSystem& disk, const std::vector<std::string>& arguments,
                                           const TaskControl& control) {
  auto loaded = std::make_shared<LoadedMaps>();
  for (const std::string& argument : arguments) {
    std::string real = disk.realPath(argument);
    if (std::ranges::count(loaded->arguments, real) == 0) loaded->arguments.push_back(std::move(real));
  }
  MapListing listing(disk, loaded->arguments);
  loaded->watchedFolders = std::move(listing.folders);
  loaded->diskFingerprint = listing.fingerprint;
  loaded->problems = std::move(listing.problems);

  std::vector<std::string> buffers(control.workersFor(listing.sources.size()));
  parallelFor(control, "Reading maps", listing.sources.size(), [&](std::size_t item, unsigned worker) {
    MapSource& source = listing.sources[item];
    readSource(disk, source, source.path == loaded->arguments[source.argument], buffers[worker]);
  });
  reportFaults(listing.sources, *loaded);

  std::vector<RunSources> groups = groupIntoRuns(listing.sources, loaded->arguments);
  std::vector<Run> runs(groups.size());
  parallelFor(control, "", groups.size(), [&](std::size_t item, unsigned /*worker*/) {
    runs[item] = proveRun(std::move(groups[item].drawings), groups[item].folder, control);
  });
  mergeRuns(runs, *loaded);
  return loaded;
}

}  // namespace includelens::doxygen
