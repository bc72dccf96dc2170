// How a file arranges its includes and forward declarations, and so where a new one belongs.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/merged/indexed_graph.hpp"

namespace includelens {

/// Projects list these groups in this order, or in its reverse.
enum class IncludeGroup : std::uint8_t { ownQuoted, ownAngled, library, standard };

IncludeGroup groupOf(const MergedGraph& graph, NodeId header, IncludeStyle style);
/// Whether most of the project's files list the standard headers before their own.
bool listsStandardHeadersFirst(const MergedGraph& graph);

struct NewInclude {
  std::string spelling;
  IncludeGroup group = IncludeGroup::ownQuoted;
  std::uint32_t earliestLine = 0;  ///< It has to stand before one of the lines from this to `latestLine`.
  std::uint32_t latestLine = anyLine;
  /// If this is set, it joins the conditional includes around this line, in place of the opening ones.
  std::uint32_t besideLine = 0;
  bool looksUnused = false;
};

struct NewDeclaration {
  std::vector<std::string> scope;
  std::string name;
  std::string text;
};

/// New lines go before `line`. Those at one line are ordered by `rank`.
struct Place {
  std::uint32_t line = 0;
  int rank = 0;
  bool blankBefore = false;
  bool blankAfter = false;

  auto operator<=>(const Place&) const = default;
};

struct DeclarationPlace {
  Place place;
  std::string indent;
  std::vector<std::string> namespacesToOpen;
};

class FileOutline {
public:
  FileOutline(const IndexedGraph& graph, NodeId file, bool standardHeadersFirst);
  FileOutline(const FileOutline&) = delete;
  FileOutline& operator=(const FileOutline&) = delete;

  const Layout& layout() const { return names_.layout; }
  std::uint32_t lineCount() const { return static_cast<std::uint32_t>(lines_.size()); }
  bool isBlank(std::uint32_t line) const;
  /// Spells a comment with `//` only if the file does, since C89 has no such comments.
  std::string comment(std::string_view text) const;
  /// Returns all the lines of these includes, and those of the comments that are about them alone.
  std::set<std::uint32_t> linesGoingWith(const std::set<std::uint32_t>& includes) const;
  /// Compares two spellings as the file's blocks do.
  bool precedes(std::string_view one, std::string_view other) const;
  Place placeOf(const NewInclude& include) const;
  /// Takes the sorted lines of some includes. If a branch holds them all and most of the file, as an
  /// `#ifndef LITE` with a short `#else` does, it returns one of them that is directly in it, and else 0.
  std::uint32_t includeInMainBranch(std::span<const std::uint32_t> includes) const;

  // These two are in declaration_places.cpp.
  DeclarationPlace placeOf(const NewDeclaration& declaration) const;
  std::vector<std::string> inNamespaces(const std::vector<std::string>& namespaces,
                                        std::vector<std::string> lines) const;

private:
  /// An entry is an include that new ones may stand beside.
  struct Entry {
    std::string spelling;
    IncludeGroup group = IncludeGroup::ownQuoted;
    std::uint32_t firstLine = 0;  ///< This counts the comment that belongs to it.
    std::uint32_t endLine = 0;
    bool startsBlock = false;
  };
  /// A run is the includes of one branch that have no code between them.
  struct Run {
    std::uint32_t end = 1;       ///< This is the line after the last of them.
    std::vector<Entry> entries;  ///< These follow all that has to come first.
    bool setsBlocksApart = false;
  };
  /// A branch is known by the lines of the directives that open and close it.
  using Branch = std::pair<std::uint32_t, std::uint32_t>;
  struct Forward {
    std::uint32_t line = 0;
    const std::vector<std::string>* scope = nullptr;
  };

  void readBranches(const TokenizedText& tokens);
  void readRuns(const IndexedGraph& graph, NodeId file, const TokenizedText& tokens);
  void readEntries(const IndexedGraph& graph, NodeId file, const TokenizedText& tokens, std::uint32_t start,
                   Run& run) const;
  std::uint32_t endOfOpeningComment() const;
  std::uint32_t firstCodeAfter(std::uint32_t line) const;
  void readDeclarations(const TokenizedText& tokens);
  std::string_view trimmed(std::uint32_t line) const;
  std::uint32_t startOfCommentAbove(std::uint32_t line) const;
  bool isHeading(std::uint32_t commentLine, std::uint32_t line) const;
  int rankOf(IncludeGroup group) const;
  Place placeInBlock(const NewInclude& include, const Run& run, std::size_t anchor) const;
  Place placeOfNewGroup(IncludeGroup group, const Run& run) const;
  std::string indentOf(std::uint32_t line) const;
  std::string indentInside(const NamespaceOpening& opening) const;

  const FileNames& names_;
  bool standardHeadersFirst_;
  std::string text_;
  std::vector<std::string_view> lines_;
  std::vector<bool> holdsTokens_;  ///< It is indexed by line. Any other line is blank or a comment.
  std::vector<std::uint32_t> codeLines_;
  std::map<std::uint32_t, Branch> branches_;  ///< Each conditional include has its innermost one.
  Run opening_;                               ///< It has the unconditional includes that open the file.
  std::map<std::pair<Branch, std::uint32_t>, Run> conditionalRuns_;  ///< The key ends with the next code.
  bool ignoresCase_ = false;
  std::vector<Forward> forwards_;           ///< These and `openings_` are unconditional, and have their lines
  std::vector<NamespaceOpening> openings_;  ///< to themselves.
  std::map<std::string_view, std::uint32_t> firstMentions_;
};

}  // namespace includelens
