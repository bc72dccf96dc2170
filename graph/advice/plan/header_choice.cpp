#include "graph/advice/plan/header_choice.hpp"

#include <algorithm>

#include "graph/merged/merged_visibility.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/standard_names.hpp"

namespace includelens::advice {
namespace {

bool isAcceptable(const Project& project, FileId file, FileId header) {
  const std::string& path = project.pathOf(header);
  const auto forbids = [&](const std::string& name) { return hasPathSuffix(path, name); };
  return project[header].includable && header != file &&
         (project[header].isStandard ||
          !isPrivateTo(project.pathOf(file), path, *project[header].names, project.ownership())) &&
         std::ranges::none_of(project[file].names->pragmas.noInclude, forbids);
}

/// Returns the acceptable standard header of this name that the project includes most.
FileId standardHeaderNamed(const Project& project, std::initializer_list<std::string_view> names, FileId file,
                           const FileSet* within) {
  FileId best = noFile;
  for (const std::string_view name : names) {
    for (const FileId header : project.standardHeadersNamed(name)) {
      if (!isAcceptable(project, file, header) || (within != nullptr && !within->has(header))) continue;
      if (best == noFile || project[header].includedAt.size() > project[best].includedAt.size())
        best = header;
    }
  }
  return best;
}

}  // namespace

// A library's own conditions are not tracked, so a header that it pulls in counts only if it is standard.
bool mayInclude(const Project& project, FileId file, FileId header) {
  const ProjectFile& included = project[header];
  const FileSet& reach = project.unconditionalReachOf(file);
  if (!reach.has(header) || !isAcceptable(project, file, header)) return false;
  return included.own || included.isStandard || std::ranges::any_of(included.includedAt, [&](FileLine at) {
           const PlacedInclude* include =
               reach.has(at.file) ? project[at.file].layout.includeAt(at.line) : nullptr;
           return include && !include->conditional;
         });
}

FileId headerFor(const Project& project, std::span<const FileId> providers, FileId file) {
  const FileSet& reach = project.unconditionalReachOf(file);
  for (const FileId provider : providers) {
    if (reach.has(provider) && isAcceptable(project, file, provider)) return provider;
  }
  const auto reached =
      std::ranges::find_if(providers, [&](FileId one) { return project[file].reach.has(one); });
  if (reached == providers.end()) return noFile;
  const ProjectVisibility visible(project, file);
  if (project[*reached].names->pragmas.isPrivate) {
    const FileId header = publicHeaderOf(*reached, visible);
    return mayInclude(project, file, header) ? header : noFile;
  }
  for (const Supplier& supplier : possibleSuppliersOf(providers, visible)) {
    if (mayInclude(project, file, supplier.header)) return supplier.header;
  }
  if (reach.hasAny(providers)) return noFile;
  // The provider is behind a condition, so the header that has the condition stands for it.
  const auto found = std::ranges::find_if(project.includableHeaders(), [&](FileId header) {
    return reach.has(header) && project[header].reach.hasAny(providers) && mayInclude(project, file, header);
  });
  return found == project.includableHeaders().end() ? noFile : *found;
}

// Only <cstring> has `std::memcpy`, whereas for `memcpy` the project's habit decides.
FileId standardHeaderFor(const Project& project, const Reference& reference, FileId file) {
  const std::string_view name = reference.standardHeader;
  const std::string_view cName = reference.use->qualifier.empty() ? cNameOf(name) : "";
  const FileId reached = standardHeaderNamed(project, {name, cName}, file, &project[file].reach);
  return reached != noFile ? reached : standardHeaderNamed(project, {name, cName}, file, nullptr);
}

FileId headerForName(const Project& project, std::string_view name, std::span<const FileId> providers,
                     FileId file) {
  const bool isLibrarys = std::ranges::none_of(providers, [&](FileId one) { return project[one].own; });
  for (const std::string_view owner :
       isLibrarys ? standardHeadersOf(name, true) : std::vector<std::string_view>()) {
    const FileId header = standardHeaderNamed(project, {owner, cNameOf(owner)}, file, &project[file].reach);
    if (header != noFile && project[header].reach.hasAny(providers)) return header;
  }
  return headerFor(project, providers, file);
}

FileId forwardHeaderFor(const Project& project, const Declaration& definition, FileId file) {
  for (const Declaration& other : project.declarationsNamed(definition.name)) {
    const FileId header = other.file;
    if (other.kind != Declaration::Kind::forward || !project[header].own ||
        !isForwardHeader(project.pathOf(header)) || project.scopeOf(other) != project.scopeOf(definition) ||
        !isAcceptable(project, file, header))
      continue;
    // A header beside the definition can be found wherever that can.
    const bool isAtHand = project.unconditionalReachOf(file).has(header) ||
                          folderOf(project.pathOf(header)) == folderOf(project.pathOf(definition.file));
    if (isAtHand && project[header].reachBytes < project[definition.file].reachBytes &&
        !project[header].reach.has(definition.file))
      return header;
  }
  return noFile;
}

}  // namespace includelens::advice
