#include "graph/timing/timing_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/support/input_error.hpp"
#include "graph/support/platform/output_file.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/text_key.hpp"

namespace includelens::timing {
namespace {

constexpr int formatVersion = 1;
constexpr std::uint64_t maxTimingBytes = 256 << 20;

std::vector<FileTiming> timingsIn(const nlohmann::json& files) {
  std::vector<FileTiming> timings;
  for (const nlohmann::json& file : files.get_ref<const nlohmann::json::array_t&>()) {
    timings.push_back({file.at("path"), file.at("contents"), file.at("flags"), file.at("changedNs"),
                       file.at("microsecondsPerByte")});
    const float rate = timings.back().microsecondsPerByte;
    if (rate < 0 || !std::isfinite(rate)) throw InputError("it is damaged");
  }
  std::ranges::sort(timings, {}, &FileTiming::path);
  return timings;
}

}  // namespace

std::string timingFileOf(const Database& database) {
  const std::string folder = platform::userCacheFolder();
  if (folder.empty()) return {};
  return fmt::format("{}/includelens/timings/{}.json", folder, keyOfText(platform::realPath(database.path)));
}

std::vector<FileTiming> readTimings(const FileSystem& disk, const std::string& path) {
  if (path.empty() || !disk.exists(path)) return {};
  try {
    const nlohmann::json stored = nlohmann::json::parse(disk.readText(path, maxTimingBytes));
    if (const int version = stored.at("version"); version != formatVersion)
      throw InputError(
          fmt::format("it has version {}, and this includelens reads {}", version, formatVersion));
    return timingsIn(stored.at("files"));
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is damaged");
  }
}

void writeTimings(const std::string& path, const std::vector<FileTiming>& timings) {
  nlohmann::json files = nlohmann::json::array();
  for (const FileTiming& timing : timings) {
    files.push_back({{"path", timing.path},
                     {"contents", timing.contents},
                     {"flags", timing.flags},
                     {"changedNs", timing.changedNs},
                     {"microsecondsPerByte", timing.microsecondsPerByte}});
  }
  // A path that is not UTF-8 comes back as another, so its file counts as untimed.
  const std::string text = nlohmann::json{{"version", formatVersion}, {"files", std::move(files)}}.dump(
      -1, ' ', false, nlohmann::json::error_handler_t::replace);
  platform::writeWholeFile(path, text);
}

}  // namespace includelens::timing
