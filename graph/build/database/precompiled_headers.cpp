#include "graph/build/database/precompiled_headers.hpp"

#include <algorithm>
#include <map>

#include "graph/build/flags/precompiled_flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// From each precompiled header's path, less its suffix, to its source.
using HeaderSources = std::map<std::string, std::string, std::less<>>;

std::string_view withoutExtension(std::string_view path) {
  return path.substr(0, path.size() - extensionOf(path).size());
}

HeaderSources sourcesOfPrecompiled(const FileSystem& disk, const std::vector<CompileEntry>& entries) {
  HeaderSources sources;
  for (const CompileEntry& entry : entries) {
    if (!isAmong(extensionOf(entry.output), ".gch .pch")) continue;
    std::string beside = normalPath(withoutExtension(entry.output));
    if (!disk.isFile(beside)) sources.emplace(std::move(beside), entry.file);
  }
  return sources;
}

/// Returns the header's source if the search for this `-include` meets a PCH first, or else an empty string.
std::string sourceFoundFor(const FileSystem& disk, const Flag& include, const std::vector<Flag>& flags,
                           const std::string& directory, const HeaderSources& sources) {
  std::vector<std::string> folders = {directory};
  for (const FlagMeaning kind : {FlagMeaning::quotedFolder, FlagMeaning::angledFolder}) {
    for (const Flag& flag : flags) {
      if (flag.meaning == kind) folders.push_back(joinPath(directory, flag.value));
    }
  }
  for (const std::string& folder : folders) {
    const std::string path = joinPath(folder, include.value);
    if (const auto found = sources.find(normalPath(path)); found != sources.end()) return found->second;
    if (disk.isFile(path)) break;
  }
  return {};
}

/// Returns the flag's new value, or an empty string if it stays as it is.
std::string relocatedValue(const FileSystem& disk, const Flag& flag, const std::vector<Flag>& flags,
                           const std::string& directory, const HeaderSources& sources) {
  if (flag.meaning == FlagMeaning::include) return sourceFoundFor(disk, flag, flags, directory, sources);
  if (flag.meaning != FlagMeaning::includePrecompiled) return {};
  const auto found = sources.find(normalPath(joinPath(directory, withoutExtension(flag.value))));
  return found == sources.end() ? "" : found->second + ".pch";
}

/// The header that such a flag names, with the precompiled file. It is empty if the header is forced in.
std::string precompiledNameIn(const CompileEntry& entry, FlagMeaning meaning) {
  if (!takesMsvcFlags(entry)) return {};
  const std::vector<Flag> flags = parseFlags(entry);
  const auto header = std::ranges::find(flags, meaning, &Flag::meaning);
  if (header == flags.end() || std::ranges::count(flags, header->value, &Flag::value) > 1) return {};
  const auto file =
      std::ranges::find_if(flags, [](const Flag& flag) { return isAmong(flag.name, "/Fp -Fp"); });
  return inLowerCase(baseNameOf(header->value)) + '\n' +
         (file == flags.end() ? "" : inLowerCase(file->value));
}

bool startsWithIncludeOf(std::string_view text, std::string_view header) {
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    if (withoutBlanks(line).starts_with('#') && line.find("pragma") == line.npos)
      return inLowerCase(line).find(header) != std::string::npos;
  }
  return true;
}

}  // namespace

void markUsersOfPrecompiledHeaders(const FileSystem& disk, std::vector<CompileEntry>& entries) {
  std::vector<std::string> compiled;
  for (const auto& [output, source] : sourcesOfPrecompiled(disk, entries))
    compiled.push_back(disk.realPath(source));
  sortUnique(compiled);
  const auto mayForce = [](std::string_view argument) {
    return argument.starts_with("-include") || argument.starts_with("/FI") || argument.starts_with("-FI");
  };
  for (CompileEntry& entry : entries) {
    if (std::ranges::none_of(entry.arguments, mayForce)) continue;
    const std::vector<Flag> flags = parseFlags(entry);
    const auto forces = [&](const Flag& flag) {
      return forcesPrecompiledHeader(flag, flags, entry, compiled, disk);
    };
    entry.usesPrecompiledHeader =
        std::ranges::any_of(flags, forces) && !compilesHeader(entry) &&
        std::ranges::count(flags, FlagMeaning::makePrecompiled, &Flag::meaning) == 0;
  }
}

void notePrecompiledPrefixes(const FileSystem& disk, std::vector<CompileEntry>& entries) {
  std::map<std::string, std::string> sourcesWithPrefix;
  for (const CompileEntry& entry : entries) {
    const std::string name = precompiledNameIn(entry, FlagMeaning::makePrecompiled);
    if (!name.empty() &&
        !startsWithIncludeOf(disk.readTextOrEmpty(entry.file, 1 << 20), name.substr(0, name.find('\n'))))
      sourcesWithPrefix[name] = entry.file;
  }
  if (sourcesWithPrefix.empty()) return;
  for (CompileEntry& entry : entries) {
    const auto source = sourcesWithPrefix.find(precompiledNameIn(entry, FlagMeaning::usePrecompiled));
    if (source == sourcesWithPrefix.end()) continue;
    entry.defects.push_back("its precompiled header is made from " + source->second +
                            ", whose earlier directives are not followed; move them into the header");
  }
}

void locatePrecompiledHeaders(const FileSystem& disk, std::vector<CompileEntry>& entries) {
  const HeaderSources sources = sourcesOfPrecompiled(disk, entries);
  if (sources.empty()) return;
  for (CompileEntry& entry : entries) {
    const std::vector<Flag> flags = parseFlags(entry);
    std::vector<std::string> arguments = entry.arguments;
    for (const Flag& flag : flags) {
      const std::string value = relocatedValue(disk, flag, flags, entry.directory, sources);
      for (std::size_t at = 0; !value.empty() && at < arguments.size(); ++at) {
        // A value views the argument that it came from.
        if (entry.arguments[at].data() == flag.value.data()) arguments[at] = value;
      }
    }
    entry.arguments = std::move(arguments);
  }
}

}  // namespace includelens
