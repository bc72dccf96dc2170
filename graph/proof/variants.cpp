#include "graph/proof/variants.hpp"

#include <algorithm>

#include "graph/build/compilers/variant_commands.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/patch/patch.hpp"
#include "graph/proof/neighbours.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool usesModules(const Scan& scan, UnitIndex unit) {
  return !scan.modules().importsOf(unit).empty() || !scan.modules().providedBy(unit).empty();
}

bool isReadBy(const Scan& scan, FileId file, UnitIndex unit) {
  return std::ranges::binary_search(scan.readersOf(file), unit);
}

/// This only decides what is tried first.
bool seemsToHaveDebugCode(std::string_view text) {
  const std::string lower = inLowerCase(text);
  return lower.find("assert") != lower.npos || lower.find("debug") != lower.npos;
}

}  // namespace

std::int64_t codeBytesOf(const Scan& scan, UnitIndex unit) {
  std::int64_t bytes = 0;
  for (const UnitGraph graph = scan.graphOf(unit); const UnitGraph::Entry& entry : graph.entries)
    bytes += entry.codeBytes;
  return bytes;
}

Variants::Variants(const IndexedGraph& graph, const TaskControl& control)
    : graph_(graph), control_{control.jobs, control.stop} {
  const Scan& scan = graph_.scan();
  std::vector<UnitIndex> units = scan.units();
  std::erase_if(units, [&](UnitIndex unit) {
    const CompileEntry& entry = scan.database().entries[unit];
    const VettedCommand command = scan.setups().vettedCommandFor(entry);
    return !command.refusal.empty() || command.family == CompilerFamily::msvc || compilesHeader(entry);
  });
  addVariantsOfUnits(units);
  std::erase_if(units, [&](UnitIndex unit) { return usesModules(scan, unit); });
  addUnbuiltFiles(units);
  // Checks of syntax are cheap and fail most, so they come before those that they could void.
  std::ranges::stable_partition(subjects_, [](const Subject& subject) { return !subject.emitsCode(); });

  auto database = std::make_shared<Database>();
  for (const Variant& variant : variants_) database->entries.push_back(variant.entry);
  unedited_ = Scan::run(realFileSystem(), database, scan.sharedSetups(), scan.replacedTexts(), control_);
  edited_ = unedited_;
}

void Variants::add(Subject subject, Variant::Kind kind, std::string name, CompileEntry entry) {
  entry.id = std::to_string(variants_.size());
  const auto scanned = static_cast<UnitIndex>(variants_.size());
  subject.variant = &variants_.emplace_back(Variant{kind, std::move(name), std::move(entry), scanned});
  subjects_.push_back(subject);
}

// A variant is left out if another loaded configuration compiles the source in that way.
void Variants::addVariantsOfUnits(const std::vector<UnitIndex>& units) {
  const Scan& scan = graph_.scan();
  const std::vector<CompileEntry>& entries = scan.database().entries;
  std::vector<std::string> compiledHeaders;
  for (const UnitIndex unit : scan.units()) {
    if (compilesHeader(entries[unit])) compiledHeaders.push_back(scan.pathOf(scan.sourceOf(unit)));
  }
  sortUnique(compiledHeaders);
  struct Way {
    bool definesNdebug = false;
    Implementation implementation;
    std::optional<CompileEntry> withoutPrecompiled;
  };
  std::map<NodeId, std::map<UnitIndex, Way>> ways;
  for (const UnitIndex unit : units) {
    const PreprocessorSetup setup = scan.setups().setupFor(entries[unit]);
    if (setup.toolchain->dialect().assembly) continue;
    ways[scan.sourceOf(unit)][unit] = {definesNdebug(setup), implementationOf(setup),
                                       withoutPrecompiledHeader(entries[unit], compiledHeaders)};
  }
  SecondCompilers compilers(scan.setups());
  for (const UnitIndex unit : units) {
    control_.throwIfCancelled();
    const Subject subject{Subject::Kind::unit, unit, scan.sourceOf(unit)};
    const std::map<UnitIndex, Way>& all = ways[subject.file];
    if (!all.contains(unit)) continue;
    const Way& own = all.at(unit);
    const auto isAlwaysSo = [&](const auto& property) {
      return std::ranges::all_of(all, [&](const auto& way) { return property(way.second) == property(own); });
    };
    if (isAlwaysSo([](const Way& way) { return way.definesNdebug; })) {
      add(subject, Variant::Kind::ndebug, own.definesNdebug ? "without NDEBUG" : "with NDEBUG",
          withNdebug(entries[unit], !own.definesNdebug));
    }
    if (own.withoutPrecompiled &&
        isAlwaysSo([](const Way& way) { return way.withoutPrecompiled.has_value(); }))
      add(subject, Variant::Kind::noPrecompiledHeader, "without the precompiled header",
          *own.withoutPrecompiled);
    if (!isAlwaysSo([](const Way& way) { return way.implementation; })) continue;
    if (std::optional<SecondCompilers::Command> second = compilers.commandFor(entries[unit])) {
      add(subject, Variant::Kind::secondCompiler, "under " + second->name, std::move(second->entry));
      secondCompilers_[unit] = &variants_.back();
    } else {
      lacksSecondCompiler_ = true;
    }
  }
  lacksSecondCompiler_ &= secondCompilers_.empty();
}

// A header that some file includes is checked through that file, as it may not stand alone.
void Variants::addUnbuiltFiles(const std::vector<UnitIndex>& lenders) {
  Neighbours neighbours(graph_, lenders);
  for (const NodeId file : graph_.files()) {
    const Node& facts = graph_[file];
    if (!facts.unbuilt || (!facts.isSource && !facts.includedAt.empty())) continue;
    control_.throwIfCancelled();
    if (std::optional<Neighbours::Loan> loan = neighbours.commandFor(file)) {
      add({facts.isSource ? Subject::Kind::unit : Subject::Kind::header, loan->lender, file},
          Variant::Kind::unbuilt, "with a neighbour's command", std::move(loan->entry));
    }
  }
}

std::optional<Subject> Variants::underSecondCompiler(const Subject& header) const {
  const auto found = secondCompilers_.find(header.unit);
  if (found == secondCompilers_.end() || usesModules(graph_.scan(), header.unit)) return {};
  Subject subject = header;
  subject.variant = found->second;
  return subject;
}

void Variants::followEdits(const ReplacedTexts& texts) {
  const InputChanges changes = changesBetween(graph_, followed_, texts);
  followed_ = texts;
  if (!changes.replaced.empty()) edited_ = edited_->updated(changes, control_);
}

bool Variants::readsWhenEdited(const Subject& subject, NodeId file) const {
  return isReadBy(*edited_, edited_->idOf(graph_.pathOf(file)), subject.variant->scanned);
}

bool Variants::mentionsNdebug(const Scan& scan, UnitIndex unit) {
  return std::ranges::any_of(scan.filesOf(unit), [&](FileId file) {
    const auto [known, added] = mentionsNdebug_.try_emplace(file);
    if (added)
      known->second = scan.fileSystem().readTextOrEmpty(scan.pathOf(file), UINT32_MAX).find("NDEBUG") !=
                      std::string::npos;
    return known->second;
  });
}

bool Variants::isSameAsLoaded(const Subject& subject) {
  const Variant& variant = *subject.variant;
  return variant.kind == Variant::Kind::ndebug && !mentionsNdebug(*unedited_, variant.scanned) &&
         !mentionsNdebug(*edited_, variant.scanned);
}

// The modules that are compiled here suit only the loaded commands.
bool Variants::mayCompile(const Subject& subject) const {
  return unedited_->isExact(subject.variant->scanned) && !usesModules(*unedited_, subject.variant->scanned);
}

SampleCandidate Variants::asCandidate(const Subject& subject, std::span<const NodeId> editedFiles) const {
  const Variant& variant = *subject.variant;
  SampleCandidate candidate{.build = static_cast<std::size_t>(variant.kind),
                            .cost = subject.costOfReading(codeBytesOf(*unedited_, variant.scanned))};
  if (subject.emitsCode()) candidate.cost *= 2;  // It is compiled both with and without the edits.
  const auto note = [&](FileId file, bool isLost) {
    candidate.changes.push_back((std::size_t{file} * 2 + (isLost ? 1 : 0)) * Variant::kinds +
                                candidate.build);
  };
  for (const FileId file : unedited_->filesOf(variant.scanned)) {
    if (isReadBy(*edited_, file, variant.scanned)) continue;
    note(file, true);
    candidate.isLikelyToFail = true;
  }
  for (const NodeId file : editedFiles) {
    if (readsWhenEdited(subject, file)) note(edited_->idOf(graph_.pathOf(file)), false);
  }
  if (variant.kind == Variant::Kind::ndebug)
    candidate.isLikelyToFail &= seemsToHaveDebugCode(graph_.textOf(subject.file));
  return candidate;
}

std::vector<std::string> Variants::unbuiltFilesReadBy(const Subject& subject) const {
  std::vector<std::string> paths;
  for (const FileId file : edited_->filesOf(subject.variant->scanned)) {
    const std::optional<NodeId> known = graph_.find(edited_->pathOf(file));
    if (known && graph_[*known].unbuilt) paths.push_back(edited_->pathOf(file));
  }
  return paths;
}

}  // namespace includelens
