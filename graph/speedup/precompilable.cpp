#include "graph/speedup/precompilable.hpp"

#include <algorithm>
#include <map>

#include "graph/names/include_spelling.hpp"

namespace includelens::advice {
namespace {

/// A shorter history says too little. A file seldom changes if, once made, at most one commit in so many
/// changed it.
constexpr std::size_t commitsPerChange = 100;

/// Generated code names a library's inner headers, and a conditional include may fail elsewhere.
const PlacedInclude* plainIncludeAt(const Project& project, FileLine at) {
  if (project[at.file].unbuilt || !project.ownership().isProjectFile(project.pathOf(at.file))) return nullptr;
  const PlacedInclude* include = project[at.file].layout.includeAt(at.line);
  return include != nullptr && !include->conditional && include->style != IncludeStyle::computed ? include
                                                                                                 : nullptr;
}

bool affectsLaterCode(const ProjectFile& file) {
  return !file.isStandard &&
         (file.definesSymbols || file.usesNamespace || file.codePragmas || (file.own && file.definesObjects));
}

bool isPrecompilable(const Project& project, FileId header, const ChangeHistory& history) {
  const ProjectFile& file = project[header];
  // A header such as <QString> has no guard, but only includes one that has.
  const bool repeats = !project.scan().isGuarded(header) && (file.own || file.ownBytes > 0);
  const auto isPlain = [&](FileLine at) { return plainIncludeAt(project, at) != nullptr; };
  if (file.isSource || repeats || affectsLaterCode(file) || std::ranges::none_of(file.includedAt, isPlain))
    return false;
  bool isStable = true;
  file.reach.forEachNotIn({}, [&](FileId reached) {
    if (!project[reached].own) return;
    const std::string& path = project.pathOf(reached);
    isStable &= history.commits >= commitsPerChange && project.ownership().isProjectFile(path) &&
                history.commitsChanging(path) <= 1 + history.commits / commitsPerChange &&
                !affectsLaterCode(project[reached]);
  });
  return isStable;
}

}  // namespace

std::vector<FileId> precompilableHeaders(const Project& project, const ChangeHistory& history) {
  std::vector<FileId> headers = project.scan().files();
  std::erase_if(headers, [&](FileId header) { return !isPrecompilable(project, header, history); });
  return headers;
}

std::optional<std::string> spellingFromAnywhere(const Project& project, FileId header,
                                                const Scan::Resolver& resolve) {
  std::map<std::string, std::size_t> uses;
  for (const FileLine at : project[header].includedAt) {
    if (const PlacedInclude* include = plainIncludeAt(project, at))
      ++uses[delimited(include->name, include->style)];
  }
  std::erase_if(uses, [&](const auto& use) {
    const std::string_view name = std::string_view(use.first).substr(1, use.first.size() - 2);
    const IncludeStyle style = use.first[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted;
    return resolve(name, style, "/no folder/pch.h") != project.pathOf(header);
  });
  if (uses.empty()) return std::nullopt;
  return std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

}  // namespace includelens::advice
