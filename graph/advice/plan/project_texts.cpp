// Reads a Project's files as they were scanned, and indexes what they declare.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "graph/advice/plan/project.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/sorted.hpp"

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

void Project::readFile(FileId id, std::vector<Declaration>& declarations,
                       std::vector<NameMention>& mentions) {
  using enum NameMention::Kind;
  ProjectFile& file = files_[id];
  const std::string text = textOf(id);
  const TokenizedText tokens = tokenizeCode(text);
  file.indexed = true;
  file.editable = file.editable && !text.empty() && bytesOf(id).ends_with(text);
  if (file.own) file.layout = layoutOf(text, tokens);
  for (Link& link : file.links) {
    const PlacedInclude* include = file.layout.includeAt(link.line);
    link.conditional = include && include->conditional;
  }

  FileDeclarations declared = declarationsOf(tokens);
  file.definesObjects = file.own && declared.definesObjects;
  file.definesSymbols = file.mayExtend() && declared.definesSymbols;
  file.usesNamespace = file.own && declared.usesNamespace;
  file.scopes = std::move(declared.scopes);
  if (file.mayExtend()) file.extensions = std::move(declared.extensions);
  for (Declaration& declaration : declared.declarations) {
    declaration.file = id;
    if (file.own || declaration.kind != Declaration::Kind::member) declarations.push_back(declaration);
  }
  if (file.own || file.mayExtend()) {
    for (const NameKey name : sortedUnique(std::move(declared.templateCalls)))
      mentions.push_back({name, id, templateCall});
  }

  const DirectiveEffects effects = directiveEffectsOf(tokens);
  file.codePragmas = effects.codePragmas;
  if (file.own) file.warningPragmas = effects.warningPragmas;
  for (const std::string_view name : effects.tested) mentions.push_back({keyOf(name), id, tested});
  for (const DirectiveEffects::Macro& macro : effects.macros) {
    if (file.mayExtend())
      file.macros.push_back({std::string(macro.name), macro.overrides, macro.isUndefinedFirst});
    if (!macro.isDefined) mentions.push_back({keyOf(macro.name), id, undefined});
  }
}

void Project::readFiles(std::optional<FileId> focus, const TaskControl& control) {
  const FileSet chosen = filesBearingOn(focus);
  std::vector<FileId> ids = ids_;
  std::erase_if(ids, [&](FileId id) { return !chosen.has(id); });
  std::vector<std::vector<Declaration>> declarations(ids.size());
  std::vector<std::vector<NameMention>> mentions(ids.size());
  parallelFor(control, "Indexing names", ids.size(),
              [&](std::size_t item, unsigned) { readFile(ids[item], declarations[item], mentions[item]); });
  for (std::size_t item = 0; item < ids.size(); ++item) {
    append(declarations_, std::exchange(declarations[item], {}));
    append(mentions_, std::exchange(mentions[item], {}));
  }
  std::ranges::stable_sort(declarations_, {}, &Declaration::name);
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

std::span<const Declaration> Project::declarationsNamed(NameKey name) const {
  return std::ranges::equal_range(declarations_, name, {}, &Declaration::name);
}

std::span<const NameMention> Project::mentionsOf(NameKey name) const {
  return std::ranges::equal_range(mentions_, name, {}, &NameMention::name);
}

}  // namespace includelens::advice
