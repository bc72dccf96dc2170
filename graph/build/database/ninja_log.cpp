#include "graph/build/database/ninja_log.hpp"

#include <map>
#include <unordered_map>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

using TimeByOutput = std::unordered_map<std::string, std::int64_t>;

/// Each line holds the start, the end, a time stamp, the output and a hash. Later lines supersede earlier.
TimeByOutput readNinjaLog(const FileSystem& disk, const std::string& folder) {
  const std::string text = disk.readTextOrEmpty(joinPath(folder, ".ninja_log"), 1 << 30);
  TimeByOutput times;
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    const std::vector<std::string_view> fields = fieldsOf(line, "\t");
    if (fields.size() != 5) continue;
    const auto start = parseUint32(fields[0]);
    const auto end = parseUint32(fields[1]);
    if (start && end && *start <= *end) times[normalPath(joinPath(folder, fields[3]))] = *end - *start;
  }
  return times;
}

}  // namespace

std::vector<std::optional<std::int64_t>> recordedBuildTimes(const FileSystem& disk,
                                                            const Database& database) {
  std::map<std::string_view, TimeByOutput> logs;
  std::vector<std::optional<std::int64_t>> times;
  for (const CompileEntry& entry : database.entries) {
    const auto [log, isNew] = logs.try_emplace(entry.directory);
    if (isNew) log->second = readNinjaLog(disk, entry.directory);
    const auto found = log->second.find(normalPath(entry.output));
    times.push_back(found == log->second.end() ? std::nullopt : std::optional(found->second));
  }
  return times;
}

}  // namespace includelens
