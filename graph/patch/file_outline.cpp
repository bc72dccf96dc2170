#include "graph/patch/file_outline.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "graph/names/include_spelling.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string_view nameIn(std::string_view spelling) { return spelling.substr(1, spelling.size() - 2); }

/// It takes a standard header.
bool isOfC(std::string_view spelling) { return spelling.ends_with(".h>"); }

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
      holdsTokens_(lines_.size() + 2) {
  const TokenizedText tokens = tokenizeCode(text_);
  for (const std::vector<CodeToken>* code : {&tokens.code, &tokens.otherCode}) {
    for (const CodeToken& token : *code) holdsTokens_[token.line] = true;
  }
  for (std::uint32_t line = 1; line <= lineCount(); ++line) {
    if (holdsTokens_[line]) codeLines_.push_back(line);
  }
  for (const CodeDirective& directive : tokens.directives)
    std::fill(holdsTokens_.begin() + directive.line, holdsTokens_.begin() + directive.lastLine + 1, true);
  readBranches(tokens);
  readRuns(graph, file, tokens);
  readDeclarations(tokens);
}

// With no include or guard to follow, a new line still follows the licence.
std::uint32_t FileOutline::endOfOpeningComment() const {
  bool isLicence = false;
  for (std::uint32_t line = 2; line <= lineCount() && !holdsTokens_[line - 1]; ++line) {
    const std::string_view above = trimmed(line - 1);
    isLicence |= mentionsAny(above, "Copyright SPDX");
    if ((isBlank(line) || (isLicence && holdsTokens_[line])) &&
        (above.starts_with("//") || above.ends_with("*/")))
      return line;
  }
  return 1;
}

std::uint32_t FileOutline::firstCodeAfter(std::uint32_t line) const {
  const auto next = std::ranges::upper_bound(codeLines_, line);
  return next == codeLines_.end() ? anyLine : *next;
}

void FileOutline::readBranches(const TokenizedText& tokens) {
  struct Open {
    std::uint32_t line = 0;
    std::vector<std::uint32_t> includes;
  };
  std::vector<Open> open;
  const auto close = [&](std::uint32_t end) {
    for (const std::uint32_t include : open.back().includes) branches_[include] = {open.back().line, end};
    open.pop_back();
  };
  for (const CodeDirective& directive : tokens.directives) {
    if (!open.empty() && (directive.conditions < open.size() || directive.name.starts_with("el")))
      close(directive.line);
    if (directive.conditions > open.size()) open.push_back({directive.line});
    const PlacedInclude* include = layout().includeAt(directive.line);
    if (include != nullptr && include->conditional && !open.empty())
      open.back().includes.push_back(include->line);
  }
  while (!open.empty()) close(anyLine);
}

void FileOutline::readRuns(const IndexedGraph& graph, NodeId file, const TokenizedText& tokens) {
  opening_.end = layout().preambleEnd == 1 ? endOfOpeningComment() : layout().preambleEnd;
  readEntries(graph, file, tokens, 0, opening_);
  for (const auto& [line, branch] : branches_)
    conditionalRuns_[{branch, firstCodeAfter(line)}].end = layout().includeAt(line)->lastLine + 1;
  const Run* longest = &opening_;
  for (auto& [key, run] : conditionalRuns_) {
    const auto code = std::ranges::lower_bound(codeLines_, run.end);
    readEntries(graph, file, tokens, std::max(key.first.first, code == codeLines_.begin() ? 0 : code[-1]),
                run);
    if (run.entries.size() > longest->entries.size()) longest = &run;
  }
  int votes = 0;
  for (std::size_t at = 1; at < longest->entries.size(); ++at) {
    if (longest->entries[at].startsBlock) continue;
    const std::string& one = longest->entries[at - 1].spelling;
    const std::string& other = longest->entries[at].spelling;
    votes += static_cast<int>(inLowerCase(one) < inLowerCase(other)) - static_cast<int>(one < other);
  }
  ignoresCase_ = votes > 0;
}

void FileOutline::readEntries(const IndexedGraph& graph, NodeId file, const TokenizedText& tokens,
                              std::uint32_t start, Run& run) const {
  run.setsBlocksApart = isBlank(run.end) || isBlank(run.end - 2);
  const auto within = [&](const auto& all, auto line) {
    return std::span(std::ranges::upper_bound(all, start, {}, line),
                     std::ranges::lower_bound(all, run.end, {}, line));
  };
  std::uint32_t lastMacro = 0;
  for (const CodeDirective& directive : within(tokens.directives, &CodeDirective::line)) {
    if (isAmong(directive.name, "define undef pragma")) lastMacro = directive.line;
  }
  const auto isOfRun = [&](const PlacedInclude& include) {
    const auto branch = branches_.find(include.line);
    return &run == &opening_ ? !include.conditional
                             : branch != branches_.end() && branch->second.first <= start;
  };
  std::vector<Entry>& entries = run.entries;
  for (const PlacedInclude& include : within(graph.layoutOf(file).includes, &PlacedInclude::line)) {
    std::string spelling = delimited(include.name, include.style);
    const bool isInOrder =
        !entries.empty() && entries.back().endLine == include.line && entries.back().spelling < spelling;
    if ((leadsFile(graph, file, include) && !isInOrder) || include.style == IncludeStyle::computed ||
        include.sharesLine) {
      entries.clear();
      continue;
    }
    if (!isOfRun(include) || include.line < lastMacro) continue;
    const std::uint32_t comment = startOfCommentAbove(include.line);
    // A few conditional includes in the middle do not end a block.
    bool startsBlock = entries.empty();
    for (std::uint32_t line = startsBlock ? comment : entries.back().endLine; line < comment; ++line)
      startsBlock |= isBlank(line);
    const NodeId target = graph.targetAt({file, include.line});
    entries.push_back({std::move(spelling),
                       target == noFile ? groupOfUnfound(include) : groupOf(graph, target, include.style),
                       isHeading(comment, include.line) ? include.line : comment, include.lastLine + 1,
                       startsBlock || isHeading(comment, include.line)});
  }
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

std::uint32_t FileOutline::includeInMainBranch(std::span<const std::uint32_t> includes) const {
  for (const std::uint32_t line : includes) {
    const auto branch = branches_.find(line);
    if (branch == branches_.end() || line > firstCodeAfter(includes.front())) break;
    const auto [first, last] = branch->second;
    if (first < includes.front() && includes.back() < last && last - first > lineCount() / 2) return line;
  }
  return 0;
}

Place FileOutline::placeOf(const NewInclude& include) const {
  const auto branch = branches_.find(include.besideLine);
  const Run& run = branch == branches_.end()
                       ? opening_
                       : conditionalRuns_.at({branch->second, firstCodeAfter(include.besideLine)});
  const auto likeness = [&](const Entry& entry) {
    return std::tuple(
        entry.group == include.group, sharedFolderLength(entry.spelling, include.spelling),
        extensionOf(nameIn(entry.spelling)).empty() == extensionOf(nameIn(include.spelling)).empty(),
        (entry.spelling.find('/') == std::string::npos) == (include.spelling.find('/') == std::string::npos));
  };
  const auto anchor = std::ranges::max_element(run.entries, {}, likeness);
  const Place place = anchor != run.entries.end() && anchor->group == include.group
                          ? placeInBlock(include, run, anchor - run.entries.begin())
                          : placeOfNewGroup(include.group, run);
  if (place.line >= include.earliestLine && place.line <= include.latestLine) return place;
  const std::uint32_t line = std::clamp(place.line, include.earliestLine, include.latestLine);
  const auto entry = std::ranges::find_if(
      run.entries, [&](const Entry& one) { return one.firstLine <= line && line < one.endLine; });
  return {entry == run.entries.end() ? line : entry->firstLine, rankOf(include.group)};
}

// In a block that is not quite sorted, the best place is the one that puts fewest lines out of order.
Place FileOutline::placeInBlock(const NewInclude& include, const Run& run, std::size_t anchor) const {
  const auto isAlike = [&](const Entry& entry) {
    return entry.group == include.group &&
           (include.group != IncludeGroup::standard || isOfC(entry.spelling) == isOfC(include.spelling));
  };
  std::size_t first = anchor;
  for (std::size_t at = anchor; !run.entries[at].startsBlock;) {
    --at;
    if (isAlike(run.entries[at]) || (!isAlike(run.entries[anchor]) && run.entries[at].group == include.group))
      first = at;
  }
  Place best{run.entries[first].firstLine, rankOf(include.group)};
  int disorder = 0;
  int least = 0;
  for (std::size_t at = first; at < run.entries.size() && (at == first || !run.entries[at].startsBlock);
       ++at) {
    const Entry& entry = run.entries[at];
    if (entry.group != include.group || (isAlike(run.entries[anchor]) && !isAlike(entry))) continue;
    // The C library's headers come before those of C++.
    disorder +=
        (isAlike(entry) ? precedes(include.spelling, entry.spelling) : isOfC(include.spelling)) ? 1 : -1;
    if (disorder > least) continue;
    least = disorder;
    best.line = run.entries[at].endLine;
  }
  // At the end of its block, it precedes a new group that starts on the same line.
  if (isBlank(best.line)) best.rank = -1;
  return best;
}

Place FileOutline::placeOfNewGroup(IncludeGroup group, const Run& run) const {
  const auto later = std::ranges::find_if(
      run.entries, [&](const Entry& entry) { return rankOf(entry.group) > rankOf(group); });
  if (later == run.entries.end()) return {run.end, rankOf(group), run.setsBlocksApart, run.setsBlocksApart};
  const std::uint32_t line = later->startsBlock ? startOfCommentAbove(later->firstLine) : later->firstLine;
  const bool isApart = run.setsBlocksApart && later->startsBlock && layout().includeAt(line - 1) == nullptr;
  return {line, rankOf(group), isApart && isBlank(line - 1), isApart};
}

}  // namespace includelens
