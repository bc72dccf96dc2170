// Turns planned removals and repairs into text edits.
#pragma once

#include <map>
#include <set>
#include <span>

#include "graph/advice/plan/advice.hpp"
#include "graph/advice/plan/planner.hpp"

namespace includelens::advice {

struct AddedInclude {
  FileId file{};
  FileId header{};
};

/// A writer is not thread-safe. The project and the needs must outlive it.
class EditWriter {
public:
  EditWriter(const Project& project, const Needs& needs) : project_(project), needs_(needs) {}

  /// No later insertion is placed at one of these lines, so that the edits of different items never meet.
  void reserve(std::span<const FileLine> lines) { reserved_.insert(lines.begin(), lines.end()); }

  /// A repair that several items share is made only once.
  std::vector<LineEdit> editsOf(std::span<const PlannedItem> items);
  std::vector<AddedInclude> includesAddedBy(std::span<const PlannedItem> items) const;
  /// Fills in everything but the saving and the verdict.
  Advice describe(const PlannedItem& item);

private:
  struct Insertion {
    FileLine at;
    std::string text;
  };
  Insertion insertionFor(Repair repair);
  FileId siteOf(Repair repair) const;
  std::uint32_t lineFor(FileId file, FileId header) const;
  const std::string& spellingOf(FileId header, FileId includer);
  std::vector<std::string> spellingsOf(FileId header, FileId includer) const;
  bool findsInUnits(const std::string& spelling, FileId header, FileId includer) const;
  bool findsInUnbuilt(const std::string& spelling, FileId header, FileId includer) const;
  std::string writtenAt(FileLine line) const;
  void summarise(const PlannedItem& item, Advice& advice);

  const Project& project_;
  const Needs& needs_;
  std::set<FileLine> reserved_;
  std::map<std::pair<FileId, FileId>, std::string> spellings_;
};

/// Returns text such as "`a`, `b`, `c`, `d` and 2 more".
std::string namesText(const std::vector<std::string>& names);
/// Returns text such as "a.h uses `B`".
std::string needText(const Project& project, const Need& need);

}  // namespace includelens::advice
