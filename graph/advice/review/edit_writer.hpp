// Turns planned removals and repairs into text edits.
#pragma once

#include <map>
#include <set>
#include <span>

#include "graph/advice/plan/planner.hpp"
#include "graph/advice/review/advice.hpp"
#include "graph/patch/file_editor.hpp"
#include "graph/patch/include_speller.hpp"

namespace includelens::advice {

struct AddedInclude {
  NodeId file{};
  NodeId header{};
};

/// A writer is not thread-safe. The project and the needs must outlive it.
class EditWriter {
public:
  EditWriter(const Project& project, const Needs& needs);

  /// No single item's insertion is placed at one of these lines, so that it does not meet another's removal.
  void reserve(std::span<const NodeLine> lines);

  /// A repair that several items share is made only once. `others` are made together with them.
  std::vector<LineEdit> editsOf(std::span<const PlannedItem> items,
                                std::map<NodeId, FileChange> others = {}) {
    return editsOf(items, std::move(others), false);
  }
  std::vector<AddedInclude> includesAddedBy(std::span<const PlannedItem> items) const;
  /// Fills in everything but the saving and the verdict.
  Advice describe(const PlannedItem& item);
  IncludeSpeller& speller() { return speller_; }

private:
  std::vector<LineEdit> editsOf(std::span<const PlannedItem> items, std::map<NodeId, FileChange> changes,
                                bool avoidsReserved);
  const Need& needOf(Repair repair) const { return needs_[repair.holder][repair.need]; }
  NodeId siteOf(Repair repair) const { return advice::siteOf(project_, needs_, repair); }
  /// Returns the repairs without the declarations of classes whose header the same file gets.
  std::vector<Repair> repairsOf(std::span<const PlannedItem> items) const;
  const FileOutline& outlineOf(NodeId file);
  NewInclude includeFor(Repair repair);
  NewDeclaration declarationFor(Repair repair) const;
  std::string summaryOf(const PlannedItem& item, AdviceKind kind);
  Evidence evidenceFor(NodeLine removed, const PlannedItem& item) const;

  const Project& project_;
  const Needs& needs_;
  IncludeSpeller speller_;
  bool standardHeadersFirst_;
  NodeSet leaningHeaders_;  ///< These rely on what their includers have read before them.
  std::map<NodeId, std::set<std::uint32_t>> reserved_;
  std::map<NodeId, FileOutline> outlines_;
};

/// Returns the name that this line includes, with its quotes or angle brackets.
std::string writtenAt(const IndexedGraph& graph, NodeLine line);
/// Returns the id of the advice that is named after this line.
std::string idOf(const IndexedGraph& graph, NodeLine line);
/// Returns text such as "`a`, `b`, `c`, `d` and 2 more".
std::string namesText(std::span<const std::string> names);
/// Returns text such as "a.h uses `B`".
std::string needText(const MergedGraph& graph, const Need& need);

}  // namespace includelens::advice
