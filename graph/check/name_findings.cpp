#include "graph/check/name_findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/advice/plan/draft.hpp"
#include "graph/advice/plan/header_choice.hpp"
#include "graph/advice/plan/keep_reason.hpp"
#include "graph/lex/include_lines.hpp"
#include "graph/merged/merged_visibility.hpp"
#include "graph/names/include_spelling.hpp"
#include "graph/names/include_uses.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/names/unit_visibility.hpp"
#include "graph/project/edit_policy.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::vector<MissingInclude> missingIncludesIn(const Scan& scan, FileId file, const Visibility& visible,
                                              bool isStrict) {
  // A header with no guard is inserted like a macro, and so is meant to rely on its includer.
  if (!scan.isSource(file) && !hasSourceExtension(scan.pathOf(file)) && !scan.isGuarded(file)) return {};
  const UnitIndex unit = scan.nearestReaderOf(file);
  if (!scan.isExact(unit)) return {};
  const std::string text = scan.textOf(file);
  if (!moduleLinesOf(text).empty()) return {};  // What a module exports is not in the index.
  const bool isC = !scan.setups().setupFor(scan.database().entries[unit]).toolchain->dialect().cplusplus;
  return missingIncludesOf({tokenizeCode(text), scan.skippedBranches(file, unit), isC, isStrict}, visible);
}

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

/// Whether the header declares a name that the text has, even if another header gets the credit for it.
bool declaresNameOf(const std::string& text, const std::string& path, const FileNames& header) {
  const auto isItsName = [&](std::string_view name) {
    return isAmong(baseNameOf(path), fmt::format("{} {}", name, cNameOf(name)));
  };
  const auto isPlain = [](const Declaration& one) {
    return one.kind != Declaration::Kind::member && one.kind != Declaration::Kind::space;
  };
  const bool isStandard = isStandardHeaderName(baseNameOf(path));
  const bool hasBasics =
      std::ranges::any_of(fieldsOf("cstddef cstdio cstdlib cstring ctime cwchar", " "), isItsName);
  return std::ranges::any_of(tokenizeCode(text).code, [&](const CodeToken& token) {
    if (hasBasics && isAmong(token.text, "size_t NULL")) return true;
    return token.isName() &&
           (isStandard ? std::ranges::any_of(standardHeadersOf(token.text, true), isItsName)
                       : std::ranges::any_of(header.declarationsNamed(keyOf(token.text)), isPlain));
  });
}

// A line is unused if it can go, together with those found before it, and its own file needs nothing new.
void addUnusedIncludes(const advice::Project& project, std::span<const FileId> files,
                       std::vector<Finding>& findings, const TaskControl& control) {
  const advice::Needs needs = advice::findNeeds(project, control);
  advice::Draft draft(project, needs);
  for (const FileId file : files) {
    control.throwIfCancelled();
    for (const PlacedInclude& include : project.layoutOf(file).includes) {
      const NodeLine line{file, include.line};
      const auto isNamed = [&](const advice::Need& need) {
        return need.user == line.file && !need.names.empty() &&
               std::ranges::count(need.providers, project.targetAt(line)) > 0;
      };
      if (advice::reasonToKeep(project, needs, line, false) || std::ranges::any_of(needs[file], isNamed))
        continue;
      const NodeId target = project.targetAt(line);
      if (declaresNameOf(project.textOf(file), project.pathOf(target), project.namesOf(target))) continue;
      const advice::Outcome outcome = draft.tryRemoving({&line, 1});
      const AdviceKind kind = advice::kindOf(project, needs, line, outcome.repairs);
      if (outcome.impossible || (kind != AdviceKind::remove && kind != AdviceKind::move)) continue;
      draft.remove({&line, 1});
      findings.push_back(findingOf(project.scan(), file, include));
    }
  }
}

}  // namespace

std::vector<MissingInclude> missingIncludesIn(const IndexedGraph& graph, FileId file, bool isStrict) {
  return missingIncludesIn(graph.scan(), file, MergedVisibility(graph, file), isStrict);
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
  const advice::Project project(snapshot, std::nullopt, control);
  std::vector<FileId> files = project.scan().files();
  std::erase_if(files, [&](FileId file) { return !roles.isChecked(file) || !project.mayEdit(file); });
  std::vector<std::vector<Finding>> byFile(settings.isOn(CheckKind::missingInclude) ? files.size() : 0);
  parallelFor(control, "Looking for missing includes", byFile.size(), [&](std::size_t at, unsigned) {
    for (const MissingInclude& missing :
         missingIncludesIn(project, files[at], settings.wantsDirectIncludes)) {
      const NodeId header = headerToInclude(project, files[at], missing);
      byFile[at].push_back(
          findingOf(snapshot, files[at], missing, header == noFile ? "" : project.pathOf(header)));
    }
  });
  std::vector<Finding> findings;
  for (const std::vector<Finding>& some : byFile) append(findings, some);
  if (settings.isOn(CheckKind::unusedInclude)) addUnusedIncludes(project, files, findings, control);
  return findings;
}

std::vector<Finding> findByNamesInFile(const Snapshot& snapshot, FileId file, const TaskControl& control) {
  const CheckSettings& settings = snapshot.checkSettings();
  const Scan& scan = snapshot.requireScan();
  const NameIndex index = snapshot.names();
  const UnitIndex unit = scan.nearestReaderOf(file);
  std::vector<Finding> findings;
  if (settings.isOn(CheckKind::missingInclude)) {
    const UnitVisibility visible(index, file, unit, control);
    for (const MissingInclude& missing : missingIncludesIn(scan, file, visible, settings.wantsDirectIncludes))
      findings.push_back(
          findingOf(snapshot, file, missing,
                    missing.header == noFile ? "" : visible[publicHeaderOf(missing.header, visible)].path));
  }
  if (!settings.isOn(CheckKind::unusedInclude) ||
      (!hasSourceExtension(scan.pathOf(file)) &&
       isPublicHeader(snapshot, snapshot.installedPaths(), scan.pathOf(file))))
    return findings;
  const std::shared_ptr<const FileNames> names = index.namesOf(file);
  for (const IncludeUse& use : includeUsesOf(index, file, unit, control).includes) {
    const PlacedInclude* include = names->layout.includeAt(use.line);
    if (include != nullptr && !include->conditional && use.names.empty() && !isNeeded(use) &&
        !declaresNameOf(scan.textOf(file), use.path, *index.namesOf(*scan.find(use.path))))
      findings.push_back(findingOf(scan, file, *include));
  }
  return findings;
}

}  // namespace includelens
