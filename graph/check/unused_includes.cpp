#include "graph/check/unused_includes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <tsl/robin_set.h>

#include "graph/advice/plan/draft.hpp"
#include "graph/advice/plan/keep_reason.hpp"
#include "graph/names/handled_classes.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/names/text/standard_names.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isCertainUse(const Reference& reference) {
  return reference.kind != Reference::Kind::strayMember && reference.kind != Reference::Kind::space;
}

const std::map<NameKey, std::string_view>& headersByClass() {
  static const auto headers = [] {
    std::map<NameKey, std::string_view> made;
    for (const auto& [header, names] : cppLibraryHeaders()) {
      for (const std::string_view name : fieldsOf(names, " ")) made.emplace(keyOf(name), header);
    }
    return made;
  }();
  return headers;
}

bool leansOnIncluders(const advice::Project& project, FileId file, const CompiledNames& names) {
  if (project[file].includedAt.empty()) return false;
  if (!project.isGuarded(file)) return true;
  const NodeSet& reach = project[file].reach;
  const auto areOutOfReach = [&](const Declarations& found) {
    return !found.empty() &&
           std::ranges::none_of(found, [&](const Declaration* one) { return reach.has(one->file); });
  };
  if (std::ranges::any_of(names.references, [&](const Reference& one) {
        return !reach.hasAny(one.owners) && (!one.owners.empty() || areOutOfReach(one.declarations));
      }))
    return true;
  const SkippedLines skipped(names.tokens, names.skippedBranches);
  NameLookup lookup = names.visible.lookup();
  const auto isBorrowed = [&](const CodeToken& token) {
    return token.isName() && skipped.has(token.line) && areOutOfReach(lookup.named(keyOf(token.text)));
  };
  return std::ranges::any_of(names.tokens.code, isBorrowed) ||
         std::ranges::any_of(names.tokens.otherCode, isBorrowed);
}

/// Whether the lines that stay always bring those headers too, so that the file would see what it sees now.
bool areAllRepeats(const advice::Project& project, const IncludeSurvey& survey) {
  return std::ranges::all_of(survey.spareLines, [&](std::uint32_t line) {
    const NodeId target = project.targetAt({survey.file, line});
    return std::ranges::any_of(project[survey.file].links, [&](const NodeLink& link) {
      return !link.conditional && !link.forced && !holds(survey.spareLines, link.line) &&
             project[link.target].own && !project[link.target].reach.has(survey.file) &&
             project.unconditionalReachOf(link.target)
                 .has(project[target].isStandard ? project[target].asWritten : target);
    });
  });
}

}  // namespace

SpareHeaderTest::SpareHeaderTest(const CompiledNames& names) {
  const TokenizedText& text = names.tokens;
  tsl::robin_set<NameKey> seen;
  const auto read = [&](std::span<const CodeToken> tokens) {
    for (const CodeToken& token : tokens) {
      if (!token.isName() || !seen.insert(keyOf(token.text)).second) continue;
      append(standardHeaders_, standardHeadersOf(token.text, true));
    }
  };
  read(text.code);
  read(text.otherCode);
  for (const CodeDirective& directive : text.directives) {
    if (directive.name != "include") read(directive.tokens);
  }
  NameLookup lookup = names.visible.lookup();
  const HandledClasses classes(names.uses, names.visible, lookup);
  for (const Use& use : names.uses.uses) {
    for (const Declaration* member :
         use.qualifier == memberAccess ? classes.membersNamed(keyOf(use.name)) : Declarations()) {
      if (!seen.insert(member->owner).second) continue;
      if (const auto header = headersByClass().find(member->owner); header != headersByClass().end())
        standardHeaders_.push_back(header->second);
    }
  }
  names_ = sortedUnique(std::vector<NameKey>(seen.begin(), seen.end()));
  sortUnique(standardHeaders_);
}

bool SpareHeaderTest::operator()(const VisibleFile& header) const {
  const std::string_view name = baseNameOf(header.path);
  if (header.isStandard)
    return cNameOf(name).empty() && !name.ends_with(".h") && !holds(standardHeaders_, name);
  return std::ranges::none_of(header.names.declared.declarations, [&](const Declaration& one) {
    return one.kind != Declaration::Kind::member && one.kind != Declaration::Kind::space &&
           holds(names_, one.name);
  });
}

IncludeSurvey surveyIncludes(const advice::Project& project, FileId file, const CompiledNames& names) {
  IncludeSurvey survey{file, {}, leansOnIncluders(project, file, names)};
  if (project.isPublic(file)) return survey;
  for (const PlacedInclude& include : project.layoutOf(file).includes) {
    if (advice::obstacleAt(project, {file, include.line}) == Obstacle::none)
      survey.spareLines.push_back(include.line);
  }
  const auto targetAt = [&](std::uint32_t line) { return project.targetAt({file, line}); };
  NodeSet owners;
  for (const Reference& reference : names.references) {
    if (!isCertainUse(reference)) continue;
    for (const NodeId owner : reference.owners) owners.add(owner);
  }
  std::erase_if(survey.spareLines, [&](std::uint32_t line) { return owners.has(targetAt(line)); });
  // What is left may pass on another header's names.
  std::set<NodeId> asked;
  for (const Reference& reference : names.references) {
    if (survey.spareLines.empty()) break;
    if (!isCertainUse(reference) || reference.owners.empty() ||
        std::ranges::count(reference.owners, NodeId(file)) > 0 ||
        (reference.owners.size() == 1 && !asked.insert(reference.owners[0]).second))
      continue;
    if (const std::vector<Supplier> suppliers = suppliersOf(reference.owners, names.visible);
        !suppliers.empty())
      std::erase(survey.spareLines, suppliers[0].line);
  }
  if (survey.spareLines.empty()) return survey;
  const SpareHeaderTest mayBeSpare(names);
  std::erase_if(survey.spareLines,
                [&](std::uint32_t line) { return !mayBeSpare(project.visibleFile(targetAt(line))); });
  return survey;
}

std::vector<FileLine> unusedAmong(const advice::Project& project, std::span<const IncludeSurvey> surveys,
                                  const TaskControl& control) {
  advice::FilesToRead files;
  for (const IncludeSurvey& survey : surveys) {
    if (survey.leansOnIncluders || !survey.spareLines.empty()) files.all.add(survey.file);
    if (survey.leansOnIncluders) files.byGuess.add(survey.file);
    if (survey.leansOnIncluders || !areAllRepeats(project, survey)) files.byGuard.add(survey.file);
  }
  const advice::Needs needs = advice::findOwnNeeds(project, files, control);
  advice::Draft draft(project, needs);
  std::vector<FileLine> unused;
  for (const IncludeSurvey& survey : surveys) {
    control.throwIfCancelled();
    for (const std::uint32_t line : draft.spareAmong(survey.file, survey.spareLines))
      unused.push_back({survey.file, line});
  }
  return unused;
}

}  // namespace includelens
