#include "graph/check/name_findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/advice/plan/header_choice.hpp"
#include "graph/check/unused_includes.hpp"
#include "graph/lex/include_lines.hpp"
#include "graph/merged/merged_visibility.hpp"
#include "graph/names/include_spelling.hpp"
#include "graph/names/include_uses.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/unit_visibility.hpp"
#include "graph/project/edit_policy.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// A file as its nearest unit reads it. The visibility must outlive it.
class ReadFile {
public:
  ReadFile(const Scan& scan, FileId file, const Visibility& visible)
      : scan_(scan),
        file_(file),
        unit_(scan.nearestReaderOf(file)),
        text_(scan.textOf(file)),
        tokens_(tokenizeCode(text_)),
        names_(tokens_, scan.skippedBranches(file, unit_), visible) {}

  const CompiledNames& names() const { return names_; }

  std::vector<MissingInclude> missingIncludes(bool isStrict) const {
    // A header with no guard is inserted like a macro, and so is meant to rely on its includer.
    if (!scan_.isSource(file_) && !hasSourceExtension(scan_.pathOf(file_)) && !scan_.isGuarded(file_))
      return {};
    if (!scan_.isExact(unit_)) return {};
    const bool isC = !scan_.setups().setupFor(scan_.database().entries[unit_]).toolchain->dialect().cplusplus;
    std::vector<MissingInclude> missing = missingIncludesOf(names_, {isC, isStrict});
    // What a module exports is not in the index.
    if (!missing.empty() && !moduleLinesOf(text_).empty()) missing.clear();
    return missing;
  }

private:
  const Scan& scan_;
  FileId file_;
  UnitIndex unit_;
  std::string text_;
  TokenizedText tokens_;
  CompiledNames names_;
};

Finding findingOf(const Snapshot& snapshot, FileId file, const MissingInclude& missing,
                  const std::string& headerPath) {
  static constexpr std::string_view causes[] = {
      "only a library's header happens to bring", "only a precompiled or forced header brings",
      "only what was read before this file brings", "this file does not include itself"};
  const std::string header = missing.standardHeader.empty()
                                 ? snapshot.shownPath(headerPath)
                                 : delimited(missing.standardHeader, IncludeStyle::angled);
  return {.kind = CheckKind::missingInclude,
          .at = {file, missing.line},
          .message = fmt::format("`{}` needs {}, which {}", missing.name, header,
                                 causes[static_cast<int>(missing.cause)]),
          .unit = snapshot.scan()->nearestReaderOf(file),
          .subject = std::string(baseNameOf(header))};
}

Finding findingOf(const Scan& scan, FileId file, const PlacedInclude& include) {
  return {.kind = CheckKind::unusedInclude,
          .at = {file, include.line},
          .message = fmt::format("this file uses nothing from {}", delimited(include.name, include.style)),
          .unit = scan.nearestReaderOf(file),
          .subject = include.name};
}

}  // namespace

std::vector<MissingInclude> missingIncludesIn(const IndexedGraph& graph, FileId file, bool isStrict) {
  return ReadFile(graph.scan(), file, MergedVisibility(graph, file)).missingIncludes(isStrict);
}

NodeId headerToInclude(const IndexedGraph& graph, FileId file, const MissingInclude& missing) {
  if (missing.header == noFile) return noFile;
  std::vector<NodeId> headers{missing.header};
  for (std::size_t next = 0; next < headers.size(); ++next) {
    if (advice::isAcceptable(graph, file, headers[next])) return headers[next];
    const Node& header = graph[headers[next]];
    for (const NodeLine at :
         header.includedByLibrariesAt.empty() ? header.includedAt : header.includedByLibrariesAt) {
      if (std::ranges::count(headers, at.file) == 0) headers.push_back(at.file);
    }
  }
  return missing.header;
}

std::vector<Finding> findByNames(const Snapshot& snapshot, const FileRoles& roles,
                                 const TaskControl& control) {
  const CheckSettings& settings = snapshot.checkSettings();
  if (!settings.isOn(CheckKind::missingInclude) && !settings.isOn(CheckKind::unusedInclude)) return {};
  const advice::Project project(snapshot, {.hasUnbuiltIncluders = false}, control);
  std::vector<FileId> files = project.scan().files();
  std::erase_if(files, [&](FileId file) { return !roles.isChecked(file) || !project.mayEdit(file); });
  std::vector<std::vector<Finding>> byFile(files.size());
  std::vector<IncludeSurvey> surveys(settings.isOn(CheckKind::unusedInclude) ? files.size() : 0);
  parallelFor(control, "Matching names with includes", files.size(), [&](std::size_t at, unsigned) {
    const MergedVisibility visible(project, files[at]);
    const ReadFile read(project.scan(), files[at], visible);
    if (!surveys.empty()) surveys[at] = surveyIncludes(project, files[at], read.names());
    if (!settings.isOn(CheckKind::missingInclude)) return;
    for (const MissingInclude& missing : read.missingIncludes(settings.wantsDirectIncludes)) {
      const NodeId header = headerToInclude(project, files[at], missing);
      byFile[at].push_back(
          findingOf(snapshot, files[at], missing, header == noFile ? "" : project.pathOf(header)));
    }
  });
  std::vector<Finding> findings;
  for (const std::vector<Finding>& some : byFile) append(findings, some);
  if (surveys.empty()) return findings;
  for (const auto [file, line] : unusedAmong(project, surveys, control))
    findings.push_back(findingOf(project.scan(), file, *project.includeAt({file, line})));
  return findings;
}

std::vector<Finding> findByNamesInFile(const Snapshot& snapshot, FileId file, const TaskControl& control) {
  const CheckSettings& settings = snapshot.checkSettings();
  const Scan& scan = snapshot.requireScan();
  const NameIndex index = snapshot.names();
  const UnitIndex unit = scan.nearestReaderOf(file);
  if (!settings.isOn(CheckKind::missingInclude) && !settings.isOn(CheckKind::unusedInclude)) return {};
  const UnitVisibility visible(index, file, unit, control);
  const ReadFile read(scan, file, visible);
  std::vector<Finding> findings;
  if (settings.isOn(CheckKind::missingInclude)) {
    for (const MissingInclude& missing : read.missingIncludes(settings.wantsDirectIncludes))
      findings.push_back(
          findingOf(snapshot, file, missing,
                    missing.header == noFile ? "" : visible[publicHeaderOf(missing.header, visible)].path));
  }
  if (!settings.isOn(CheckKind::unusedInclude) ||
      (!hasSourceExtension(scan.pathOf(file)) &&
       isPublicHeader(snapshot, snapshot.installedPaths(), scan.pathOf(file))))
    return findings;
  const std::shared_ptr<const FileNames> names = index.namesOf(file);
  const SpareHeaderTest mayBeSpare(read.names());
  for (const IncludeUse& use : includeUsesOf(index, file, unit, control).includes) {
    const PlacedInclude* include = names->layout.includeAt(use.line);
    if (include != nullptr && !include->conditional && use.names.empty() && !isNeeded(use) &&
        mayBeSpare(visible[*scan.find(use.path)]))
      findings.push_back(findingOf(scan, file, *include));
  }
  return findings;
}

}  // namespace includelens
