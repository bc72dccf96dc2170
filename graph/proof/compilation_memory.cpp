#include "graph/proof/compilation_memory.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/scan/scan.hpp"
#include "graph/support/text_key.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxDigestedBytes = 1 << 30;

std::string installedFileText(const std::string& path) {
  const FileStamp stamp = platform::statusOf(path).stamp;
  return fmt::format("{} {} {}\n", platform::realPath(path), stamp.size, stamp.modifiedNs);
}

}  // namespace

CompilationMemory::CompilationMemory(std::shared_ptr<const SetupProvider> setups, Stabiliser stable,
                                     SymbolTable& symbols)
    : setups_(std::move(setups)), stable_(std::move(stable)), symbols_(symbols) {
  for (const std::string& path : setups_->inputs()) {
    if (realFileSystem().isFile(path)) installation_ += installedFileText(path);
  }
}

std::string CompilationMemory::digestOf(const std::string& path, const FileStamp& stamp) {
  std::unique_lock lock(mutex_);
  if (const auto known = digests_.find(path); known != digests_.end() && known->second.first == stamp)
    return known->second.second;
  lock.unlock();
  std::string digest;
  try {
    std::string bytes;
    platform::readFileInto(path, maxDigestedBytes, bytes);
    digest = keyOfText(stable_(std::move(bytes)));
  } catch (const InputError&) {
    digest = "unreadable";
  }
  lock.lock();
  digests_[path] = {stamp, digest};
  return digest;
}

void CompilationMemory::forgetTemporaryFiles() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(digests_, [&](const auto& known) { return stable_(known.first) != known.first; });
}

bool CompilationMemory::describeReading(const CompileEntry& source, Key& key, std::string& description) {
  const PreprocessorSetup setup = setups_->setupFor(source);
  if (!setup.inexactBecause.empty()) return false;
  auto out = std::back_inserter(description);
  fmt::format_to(out, "{}\n{}\n{}\n", joinWords(source.arguments, Quoting::shell),
                 setup.toolchain->predefinedMacros(), fmt::join(setup.macroDirectives, "\n"));
  const auto describe = [&](const std::string& path) {
    const FileStamp& stamp = key.files.try_emplace(path, platform::statusOf(path).stamp).first->second;
    fmt::format_to(out, "\n{} {}", path, digestOf(path, stamp));
  };
  const UnitIndex unit{};
  const auto scan =
      Scan::run(realFileSystem(), std::make_shared<const Database>(Database{.entries = {source}}), setups_,
                {}, {.jobs = 1});
  const UnitGraph graph = scan->graphOf(unit);
  std::size_t entry = 0;
  for (const std::span<const std::uint32_t> branches : scan->branchesByEntry(unit)) {
    describe(scan->pathOf(graph.entries[entry++].file));
    fmt::format_to(out, " {}", fmt::join(branches, " "));
  }
  for (const FileId file : scan->embeddedBy(unit)) describe(scan->pathOf(file));
  fmt::format_to(out, "\n{} unresolved\n", scan->unresolvedIncludes().size());
  return entry > 0;
}

CompilationMemory::Key CompilationMemory::keyOf(const platform::ProcessRequest& request,
                                                std::span<const CompileEntry> sources) {
  std::string description =
      fmt::format("{} {}\n{}{}{}\n{}\n", compilationFormat, std::hash<std::string_view>()("hash"),
                  installation_, installedFileText(request.arguments[0]), request.directory,
                  joinWords(request.arguments, Quoting::shell));
  for (const std::string& variable : request.environment) {
    if (!isAmong(variable.substr(0, variable.find('=')), "TMPDIR TMP TEMP")) description += variable + '\n';
  }
  Key key;
  for (const CompileEntry& source : sources) {
    if (!describeReading(source, key, description)) return {};
  }
  key.name = keyOfText(stable_(std::move(description)));
  return key;
}

// An entry starts with a line for each file that the compiler read beyond the scanner's, such as a
// sanitizer's list. An empty line ends those.
std::optional<Compilation> CompilationMemory::recall(const Key& key) {
  const std::optional<std::string> entry = key.name.empty() ? std::nullopt : kept_.find(key.name);
  if (!entry) return {};
  for (std::string_view rest = *entry; rest.find('\n') != rest.npos;) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.empty()) return compilationIn(rest, symbols_);
    const std::string path(line.substr(line.find(' ') + 1));
    if (!line.starts_with(digestOf(path, platform::statusOf(path).stamp))) break;
  }
  return {};
}

void CompilationMemory::remember(const Key& key, const Compilation& result,
                                 const std::vector<std::string>& filesRead) {
  const auto isUnchanged = [](const auto& file) {
    return platform::statusOf(file.first).stamp == file.second;
  };
  if (key.name.empty() || !std::ranges::all_of(key.files, isUnchanged)) return;
  std::string entry;
  for (const std::string& written : filesRead) {
    if (key.files.contains(written)) continue;
    const std::string path = platform::realPath(written);
    const FileStatus status = platform::statusOf(path);
    if (key.files.contains(path) || status.kind != FileKind::regular) continue;
    // A later run has no such file to compare.
    if (stable_(path) != path) return;
    entry += fmt::format("{} {}\n", digestOf(path, status.stamp), path);
  }
  kept_.keep(key.name, entry + '\n' + bytesOf(result, symbols_));
}

}  // namespace includelens
