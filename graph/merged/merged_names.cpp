// Reads a Project's files as they were scanned, and indexes what they declare.
#include <algorithm>

#include <fmt/format.h>

#include "graph/merged/merged_graph.hpp"
#include "graph/names/name_index.hpp"
#include "graph/names/text/banner.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/encoding.hpp"

namespace includelens::advice {
namespace {

constexpr std::uint64_t maxBytesIndexedUnasked = 32'000'000;

}  // namespace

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

bool affordsWholeIndex(const Scan& scan) { return scan.distinctBytes() <= maxBytesIndexedUnasked; }

bool affordsIndexAround(const Scan& scan, FileId file) {
  if (affordsWholeIndex(scan)) return true;
  FileSet counted;
  std::uint64_t bytes = 0;
  for (const UnitIndex unit : scan.readersOf(file)) {
    for (const FileId read : scan.filesOf(unit)) {
      if (!counted.has(read)) bytes += scan.stampOf(read).size;
      counted.add(read);
    }
    if (bytes > maxBytesIndexedUnasked) return false;
  }
  return true;
}

void Project::readFile(const NameIndex& index, FileId id, NameIndex::Retention retention) {
  ProjectFile& file = files_[id];
  const std::string text = file.editable || file.unbuilt ? textOf(id) : "";
  file.names =
      file.unbuilt ? std::make_shared<const FileNames>(text, id, false) : index.namesOf(id, retention);
  const FileNames& names = *file.names;
  file.indexed = true;
  file.editable = file.editable && !text.empty() && bytesOf(id).ends_with(text) && !saysItIsGenerated(text);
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

void Project::gatherMentions(FileId id) {
  using enum NameMention::Kind;
  const ProjectFile& file = files_[id];
  const FileDeclarations& declared = file.names->declared;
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
  const auto retention =
      affordsWholeIndex(*scan_) ? NameIndex::Retention::lasting : NameIndex::Retention::whileInUse;
  parallelFor(control, "Indexing names", ids.size(),
              [&](std::size_t item, unsigned) { readFile(index, ids[item], retention); });
  std::vector<const FileNames*> names;
  for (const FileId id : ids) {
    names.push_back(files_[id].names.get());
    gatherMentions(id);
  }
  declarations_ = DeclarationTable(names);
  std::ranges::stable_sort(mentions_, {}, &NameMention::name);
  findOwnReach(true, control);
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

std::span<const NameMention> Project::mentionsOf(NameKey name) const {
  return std::ranges::equal_range(mentions_, name, {}, &NameMention::name);
}

}  // namespace includelens::advice
