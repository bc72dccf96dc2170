#include "graph/build/database/ninja_log.hpp"

#include <charconv>
#include <map>
#include <unordered_map>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

using TimeByOutput = std::unordered_map<std::string, std::int64_t>;

bool readMilliseconds(std::string_view field, std::uint32_t& value) {
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  return error == std::errc() && end == field.data() + field.size();
}

/// Each line holds the start, the end, a time stamp, the output and a hash. Later lines supersede earlier.
TimeByOutput readNinjaLog(const FileSystem& disk, const std::string& folder) {
  std::string text;
  try {
    text = disk.readText(joinPath(folder, ".ninja_log"), 1 << 30);
  } catch (const InputError&) {
    return {};
  }
  TimeByOutput times;
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    const std::vector<std::string_view> fields = fieldsOf(line, "\t");
    std::uint32_t start = 0;
    std::uint32_t end = 0;
    if (fields.size() == 5 && readMilliseconds(fields[0], start) && readMilliseconds(fields[1], end) &&
        start <= end) {
      times[normalPath(joinPath(folder, fields[3]))] = end - start;
    }
  }
  return times;
}

}  // namespace

std::vector<std::optional<std::int64_t>> recordedBuildTimes(const FileSystem& disk,
                                                            const Database& database) {
  std::map<std::string_view, TimeByOutput> logs;
  std::vector<std::optional<std::int64_t>> times;
  times.reserve(database.entries.size());
  for (const CompileEntry& entry : database.entries) {
    const auto [log, isNew] = logs.try_emplace(entry.directory);
    if (isNew) log->second = readNinjaLog(disk, entry.directory);
    const auto found = log->second.find(normalPath(entry.output));
    times.push_back(found == log->second.end() ? std::nullopt : std::optional(found->second));
  }
  return times;
}

}  // namespace includelens
