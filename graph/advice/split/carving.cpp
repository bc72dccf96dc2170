#include "graph/advice/split/carving.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/advice/split/header_name.hpp"
#include "graph/patch/file_editor.hpp"
#include "graph/patch/include_speller.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {
namespace {

std::string replacedIn(std::string_view line, std::string_view word, std::string_view replacement) {
  std::string text(line);
  if (const std::size_t at = text.rfind(word); !word.empty() && at != text.npos)
    text.replace(at, word.size(), replacement);
  return text;
}

class Carver {
public:
  Carver(const IndexedGraph& merged, const BlockGraph& graph, const SplitChoice& choice)
      : merged_(merged),
        graph_(graph),
        text_(graph.text()),
        moved_(choice.moved),
        movesHeavy_(choice.direction == SplitChoice::Direction::heavyOut),
        header_(graph.header()),
        path_(merged.pathOf(header_)),
        lineEnd_(merged.layoutOf(header_).lineEnd),
        spelling_(IncludeSpeller(merged).spellingOf(header_, header_)) {}

  Carving run(const std::string& fileName) {
    result_.newPath = fileName.empty() ? pathByPrincipalName() : joinPath(folderOf(path_), fileName);
    writeNewHeader();
    writeOldHeader();
    writeUndo();
    return std::move(result_);
  }

private:
  /// A mixture of declarations gets a general name.
  std::string pathByPrincipalName() const {
    constexpr std::size_t maxCompanions = 7;
    const BlockFacts* principal = nullptr;
    const auto weight = [](const BlockFacts& facts) {
      return std::tuple(!facts.onlyForwards, facts.definesType, facts.codeBytes);
    };
    for (std::size_t block = 0; block < graph_.size(); ++block) {
      if (moved_[block] && !graph_[block].names.empty() &&
          (!principal || weight(graph_[block]) > weight(*principal)))
        principal = &graph_[block];
    }
    const std::size_t companions = graph_.namesIn(moved_).size() - 1;
    if (principal && principal->names[0].starts_with("operator"))
      return newHeaderPath(merged_, header_, "io");
    // `Random32` would be a poor name for a header that has `Random64` too.
    bool hasPeer = false;
    for (std::size_t block = 0; principal && block < graph_.size(); ++block) {
      hasPeer |= moved_[block] && &graph_[block] != principal && graph_[block].definesType &&
                 graph_[block].users.size() > principal->users.size() &&
                 2 * graph_[block].codeBytes > principal->codeBytes;
    }
    if (principal && !hasPeer && companions <= (principal->definesType ? maxCompanions : 0))
      return newHeaderPath(merged_, header_, principal->names[0]);
    return newHeaderPath(merged_, header_, movesHeavy_ ? "extra" : "base");
  }

  std::string ended(std::string_view line) const {
    return std::string(line) + (line.ends_with('\n') || line.ends_with('\r') ? "" : lineEnd_);
  }
  void addBlank() {
    if (!result_.newHeader.empty() && result_.newHeader.back().text != lineEnd_)
      result_.newHeader.push_back({lineEnd_});
  }

  /// Where lines are left out between two, a blank line beside either stays.
  void copyLines(const std::set<std::uint32_t>& lines) {
    std::uint32_t previous = 0;
    for (const std::uint32_t line : lines) {
      if (previous == 0 || (line > previous + 1 && (text_.isBlank(previous + 1) || text_.isBlank(line - 1))))
        addBlank();
      result_.newHeader.push_back({ended(text_.lines[line - 1]), line});
      previous = line;
    }
  }

  /// Returns the last line of the licence, without the paragraphs that go on to describe the file.
  std::uint32_t endOfLicence() const {
    const auto trimmed = [&](std::uint32_t line) { return withoutBlanks(text_.lines[line - 1]); };
    const std::uint32_t firstToken = std::min(
        text_.tokens.directives[0].line, text_.tokens.code.empty() ? anyLine : text_.tokens.code[0].line);
    std::uint32_t last = 0;
    for (std::uint32_t line = 1; line < firstToken; ++line) {
      const auto isIn = [&](std::string_view word) {
        return trimmed(line).find(word) != std::string_view::npos;
      };
      if (std::ranges::any_of(fieldsOf("Copyright COPYRIGHT SPDX Licen licen LICEN", " "), isIn)) last = line;
    }
    if (last == 0) return 0;
    if (!trimmed(last).starts_with("//")) {
      while (last + 1 < firstToken && !trimmed(last).ends_with("*/")) ++last;
      return last;
    }
    const auto isComment = [&](std::uint32_t line) { return trimmed(line).starts_with("//"); };
    const auto isEmpty = [&](std::uint32_t line) {
      return trimmed(line).find_first_not_of("/=-* ") == std::string_view::npos;
    };
    while (isComment(last + 1) && !isEmpty(last + 1)) ++last;
    std::uint32_t border = last;
    while (isComment(border + 1) && isEmpty(border + 1)) ++border;
    return isComment(border + 1) ? last : border;
  }

  /// If the light blocks move, they may rely on anything that the includes bring.
  std::set<std::uint32_t> includesToCopy() const {
    std::set<std::uint32_t> lines;
    for (const LineRange include : text_.openingIncludes) {
      const BlockSet needing = graph_.blocksNeeding(merged_.targetAt({header_, include.first}));
      bool isNeeded = !movesHeavy_;
      for (std::size_t block = 0; block < graph_.size(); ++block) isNeeded |= needing[block] && moved_[block];
      for (std::uint32_t line = include.first; isNeeded && line <= include.last; ++line) lines.insert(line);
    }
    return lines;
  }

  void writeNewHeader() {
    TracedText& lines = result_.newHeader;
    const std::string_view name = baseNameOf(result_.newPath);
    const std::uint32_t licence = endOfLicence();
    for (std::uint32_t line = 1; line <= licence; ++line)
      lines.push_back({replacedIn(text_.lines[line - 1], baseNameOf(path_), name)});
    const std::string guard =
        text_.guardMacro.empty() ? "" : newGuardMacro(merged_, header_, text_.guardMacro, result_.newPath);
    if (text_.guardOpening[0].first > licence + 1) addBlank();
    for (const LineRange opening : text_.guardOpening) {
      for (std::uint32_t line = opening.first; line <= opening.last; ++line)
        lines.push_back({replacedIn(text_.lines[line - 1], text_.guardMacro, guard)});
    }
    addBlank();
    if (movesHeavy_) lines.push_back({ended("#include " + spelling_)});
    copyLines(includesToCopy());
    copyLines(text_.linesOf(moved_));
    if (text_.guardClosing == 0) return;
    addBlank();
    const std::string closing = replacedIn(text_.lines[text_.guardClosing - 1], text_.guardMacro, guard);
    lines.push_back({ended(replacedIn(closing, baseNameOf(path_), name))});
  }

  void writeOldHeader() {
    TracedText& lines = result_.oldHeader = traced(text_.text);
    const std::string spelling = replacedIn(spelling_, baseNameOf(path_), baseNameOf(result_.newPath));
    if (!movesHeavy_) {
      const FileOutline outline(merged_, header_, listsStandardHeadersFirst(merged_));
      const IncludeGroup group = spelling[0] == '<' ? IncludeGroup::ownAngled : IncludeGroup::ownQuoted;
      applyEdits(lines, editsFor({.includes = {{spelling, group}}}, outline, path_, {}));
    }
    BlockSet staying = moved_;
    staying.flip();
    std::set<std::uint32_t> leaving = text_.linesOf(moved_);
    for (const std::uint32_t line : text_.linesOf(staying)) leaving.erase(line);
    removeLines(leaving);
    if (!movesHeavy_) return;
    // The blank line keeps a comment above from passing for the include's own.
    auto end = std::ranges::find_if(
        lines, [&](const TracedLine& line) { return line.origin == text_.guardClosing; });
    if (end == lines.end() && ended(lines.back().text) != lines.back().text)
      lines.back() = {ended(lines.back().text)};
    lines.insert(end, {{lineEnd_, 0, true}, {ended("#include " + spelling), 0, true}});
  }

  /// No blank line is left doubled, or at the end.
  void removeLines(const std::set<std::uint32_t>& leaving) {
    TracedText kept;
    bool followsGap = false;
    const auto endsBlank = [&] { return !kept.empty() && withoutBlanks(kept.back().text).empty(); };
    for (TracedLine& line : result_.oldHeader) {
      if (leaving.contains(line.origin)) {
        followsGap = true;
      } else if (!followsGap || !withoutBlanks(line.text).empty() || !endsBlank()) {
        followsGap = false;
        kept.push_back(std::move(line));
      }
    }
    if (followsGap && endsBlank()) kept.pop_back();
    result_.oldHeader = std::move(kept);
  }

  void writeUndo() {
    std::map<std::uint32_t, std::uint32_t> newLines;
    for (std::uint32_t at = 0; at < result_.newHeader.size(); ++at)
      newLines[result_.newHeader[at].origin] = at + 1;
    const auto label = [](std::uint32_t line, const std::string& path) {
      return fmt::format("#line {} \"{}\"\n", line, octalEscaped(path));
    };
    std::int64_t growth = 0;
    for (const LineEdit& edit : editsLeadingTo(result_.oldHeader, text_.lines.size(), path_)) {
      LineEdit& undo = result_.undo.emplace_back(path_, static_cast<std::uint32_t>(edit.line + growth),
                                                 static_cast<std::uint32_t>(splitLines(edit.insert).size()));
      for (std::uint32_t line = edit.line; line < edit.line + edit.remove; ++line) {
        const bool startsBlock =
            std::ranges::any_of(text_.blocks, [&](const Block& block) { return block.lines.first == line; });
        if (startsBlock && newLines.contains(line)) undo.insert += label(newLines[line], result_.newPath);
        undo.insert += ended(text_.lines[line - 1]);
      }
      undo.insert += label(1, path_);
      growth += std::int64_t{undo.remove} - edit.remove;
    }
    // The new header has to compile alone if the old one did.
    result_.undo.push_back({result_.newPath, 1, static_cast<std::uint32_t>(result_.newHeader.size()),
                            fmt::format("#include {}\n", spelling_)});
    std::ranges::sort(result_.undo);
  }

  const IndexedGraph& merged_;
  const BlockGraph& graph_;
  const HeaderBlocks& text_;
  const BlockSet& moved_;
  bool movesHeavy_;
  NodeId header_;
  const std::string& path_;
  std::string lineEnd_;
  std::string spelling_;  ///< A file beside the old header includes it like this.
  Carving result_;
};

}  // namespace

Carving carve(const IndexedGraph& merged, const BlockGraph& graph, const SplitChoice& choice,
              const std::string& fileName) {
  return Carver(merged, graph, choice).run(fileName);
}

}  // namespace includelens::advice
