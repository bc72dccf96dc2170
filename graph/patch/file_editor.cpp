#include "graph/patch/file_editor.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// This is a line of the edited text.
struct OutputLine {
  std::uint32_t original = 0;  ///< An inserted line stands before this one.
  bool isInserted = false;
  std::string text;  ///< Only an inserted line has it. A blank one stays only if no other is beside it.
};

class Editor {
public:
  Editor(const FileChange& change, const FileOutline& outline, const std::set<std::uint32_t>& avoidedLines)
      : outline_(outline), avoidedLines_(avoidedLines), removed_(outline.linesGoingWith(change.removed)) {
    insertIncludes(change.includes);
    insertDeclarations(change.declarations);
  }

  std::vector<LineEdit> edits(const std::string& path) {
    std::map<std::uint32_t, std::string> inserted;
    for (const OutputLine& line : withTidyBlanks()) {
      if (line.isInserted) inserted[line.original].append(line.text).append(outline_.layout().lineEnd);
    }
    if (const std::uint32_t unended = outline_.layout().unendedLine;
        unended > 0 && inserted.contains(unended + 1) && !removed_.contains(unended))
      inserted[unended + 1].insert(0, outline_.layout().lineEnd);
    for (const std::uint32_t line : removed_) inserted[line];
    std::vector<LineEdit> edits;
    for (const auto& [line, text] : inserted) {
      const std::uint32_t remove = removed_.contains(line) ? 1 : 0;
      if (text.empty() && !edits.empty() && edits.back().remove > 0 &&
          edits.back().line + edits.back().remove == line && outline_.layout().includeAt(line) == nullptr) {
        ++edits.back().remove;
      } else {
        edits.push_back({path, line, remove, text});
      }
    }
    return edits;
  }

private:
  void insert(Place place, const std::vector<std::string>& lines) {
    while (avoidedLines_.contains(place.line))
      place.line = outline_.layout().includeAt(place.line)->lastLine + 1;
    std::vector<std::string>& here = inserted_[place.line];
    if (place.blankBefore) here.emplace_back();
    append(here, lines);
    if (place.blankAfter) here.emplace_back();
  }

  void insertIncludes(const std::vector<NewInclude>& includes) {
    // A header that is wanted in two places goes in the earlier one.
    std::map<std::string_view, Place> places;
    std::set<std::string_view> plainlyUsed;
    for (const NewInclude& include : includes) {
      if (!include.looksUnused) plainlyUsed.insert(include.spelling);
      const Place place = outline_.placeOf(include);
      const auto [known, added] = places.try_emplace(include.spelling, place);
      if (place.line < known->second.line) known->second = place;
    }
    std::map<Place, std::vector<std::string>> groups;
    for (const auto& [spelling, place] : places) groups[place].emplace_back(spelling);
    for (auto& [place, lines] : groups) {
      std::ranges::sort(lines,
                        [&](const std::string& a, const std::string& b) { return outline_.precedes(a, b); });
      for (std::string& line : lines) {
        // Without the pragma, clangd and the next run would propose to delete a line that the build needs.
        if (!plainlyUsed.contains(line)) line += " " + outline_.comment("IWYU pragma: keep");
        line.insert(0, "#include ");
      }
      insert(place, lines);
    }
  }

  void insertDeclarations(const std::vector<NewDeclaration>& declarations) {
    struct Block {
      std::string indent;
      std::map<std::string, std::string> byName;
    };
    std::map<std::pair<Place, std::vector<std::string>>, Block> blocks;
    for (const NewDeclaration& declaration : declarations) {
      const DeclarationPlace place = outline_.placeOf(declaration);
      Block& block = blocks[{place.place, place.namespacesToOpen}];
      block.indent = place.indent;
      block.byName[declaration.name] = declaration.text;
    }
    for (const auto& [where, block] : blocks) {
      std::vector<std::string> lines;
      for (const auto& [name, text] : block.byName) lines.push_back(text);
      lines = outline_.inNamespaces(where.second, std::move(lines));
      for (std::string& line : lines) line.insert(0, block.indent);
      insert(where.first, lines);
    }
  }

  bool isBlank(const OutputLine& line) const {
    return line.isInserted ? line.text.empty() : outline_.isBlank(line.original);
  }

  /// Returns the edited text, without the blank lines that an edit would double or leave at either end.
  std::vector<OutputLine> withTidyBlanks() {
    std::vector<OutputLine> lines;
    const auto dropLast = [&] {
      if (!lines.back().isInserted) removed_.insert(lines.back().original);
      lines.pop_back();
    };
    bool followsEdit = false;
    const auto add = [&](OutputLine line) {
      if (isBlank(line) && (followsEdit || line.isInserted) && (lines.empty() || isBlank(lines.back()))) {
        if (!lines.empty() && lines.back().isInserted) {
          dropLast();
        } else {
          if (!line.isInserted) removed_.insert(line.original);
          return;
        }
      }
      followsEdit = line.isInserted;
      lines.push_back(std::move(line));
    };
    for (std::uint32_t line = 1; line <= outline_.lineCount() + 1; ++line) {
      if (const auto texts = inserted_.find(line); texts != inserted_.end()) {
        for (const std::string& text : texts->second) add({line, true, text});
      }
      followsEdit |= removed_.contains(line);
      if (line <= outline_.lineCount() && !removed_.contains(line)) add({line});
    }
    if (followsEdit && !lines.empty() && isBlank(lines.back())) dropLast();
    return lines;
  }

  const FileOutline& outline_;
  const std::set<std::uint32_t>& avoidedLines_;
  std::set<std::uint32_t> removed_;
  std::map<std::uint32_t, std::vector<std::string>> inserted_;
};

}  // namespace

std::vector<LineEdit> editsFor(const FileChange& change, const FileOutline& outline, const std::string& path,
                               const std::set<std::uint32_t>& avoidedLines) {
  return Editor(change, outline, avoidedLines).edits(path);
}

}  // namespace includelens
