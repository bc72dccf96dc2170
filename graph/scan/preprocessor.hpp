// Runs the directives of one unit after another, and records what each read.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "graph/scan/directive_evaluator.hpp"
#include "graph/scan/initial_macros.hpp"
#include "graph/scan/stretch_memo.hpp"
#include "graph/scan/unit_record.hpp"

namespace includelens::scan {

/// Each thread of a run has one. Its caches make every unit after the first cheap.
class Preprocessor {
public:
  Preprocessor(DiskView& disk, VisitPool& pool);

  std::shared_ptr<const UnitRecord> scan(const CompileEntry& entry, const PreprocessorSetup& setup);

private:
  static constexpr EntryIndex noEntry = ~EntryIndex{0};

  /// What the memos know of one directive.
  struct Notes {
    StretchMemo::List stretches = 0;
    DirectiveMemo::Tree tree = 0;
    std::uint32_t site = 0;
  };

  /// It repeats a few facts of the source, so that a file whose stretches are known is never looked at.
  struct FileState {
    // These last for the run.
    const SourceFile* source = nullptr;
    const Directive* directives = nullptr;
    Notes* notes = nullptr;  ///< By directive.
    const Visit* lastVisit = nullptr;
    const std::uint32_t* lastWords = nullptr;
    std::uint32_t lastWordCount = 0;
    std::uint32_t directiveCount = 0;
    NameId guard = noName;
    LexRules rulesAsked = 0;
    LexRules rulesUsed = 0;
    bool isReadable = false;
    bool hasProblems = false;
    bool hasPragmaOnce = false;
    // These hold for the pass that `pass` names.
    bool once = false;
    std::uint32_t pass = 0;
    EntryIndex reader = noEntry;  ///< The last entry that read it.
  };

  struct Frame {
    const SourceFile& source;
    std::span<const Directive> directives;
    Notes* notes;
    Position position;
    EntryIndex entry;
    bool isReentry;
    std::uint32_t firstDirective = 0;
  };

  void runPass(const CompileEntry& entry, const PreprocessorSetup& setup);
  void includeForced(const CompileEntry& entry, const PreprocessorSetup& setup);
  void findPrecompiledHeader(Frame& source);
  FileState& stateOf(FileId file);
  void loadSource(FileId file, FileState& state);

  template <class Prelude>
  EntryIndex enter(const FoundFile& found, std::uint32_t depth, Prelude prelude);
  void finishEntry(const Frame& frame, std::size_t firstWord, std::size_t firstTarget);
  void runDirectives(Frame& frame);
  std::uint32_t replay(const Frame& frame, const StretchMemo::Stretch& stretch);
  std::uint32_t runStretch(Frame& frame, std::uint32_t at);
  void runRareDirective(Frame& frame, std::uint32_t at);

  std::uint32_t chooseBranch(Frame& frame, std::uint32_t groupStart);
  std::uint32_t skipLaterBranches(const Frame& frame, std::uint32_t at);
  bool holds(Frame& frame, std::uint32_t at, std::uint32_t groupStart);
  bool evaluate(Frame& frame, std::uint32_t at);
  void noteSkippedBranch(const Frame& frame, std::uint32_t at);
  void linkToEarlierReading(const Frame& frame, std::uint32_t branch);

  void declareModule(const Frame& frame, std::uint32_t at);
  void importModule(Frame& frame, std::uint32_t at);
  void importHeaderUnit(Frame& frame, std::uint32_t at, HeaderName header);
  EntryIndex enterHeaderUnit(const FoundFile& found, std::uint32_t depth);
  EntryIndex enterPlainly(const FoundFile& found, std::uint32_t depth);
  std::string failureToRead(FileId file);

  void include(Frame& frame, std::uint32_t at);
  void includeFound(const Frame& frame, Visit::Include outcome, FoundFile found, bool imported);
  std::optional<FileId> readBefore(FileId file, bool imported);
  void markOnce(const Frame& frame);
  bool withinLimits(const Frame& frame, std::uint32_t at);
  void fault(std::uint32_t at, std::string_view message);

  DiskView& disk_;
  VisitPool& pool_;
  NameTable& names_;
  LexBuffers buffers_;
  MacroTable macros_;
  InitialMacros initialMacros_;
  HeaderSearch search_;
  VisitRecorder recorder_;
  DirectiveEvaluator evaluator_;
  StretchMemo stretches_;
  std::vector<FileState> files_;
  std::unordered_map<const SourceFile*, std::vector<Notes>> notes_;

  // The state of one pass over a unit.
  std::uint32_t pass_ = 0;
  const PreprocessorSetup* setup_ = nullptr;
  const Dialect* dialect_ = nullptr;
  LexRules rules_ = 0;
  UnitRecord record_;
  std::vector<UnitRecord::Target> openTargets_;  ///< The targets of the open entries, innermost last.
  std::vector<UnitRecord::Target> closedTargets_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> targetRanges_;  ///< By entry, into `closedTargets_`.
  tsl::robin_map<std::size_t, FileId> onceFiles_;                      ///< By `SourceFile::onceIdentity`.
  std::map<NameId, std::vector<MacroTable::Binding>> pushedMacros_;
  std::string ownModule_;  ///< The module that the unit belongs to, without any partition.
  std::map<FileId, EntryIndex> headerUnits_;
  std::size_t directivesMet_ = 0;
  std::size_t unrememberedConditions_ = 0;  ///< Each depends on more than macros, and so ends a stretch.
  bool macrosOnly_ = false;
  bool stopped_ = false;  ///< A limit was reached.
};

}  // namespace includelens::scan
