#include "graph/patch/file_outline.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "graph/names/include_spelling.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string_view nameIn(std::string_view spelling) { return spelling.substr(1, spelling.size() - 2); }

bool mentionsAny(std::string_view text, std::string_view words) {
  return std::ranges::any_of(fieldsOf(words, " "),
                             [&](std::string_view word) { return text.find(word) != text.npos; });
}

/// A source's own header comes first to show that it stands alone, and the others have to come first.
bool leadsFile(const IndexedGraph& graph, NodeId file, const PlacedInclude& include) {
  if (mentionsAny(inLowerCase(baseNameOf(include.name)), "config.h pch stdafx precomp")) return true;
  if (!graph[file].isSource || &include != graph.layoutOf(file).includes.data()) return false;
  const std::string_view header = baseNameOf(include.name);
  return include.markedToKeep ||
         baseNameOf(graph.pathOf(file)).starts_with(header.substr(0, header.rfind('.')));
}

IncludeGroup groupOfUnfound(const PlacedInclude& include) {
  if (include.style != IncludeStyle::angled) return IncludeGroup::ownQuoted;
  return include.name.find('/') == std::string::npos ? IncludeGroup::standard : IncludeGroup::library;
}

}  // namespace

// The system's headers, such as <unistd.h>, are listed with the C library's.
IncludeGroup groupOf(const MergedGraph& graph, NodeId header, IncludeStyle style) {
  if (graph[header].own)
    return style == IncludeStyle::angled ? IncludeGroup::ownAngled : IncludeGroup::ownQuoted;
  const std::string_view folder = folderOf(graph.pathOf(header));
  const bool isSystem =
      style == IncludeStyle::angled && isAmong(baseNameOf(folder), "include sys arpa netinet");
  return graph[header].isStandard || isSystem ? IncludeGroup::standard : IncludeGroup::library;
}

bool listsStandardHeadersFirst(const MergedGraph& graph) {
  int votes = 0;
  for (const NodeId file : graph.files()) {
    const std::vector<NodeLink>& links = graph[file].links;
    const auto isStandard = [&](const NodeLink& link) { return graph[link.target].isStandard; };
    const auto isOwn = [&](const NodeLink& link) { return graph[link.target].own; };
    const auto standard = std::ranges::find_if(links, isStandard);
    if (standard == links.end()) continue;
    if (std::any_of(standard, links.end(), isOwn)) {
      ++votes;
    } else if (std::count_if(links.begin(), standard, isOwn) > (graph[file].isSource ? 1 : 0)) {
      --votes;
    }
  }
  return votes > 0;
}

FileOutline::FileOutline(const IndexedGraph& graph, NodeId file, bool standardHeadersFirst)
    : names_(graph.namesOf(file)),
      standardHeadersFirst_(standardHeadersFirst),
      text_(graph.textOf(file)),
      lines_(splitLines(text_)),
      holdsTokens_(lines_.size() + 2),
      preambleEnd_(layout().preambleEnd) {
  const TokenizedText tokens = tokenizeCode(text_);
  for (const std::vector<CodeToken>* code : {&tokens.code, &tokens.otherCode}) {
    for (const CodeToken& token : *code) holdsTokens_[token.line] = true;
  }
  for (const CodeDirective& directive : tokens.directives)
    std::fill(holdsTokens_.begin() + directive.line, holdsTokens_.begin() + directive.lastLine + 1, true);
  // With no include or guard to follow, a new line still follows the licence.
  for (std::uint32_t line = 2; preambleEnd_ == 1 && line <= lineCount() && !holdsTokens_[line - 1]; ++line) {
    const std::string_view above = trimmed(line - 1);
    if (isBlank(line) && (above.starts_with("//") || above.ends_with("*/"))) preambleEnd_ = line;
  }
  setsBlocksApart_ = isBlank(preambleEnd_) || isBlank(preambleEnd_ - 2);
  readEntries(graph, file, tokens);
  readDeclarations(tokens);
}

void FileOutline::readEntries(const IndexedGraph& graph, NodeId file, const TokenizedText& tokens) {
  std::uint32_t lastMacro = 0;
  for (const CodeDirective& directive : tokens.directives) {
    if (directive.line < preambleEnd_ && isAmong(directive.name, "define undef pragma"))
      lastMacro = directive.line;
  }
  for (const PlacedInclude& include : graph.layoutOf(file).includes) {
    if (include.line >= preambleEnd_) break;
    if (leadsFile(graph, file, include) || include.style == IncludeStyle::computed || include.sharesLine) {
      entries_.clear();
      continue;
    }
    if (include.conditional || include.line < lastMacro) continue;
    const std::uint32_t comment = startOfCommentAbove(include.line);
    const bool startsBlock = entries_.empty() || entries_.back().endLine != comment;
    const NodeId target = graph.targetAt({file, include.line});
    entries_.push_back({delimited(include.name, include.style),
                        target == noFile ? groupOfUnfound(include) : groupOf(graph, target, include.style),
                        isHeading(comment, include.line) ? include.line : comment, include.lastLine + 1,
                        startsBlock || isHeading(comment, include.line)});
  }
  int votes = 0;
  for (std::size_t at = 1; at < entries_.size(); ++at) {
    if (entries_[at].startsBlock) continue;
    const std::string& one = entries_[at - 1].spelling;
    const std::string& other = entries_[at].spelling;
    votes += static_cast<int>(inLowerCase(one) < inLowerCase(other)) - static_cast<int>(one < other);
  }
  ignoresCase_ = votes > 0;
}

std::string_view FileOutline::trimmed(std::uint32_t line) const {
  return line == 0 || line > lineCount() ? "" : withoutBlanks(lines_[line - 1]);
}

std::string FileOutline::comment(std::string_view text) const {
  const bool hasLineComments = std::ranges::any_of(
      lines_, [](std::string_view line) { return withoutBlanks(line).starts_with("//"); });
  return hasLineComments ? fmt::format("// {}", text) : fmt::format("/* {} */", text);
}

bool FileOutline::isBlank(std::uint32_t line) const {
  return line > 0 && line <= lineCount() && trimmed(line).empty();
}

// The result is `line` itself if there is no such comment, or if it is a licence or instructs a tool.
std::uint32_t FileOutline::startOfCommentAbove(std::uint32_t line) const {
  std::uint32_t start = line;
  for (; start > 1 && !holdsTokens_[start - 1] && !isBlank(start - 1); --start) {
    if (mentionsAny(trimmed(start - 1), "Copyright SPDX clang-format NOLINTBEGIN NOLINTEND IWYU"))
      return line;
  }
  const bool opensComment = trimmed(start).starts_with("//") || trimmed(start).starts_with("/*");
  return start > 1 && opensComment ? start : line;
}

// A few words above several includes, such as `// Standard headers`, are about them all.
bool FileOutline::isHeading(std::uint32_t commentLine, std::uint32_t line) const {
  constexpr std::size_t maxWords = 4;
  const PlacedInclude* include = layout().includeAt(line);
  if (commentLine == line || layout().includeAt(include->lastLine + 1) == nullptr) return false;
  if (layout().includeAt(commentLine - 1) != nullptr ||
      mentionsAny(trimmed(commentLine), "NOLINTNEXTLINE " + include->name))
    return false;
  const std::string comment = inLowerCase(trimmed(commentLine));
  const std::vector<std::string_view> words = fieldsOf(comment, " /*.:");
  const auto says = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](std::string_view word) { return isAmong(word, list); });
  };
  return says("headers includes") || (words.size() <= maxWords && !says("for need needs needed"));
}

std::set<std::uint32_t> FileOutline::linesGoingWith(const std::set<std::uint32_t>& includes) const {
  std::set<std::uint32_t> lines;
  for (const std::uint32_t line : includes) {
    std::uint32_t afterRemoved = line;
    while (includes.contains(afterRemoved)) afterRemoved = layout().includeAt(afterRemoved)->lastLine + 1;
    const std::uint32_t comment = startOfCommentAbove(line);
    const bool headsOthers = isHeading(comment, line) && layout().includeAt(afterRemoved) != nullptr;
    for (std::uint32_t at = headsOthers ? line : comment; at <= layout().includeAt(line)->lastLine; ++at)
      lines.insert(at);
  }
  return lines;
}

bool FileOutline::precedes(std::string_view one, std::string_view other) const {
  return ignoresCase_ ? inLowerCase(nameIn(one)) < inLowerCase(nameIn(other)) : nameIn(one) < nameIn(other);
}

int FileOutline::rankOf(IncludeGroup group) const {
  return standardHeadersFirst_ ? static_cast<int>(IncludeGroup::standard) - static_cast<int>(group)
                               : static_cast<int>(group);
}

// Includes on adjacent lines are in the same branch.
Place FileOutline::placeBeside(const NewInclude& include) const {
  const auto isAlike = [&](std::uint32_t line) {
    const PlacedInclude* other = layout().includeAt(line);
    return other != nullptr && (other->style == IncludeStyle::angled) == (include.spelling[0] == '<');
  };
  const auto precedesLine = [&](std::uint32_t line) {
    return precedes(include.spelling, delimited(layout().includeAt(line)->name, IncludeStyle::quoted));
  };
  std::uint32_t line = include.besideLine;
  while (isAlike(line - 1) && precedesLine(line - 1)) --line;
  while (isAlike(line) && !precedesLine(line)) line = layout().includeAt(line)->lastLine + 1;
  return {layout().includeAt(line) == nullptr ? line : startOfCommentAbove(line), rankOf(include.group)};
}

Place FileOutline::placeOf(const NewInclude& include) const {
  if (include.besideLine != 0) return placeBeside(include);
  const auto likeness = [&](const Entry& entry) {
    return std::tuple(
        entry.group == include.group, sharedFolderLength(entry.spelling, include.spelling),
        extensionOf(nameIn(entry.spelling)).empty() == extensionOf(nameIn(include.spelling)).empty(),
        (entry.spelling.find('/') == std::string::npos) == (include.spelling.find('/') == std::string::npos));
  };
  const auto anchor = std::ranges::max_element(entries_, {}, likeness);
  const Place place = anchor != entries_.end() && anchor->group == include.group
                          ? placeInBlock(include, anchor - entries_.begin())
                          : placeOfNewGroup(include.group);
  if (place.line >= include.earliestLine && place.line <= include.latestLine) return place;
  const std::uint32_t line = std::clamp(place.line, include.earliestLine, include.latestLine);
  const auto entry = std::ranges::find_if(
      entries_, [&](const Entry& one) { return one.firstLine <= line && line < one.endLine; });
  return {entry == entries_.end() ? line : entry->firstLine, rankOf(include.group)};
}

// In a block that is not quite sorted, the best place is the one that puts fewest lines out of order.
Place FileOutline::placeInBlock(const NewInclude& include, std::size_t anchor) const {
  std::size_t first = anchor;
  for (std::size_t at = anchor; !entries_[at].startsBlock;) {
    if (entries_[--at].group == include.group) first = at;
  }
  Place best{entries_[first].firstLine, rankOf(include.group)};
  int disorder = 0;
  int least = 0;
  for (std::size_t at = first; at < entries_.size() && (at == first || !entries_[at].startsBlock); ++at) {
    if (entries_[at].group != include.group) continue;
    disorder += precedes(include.spelling, entries_[at].spelling) ? 1 : -1;
    if (disorder > least) continue;
    least = disorder;
    best.line = entries_[at].endLine;
  }
  // At the end of its block, it precedes a new group that starts on the same line.
  if (isBlank(best.line)) best.rank = -1;
  return best;
}

Place FileOutline::placeOfNewGroup(IncludeGroup group) const {
  const auto later =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return rankOf(entry.group) > rankOf(group); });
  if (later == entries_.end()) return {preambleEnd_, rankOf(group), setsBlocksApart_, setsBlocksApart_};
  const std::uint32_t line = later->startsBlock ? startOfCommentAbove(later->firstLine) : later->firstLine;
  const bool isApart = setsBlocksApart_ && later->startsBlock && layout().includeAt(line - 1) == nullptr;
  return {line, rankOf(group), isApart && isBlank(line - 1), isApart};
}

}  // namespace includelens
