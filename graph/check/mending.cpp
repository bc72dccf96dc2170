#include "graph/check/mending.hpp"

#include <set>
#include <tuple>

#include "graph/advice/plan/header_choice.hpp"
#include "graph/advice/review/branch_check.hpp"
#include "graph/check/name_findings.hpp"
#include "graph/names/include_spelling.hpp"
#include "graph/patch/patch.hpp"

namespace includelens {
namespace {

/// Leaves out a header that another system may lack, and one that would close a cycle.
std::vector<NewInclude> includesToAdd(const advice::Project& project, IncludeSpeller& speller, FileId file,
                                      const std::set<std::uint32_t>& lines, bool isStrict) {
  std::vector<NewInclude> includes;
  for (const MissingInclude& missing : missingIncludesIn(project, file, isStrict)) {
    if (!lines.contains(missing.line)) continue;
    const NodeId header = headerToInclude(project, file, missing);
    if (header == noFile) {
      includes.push_back({delimited(missing.standardHeader, IncludeStyle::angled), IncludeGroup::standard});
    } else if (!missing.isConditional && advice::isAcceptable(project, file, header) &&
               !project[header].reach.has(file)) {
      const std::string& spelling = speller.spellingOf(header, file);
      includes.push_back(
          {spelling,
           groupOf(project, header, spelling[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted)});
    }
  }
  return includes;
}

/// Returns the new texts of the files that it mends.
ReplacedTexts mendOnce(const Snapshot& snapshot, std::span<const Finding> findings,
                       const TaskControl& control) {
  std::map<FileId, std::set<std::uint32_t>> missing;
  std::vector<advice::Removal> unused;
  for (const Finding& finding : findings) {
    if (finding.kind == CheckKind::missingInclude) missing[finding.at.file].insert(finding.at.line);
    if (finding.kind == CheckKind::unusedInclude) unused.push_back({{finding.at.file, finding.at.line}});
  }
  if (missing.empty() && unused.empty()) return {};
  const advice::Project project(snapshot, {}, control);
  advice::Review review(
      project, unused.empty() ? advice::Needs(project.capacity()) : advice::findNeeds(project, control),
      unused, /*keepsUnprofitable=*/true, control);
  advice::BranchCheck(review, control).enforce();
  std::map<NodeId, FileChange> additions;
  for (const auto& [file, lines] : missing)
    additions[file].includes = includesToAdd(project, review.writer().speller(), file, lines,
                                             snapshot.checkSettings().wantsDirectIncludes);
  return textsAfter(project, review.writer().editsOf(review.items(), std::move(additions)));
}

std::vector<Finding> allFindingsByNames(const Snapshot& snapshot, const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  return findByNames(snapshot, FileRoles(scan, scan.files(), snapshot.ownership(), snapshot.checkSettings()),
                     control);
}

/// It is the same before and after an edit of other lines.
auto identityOf(const Snapshot& snapshot, const Finding& finding) {
  return std::tuple(finding.kind, snapshot.scan()->pathOf(finding.at.file), finding.subject);
}

}  // namespace

// A mend can leave another include unused, so the findings that the patch itself causes are mended too.
std::string patchToMend(const Snapshot& snapshot, std::span<const Finding> findings,
                        const TaskControl& control) {
  constexpr int maxRounds = 3;
  ReplacedTexts texts = mendOnce(snapshot, findings, control);
  if (texts.empty()) return {};
  std::set<std::tuple<CheckKind, std::string, std::string>> known;
  for (const Finding& finding : allFindingsByNames(snapshot, control))
    known.insert(identityOf(snapshot, finding));
  for (int round = 1; round < maxRounds; ++round) {
    const std::shared_ptr<const Snapshot> mended = snapshot.updated({.replaced = texts}, control);
    std::vector<Finding> caused = allFindingsByNames(*mended, control);
    std::erase_if(caused, [&](const Finding& one) { return !known.insert(identityOf(*mended, one)).second; });
    const ReplacedTexts more = mendOnce(*mended, caused, control);
    if (more.empty()) break;
    for (const auto& [path, text] : more) texts[path] = text;
  }
  std::vector<LineEdit> edits;
  for (const auto& [path, text] : texts) {
    for (LineEdit& edit : editsBetween(snapshot.fileSystem().readText(path, UINT32_MAX), *text)) {
      edit.file = path;
      edits.push_back(std::move(edit));
    }
  }
  return patchOf(snapshot.fileSystem(), snapshot.root(), edits);
}

LineAdvice mendMissingAt(const Snapshot& snapshot, const std::string& path, std::uint32_t line,
                         const TaskControl& control) {
  const std::optional<FileId> file = snapshot.requireScan().find(path);
  if (!file || snapshot.isPreview()) throw InputError("This file is not indexed yet. Try again in a moment.");
  const advice::Project project(snapshot, {file}, control);
  IncludeSpeller speller(project);
  const FileChange change{.includes = includesToAdd(project, speller, *file, {line},
                                                    snapshot.checkSettings().wantsDirectIncludes)};
  if (change.includes.empty() || !project.mayEdit(*file))
    throw InputError("No include was added, since none is safe to add outside a condition.");
  const FileOutline outline(project, *file, listsStandardHeadersFirst(project));
  return {{.summary = "Add #include " + change.includes[0].spelling,
           .edits = editsFor(change, outline, path, {})},
          {{path, std::make_shared<const std::string>(project.textOf(*file))}}};
}

}  // namespace includelens
