// Reads a Project's files as they were scanned, and indexes what they declare.
#include <algorithm>

#include <fmt/core.h>

#include "graph/advice/plan/project.hpp"
#include "graph/names/name_index.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/encoding.hpp"

namespace includelens::advice {

void Project::requireUnchanged(FileId file) const {
  const FileStatus status = scan_->fileSystem().statusOf(pathOf(file));
  if (status.kind == FileKind::other || status.stamp == files_[file].stamp) return;
  throw InputError(
      fmt::format("{} was {} while the edits were being planned, so they may not apply. Try again.",
                  shownPath(file), status.kind == FileKind::missing ? "deleted" : "changed"));
}

std::string Project::bytesOf(FileId file) const {
  std::string bytes;
  try {
    scan_->fileSystem().readFileInto(pathOf(file), scan::limits::sourceBytes, bytes);
  } catch (const InputError&) {
    bytes.clear();
  }
  requireUnchanged(file);
  return bytes;
}

std::string Project::textOf(FileId file) const {
  std::string text = bytesOf(file);
  try {
    decodeText(text);
  } catch (const InputError&) {
    text.clear();
  }
  return text;
}

bool affordsWholeIndex(const Scan& scan) {
  constexpr std::uint64_t maxBytes = 32'000'000;
  return scan.distinctBytes() <= maxBytes;
}

void Project::readFile(const NameIndex& index, FileId id, bool addsToIndex) {
  ProjectFile& file = files_[id];
  if (!file.unbuilt) file.names = index.peek(id);
  const std::string text = file.editable || !file.names ? textOf(id) : "";
  if (!file.names) {
    file.names = addsToIndex && !file.unbuilt ? index.namesOf(id)
                                              : std::make_shared<const FileNames>(text, id, !file.own);
  }
  const FileNames& names = *file.names;
  file.indexed = true;
  file.editable = file.editable && !text.empty() && bytesOf(id).ends_with(text);
  if (file.own) file.layout = names.layout;
  for (Link& link : file.links) {
    const PlacedInclude* include = file.layout.includeAt(link.line);
    link.conditional = include && include->conditional;
  }
  file.definesObjects = file.own && names.declared.definesObjects;
  file.definesSymbols = file.mayExtend() && names.declared.definesSymbols;
  file.usesNamespace = file.own && names.declared.usesNamespace;
  file.codePragmas = names.codePragmas;
  if (file.own) file.warningPragmas = names.warningPragmas;
  if (file.mayExtend()) {
    file.extensions = names.declared.extensions;
    file.macros = names.macros;
  }
}

void Project::gatherNames(FileId id) {
  using enum NameMention::Kind;
  const ProjectFile& file = files_[id];
  const FileDeclarations& declared = file.names->declared;
  declarations_.insert(declarations_.end(), declared.declarations.begin(), declared.declarations.end());
  if (file.own || file.mayExtend()) {
    for (const NameKey name : declared.templateCalls) mentions_.push_back({name, id, templateCall});
  }
  for (const NameKey name : file.names->testedMacros) mentions_.push_back({name, id, tested});
  for (const MacroSetting& macro : file.names->macros) {
    if (!macro.isDefined) mentions_.push_back({keyOf(macro.name), id, undefined});
  }
}

void Project::readFiles(const NameIndex& index, std::optional<FileId> focus, const TaskControl& control) {
  const FileSet chosen = filesBearingOn(focus);
  std::vector<FileId> ids = ids_;
  std::erase_if(ids, [&](FileId id) { return !chosen.has(id); });
  // A server would otherwise hold the names of a whole large project for good, after one request.
  const bool addsToIndex = affordsWholeIndex(*scan_);
  parallelFor(control, "Indexing names", ids.size(),
              [&](std::size_t item, unsigned) { readFile(index, ids[item], addsToIndex); });
  for (const FileId id : ids) gatherNames(id);
  std::ranges::stable_sort(declarations_, {}, &Declaration::name);
  declaredNames_.reserve(declarations_.size());
  for (const Declaration& declaration : declarations_) declaredNames_.push_back(declaration.name);
  std::ranges::stable_sort(mentions_, {}, &NameMention::name);
  parallelFor(control, {}, ids.size(), [&](std::size_t item, unsigned) {
    if (files_[ids[item]].own) files_[ids[item]].unconditionalReach = ownReach(ids[item], false);
  });
}

// A header that includes a push and then its pop leaves nothing behind.
void Project::inheritPragmas() {
  std::vector<FileId> order = ids_;
  std::ranges::stable_sort(order, {}, [this](FileId id) { return files_[id].rank; });
  for (const FileId id : order) {
    LastingPragmas& pragmas = files_[id].codePragmas;
    for (const Link& link : files_[id].links) {
      pragmas.depth += std::clamp(files_[link.target].codePragmas.depth, -1, 1);
      pragmas.sets |= files_[link.target].codePragmas.sets;
    }
  }
}

std::span<const std::reference_wrapper<const Declaration>> Project::declarationsNamed(NameKey name) const {
  const auto named = std::ranges::equal_range(declaredNames_, name);
  return std::span(declarations_).subspan(named.begin() - declaredNames_.begin(), named.size());
}

std::span<const NameMention> Project::mentionsOf(NameKey name) const {
  return std::ranges::equal_range(mentions_, name, {}, &NameMention::name);
}

}  // namespace includelens::advice
