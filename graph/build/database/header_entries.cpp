#include "graph/build/database/header_entries.hpp"

#include <algorithm>
#include <set>

#include "graph/build/database/bazel.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Whether the command compiles a source, but not the entry's own file.
bool compilesAnotherFile(const CompileEntry& entry) {
  bool hasSource = false;
  for (const Flag& flag : parseFlags(entry)) {
    if (flag.meaning != FlagMeaning::input) continue;
    if (baseNameOf(flag.value) == baseNameOf(entry.file)) return false;
    hasSource = hasSource || hasSourceExtension(flag.value);
  }
  return hasSource;
}

}  // namespace

void dropHeaderEntries(std::vector<CompileEntry>& entries) {
  // The plan of `speed-up` adds these for clangd, and nothing builds them.
  std::erase_if(entries, [](const CompileEntry& entry) {
    return entry.output.find("/CMakeFiles/includelens_flags_") != std::string::npos;
  });
  const auto isSource = [](const CompileEntry& entry) { return hasSourceExtension(entry.file); };
  if (std::ranges::all_of(entries, isSource)) return;
  std::set<std::string> objects;
  for (const CompileEntry& entry : entries) {
    if (isSource(entry) && !entry.output.empty()) objects.insert(entry.output);
  }
  std::erase_if(entries, [&](const CompileEntry& entry) {
    if (isSource(entry)) return false;
    // Each of Bazel's real actions has an output.
    const bool isInvented = entry.output.empty() && looksLikeCode(entry.file) &&
                            !isAmong(extensionOf(entry.file), ".S .sx") && isBazelCommand(entry);
    return isInvented || objects.contains(entry.output) || compilesAnotherFile(entry);
  });
}

}  // namespace includelens
