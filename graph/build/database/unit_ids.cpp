#include "graph/build/database/unit_ids.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "graph/build/database/bazel.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// FNV-1a, since std::hash may differ between builds.
std::string fingerprintOf(std::span<const std::string> texts) {
  std::uint32_t hash = 2166136261U;
  for (const std::string& text : texts) {
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    hash *= 16777619U;
  }
  return fmt::format("{:06x}", hash >> 8);
}

/// The target, where the output's folders give it away as those of CMake, Meson and Bazel do.
std::string labelOf(const CompileEntry& entry) {
  if (entry.output.empty()) return fingerprintOf(entry.arguments);
  std::string_view previous;
  for (const std::string_view part : fieldsOf(displayPath(entry.directory, folderOf(entry.output)), "/")) {
    if (part.ends_with(".dir") || part.ends_with(".p")) return std::string(part.substr(0, part.rfind('.')));
    if (previous == "_objs") return std::string(part);
    previous = part;
  }
  return std::string(baseNameOf(entry.output));
}

/// Corrects only the case: a path that goes through a link is returned as it is.
std::string withStoredCase(const FileSystem& disk, std::string path) {
  std::string real = disk.realPath(path);
  return caselessKeyOf(real) == caselessKeyOf(path) ? std::move(real) : std::move(path);
}

template <typename Suffix>
void separateEqualIds(std::span<CompileEntry> entries, Suffix suffixFor) {
  std::unordered_map<std::string, std::size_t> uses;
  for (const CompileEntry& entry : entries) ++uses[entry.id];
  if (uses.size() == entries.size()) return;
  for (CompileEntry& entry : entries) {
    if (uses[entry.id] > 1) entry.id += suffixFor(entry);
  }
}

}  // namespace

void assignUnitIds(const FileSystem& disk, std::span<CompileEntry> entries, const std::string& root) {
  const bool ignoresCase = !root.empty() && disk.ignoresCase(root);
  for (CompileEntry& entry : entries) {
    const bool isInExecroot = runsInExecroot(entry);
    const std::string& top = isInExecroot ? entry.directory : root;
    std::string source = normalPath(entry.file);
    // The root has its stored case, but Bazel's execroot is spelled as its sources are.
    if (ignoresCase && !isInExecroot) source = withStoredCase(disk, std::move(source));
    entry.id = fmt::format("{}#{}", displayPath(top, source), labelOf(entry));
  }
  separateEqualIds(entries, [](const CompileEntry& entry) {
    return "-" + fingerprintOf({entry.output.empty() ? &entry.directory : &entry.output, 1});
  });
  separateEqualIds(entries, [](const CompileEntry& entry) { return "-" + fingerprintOf(entry.arguments); });
  std::unordered_map<std::string, int> repeats;
  separateEqualIds(entries, [&](const CompileEntry& entry) {
    const int repeat = ++repeats[entry.id];
    return repeat == 1 ? std::string() : fmt::format("~{}", repeat);
  });
}

}  // namespace includelens
