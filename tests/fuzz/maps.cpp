// Feeds every map reader, then the proofs. An input is any number of files, each a line with its name and
// then its text, with a form feed between them.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "graph/doxygen/readers.hpp"
#include "graph/doxygen/run.hpp"
#include "graph/support/input_error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace includelens::doxygen;
  std::string_view input(reinterpret_cast<const char*>(data), size);
  const auto takeUntil = [&](char separator) {
    const std::string_view part = input.substr(0, input.find(separator));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
  };

  std::vector<Drawing> drawings;
  while (!input.empty()) {
    const std::string_view name = takeUntil('\n');
    try {
      for (Drawing& drawing : readDrawings(name, takeUntil('\f'))) drawings.push_back(std::move(drawing));
    } catch (const includelens::InputError&) {
      continue;  // The proper answer to a damaged file.
    }
  }

  MapSet merged;
  mergeRuns({proveRun(drawings, "together", {}),
             proveRun({drawings.begin(), drawings.begin() + drawings.size() / 2}, "half", {})},
            merged);
  for (MapFileId file{}; file < merged.files.size(); ++file) {
    const Side& includes = merged.files[file].includes;
    if (!std::ranges::includes(includes.reach, includes.direct) ||
        merged.includesDirectly(file, file) == true)
      std::abort();
  }
  return 0;
}
