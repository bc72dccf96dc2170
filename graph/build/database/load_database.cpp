#include "graph/build/database/load_database.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/database/configurations.hpp"
#include "graph/build/database/database_json.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/build/database/header_entries.hpp"
#include "graph/build/database/path_mapping.hpp"
#include "graph/build/database/precompiled_headers.hpp"
#include "graph/build/database/unit_ids.hpp"
#include "graph/build/database/windows_paths.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxFlagsFileBytes = 1 << 20;
constexpr std::size_t maxEntryProblems = 100;

bool isInForeignLanguage(const CompileEntry& entry) {
  // CMake has Clang preprocess a resource script with `-x c`, but what comes out is not C.
  if (inLowerCase(extensionOf(entry.file)) == ".rc") return true;
  if (looksLikeCode(entry.file) && !hasForeignExtension(entry.file)) return false;
  return languageOf(entry, parseFlags(entry)).empty();
}

class DatabaseAssembler {
public:
  DatabaseAssembler(const FileSystem& disk, const std::string& path, std::span<const PathMapping> mappings)
      : disk_(disk),
        database_{.path = path},
        builder_(disk, std::string(folderOf(path)), mappings),
        unmapped_(mappings) {}

  void add(WrittenEntry written, std::string_view flaw) {
    const std::uint32_t line = written.line;
    if (!flaw.empty()) return leaveOut(line, flaw);
    if (unmapped_.collect(written)) return;
    const bool isFromWindows = isWindowsPath(written.directory);
    try {
      CompileEntry entry = builder_.build(std::move(written));
      if (isFromWindows || takesMsvcFlags(entry)) useForwardSlashes(entry);
      if (isInForeignLanguage(entry)) return database_.foreignSources.push_back(disk_.realPath(entry.file));
      database_.entries.push_back(std::move(entry));
    } catch (const InputError& error) {
      leaveOut(line, error.what());
    }
  }

  Database finish(const std::string& root) {
    sortUnique(database_.foreignSources);
    dropHeaderEntries(database_.entries);
    findConfigurations(database_);
    assignUnitIds(disk_, database_.entries, root);
    locatePrecompiledHeaders(disk_, database_.entries);
    markUsersOfPrecompiledHeaders(disk_, database_.entries);
    notePrecompiledPrefixes(disk_, database_.entries);
    database_.inputs = builder_.responseFiles();
    database_.inputs.insert(database_.inputs.begin(), database_.path);
    if (std::string real = disk_.realPath(database_.path); real != database_.path) {
      database_.inputs.push_back(std::move(real));
    }
    if (leftOut_ > maxEntryProblems) {
      database_.problems.push_back(
          {database_.path, 0, fmt::format("{} more entries are left out", leftOut_ - maxEntryProblems)});
    }
    if (auto unmapped = unmapped_.problem(disk_, database_.path, root))
      database_.problems.push_back(std::move(*unmapped));
    if (auto moved = detectMovedDatabase(disk_, database_, root))
      database_.problems.push_back(std::move(*moved));
    return std::move(database_);
  }

private:
  void leaveOut(std::uint32_t line, std::string_view flaw) {
    if (++leftOut_ > maxEntryProblems) return;
    database_.problems.push_back({database_.path, line, fmt::format("this entry is left out: {}", flaw)});
  }

  const FileSystem& disk_;
  Database database_;
  EntryBuilder builder_;
  UnmappedWindowsEntries unmapped_;
  std::size_t leftOut_ = 0;
};

bool isFlagsFile(std::string_view path) { return baseNameOf(path) == "compile_flags.txt"; }

bool isSourceName(std::string_view name) { return isAmong(extensionOf(name), ".c .cc .cpp .cxx .c++ .C .S"); }

/// Leaves out hidden folders, build folders, and links to folders.
void collectSources(const FileSystem& disk, const std::string& folder, std::vector<std::string>& sources) {
  for (const auto& item : disk.itemsIn(folder)) {
    if (item.name.starts_with('.')) continue;
    std::string path = joinPath(folder, item.name);
    if (item.kind != FileKind::folder) {
      if (isSourceName(item.name)) sources.push_back(std::move(path));
    } else if (!isAmong(item.name, "CMakeFiles meson-private node_modules")) {
      collectSources(disk, path, sources);
    }
  }
}

Database databaseFromFlags(const FileSystem& disk, std::string_view text, const std::string& path,
                           const std::string& root, std::span<const PathMapping> mappings) {
  std::vector<std::string> flags;
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    const std::string_view flag = withoutBlanks(line);
    if (!flag.empty() && !flag.starts_with('#')) flags.emplace_back(flag);
  }
  std::vector<std::string> sources;
  collectSources(disk, std::string(folderOf(path)), sources);

  DatabaseAssembler assembler(disk, path, mappings);
  for (const std::string& source : sources) {
    const bool cplusplus = !isAmong(extensionOf(source), ".c .S");
    WrittenEntry entry{.file = source, .arguments = {cplusplus ? "c++" : "cc"}, .prefersClang = true};
    for (const std::string& flag : flags) {
      // One list serves both languages.
      if (cplusplus || !flag.starts_with("-std=") || flag.find("++") == std::string::npos) {
        entry.arguments.push_back(flag);
      }
    }
    entry.arguments.push_back(source);
    assembler.add(std::move(entry), {});
  }
  return assembler.finish(root);
}

}  // namespace

Database parseDatabase(const FileSystem& disk, std::string_view text, const std::string& path,
                       const std::string& root, std::span<const PathMapping> mappings) {
  const std::optional<std::string> converted = withLatin1Converted(text);
  DatabaseAssembler assembler(disk, path, mappings);
  readDatabaseJson(converted ? *converted : text, path,
                   [&](WrittenEntry entry, std::string_view flaw) { assembler.add(std::move(entry), flaw); });
  return assembler.finish(root);
}

Database loadDatabase(const FileSystem& disk, const std::string& path, const std::string& root,
                      std::span<const PathMapping> mappings) {
  const std::string file = databaseAt(disk, path);
  std::string text;
  try {
    text = disk.readText(file, isFlagsFile(file) ? maxFlagsFileBytes : maxDatabaseBytes);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
  } catch (const std::bad_alloc&) {
    throw InputError(fmt::format("{}: is too large for the memory that this process may use", file));
  }
  return isFlagsFile(file) ? databaseFromFlags(disk, text, file, root, mappings)
                           : parseDatabase(disk, text, file, root, mappings);
}

bool outdatesDatabase(const FileSystem& disk, const Database& database, const std::string& path) {
  if (std::ranges::any_of(database.inputs, [&](const std::string& input) { return isWithin(path, input); })) {
    return true;
  }
  if (affectsMoveCheck(disk, database, path)) return true;
  if (!isFlagsFile(database.path) || !isWithin(folderOf(database.path), path)) return false;
  const FileKind kind = disk.statusOf(path).kind;
  const bool listed = std::ranges::any_of(
      database.entries, [&](const CompileEntry& entry) { return isWithin(path, entry.file); });
  if (kind == FileKind::missing) return listed;
  return kind == FileKind::folder || (isSourceName(path) && !listed);
}

}  // namespace includelens
