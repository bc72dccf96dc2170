#include "graph/check/mending.hpp"

#include <set>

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

}  // namespace

std::string patchToMend(const Snapshot& snapshot, std::span<const Finding> findings,
                        const TaskControl& control) {
  std::map<FileId, std::set<std::uint32_t>> missing;
  std::vector<advice::Removal> unused;
  for (const Finding& finding : findings) {
    if (finding.kind == CheckKind::missingInclude) missing[finding.at.file].insert(finding.at.line);
    if (finding.kind == CheckKind::unusedInclude) unused.push_back({{finding.at.file, finding.at.line}});
  }
  if (missing.empty() && unused.empty()) return {};
  const advice::Project project(snapshot, std::nullopt, control);
  advice::Review review(
      project, unused.empty() ? advice::Needs(project.capacity()) : advice::findNeeds(project, control),
      unused, /*keepsUnprofitable=*/true, control);
  advice::BranchCheck(review, control).enforce();
  std::map<NodeId, FileChange> additions;
  for (const auto& [file, lines] : missing)
    additions[file].includes = includesToAdd(project, review.writer().speller(), file, lines,
                                             snapshot.checkSettings().wantsDirectIncludes);
  return patchOf(project, review.writer().editsOf(review.items(), std::move(additions)));
}

LineAdvice mendMissingAt(const Snapshot& snapshot, const std::string& path, std::uint32_t line,
                         const TaskControl& control) {
  const std::optional<FileId> file = snapshot.requireScan().find(path);
  if (!file || snapshot.isPreview()) throw InputError("This file is not indexed yet. Try again in a moment.");
  const advice::Project project(snapshot, file, control);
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
