// Times the loading of 5,000 generated edgeless maps against merely reading them.
#include <chrono>
#include <cstdio>

#include "graph/doxygen/load_maps.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "tests/graph/doxygen/generated_maps.hpp"

namespace {

using namespace includelens;

/// The least and the median seconds of several runs.
std::pair<double, double> timeRuns(const std::function<void()>& work) {
  std::vector<double> seconds;
  for (int run = 0; run < 7; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(seconds.begin(), seconds.end());
  return {seconds.front(), seconds[seconds.size() / 2]};
}

}  // namespace

int main() {
  constexpr std::size_t wantedMaps = 5000;
  const platform::TemporaryFolder folder;
  std::vector<std::string> paths;
  std::size_t bytes = 0;
  for (const auto& [name, text] : test::generateMaps(test::RandomProject(1, 3600, 10), 50, true)) {
    if (paths.size() == wantedMaps) break;
    paths.push_back(folder.write(name, text));
    bytes += text.size();
  }

  std::string text;
  const auto reading = timeRuns([&] {
    for (const std::string& path : paths) platform::readFileInto(path, 1 << 20, text);
  });
  std::shared_ptr<const doxygen::LoadedMaps> loaded;
  const auto loading =
      timeRuns([&] { loaded = doxygen::loadMaps(realFileSystem(), {folder.path()}, {.jobs = 1}); });
  std::size_t edges = 0;
  for (const doxygen::MappedFile& file : loaded->files) edges += file.includes.direct.size();

  fmt::print("{} maps, {:.1f} MB, {} edges proved, {} problems, one thread\n", loaded->maps, bytes / 1e6,
             edges, loaded->problems.size());
  fmt::print("read  {:.3f} s (median {:.3f})\n", reading.first, reading.second);
  fmt::print("load  {:.3f} s (median {:.3f}), {:.1f} times reading\n", loading.first, loading.second,
             loading.first / reading.first);
  return loaded->maps == wantedMaps && loaded->problems.empty() ? 0 : 1;
}
