#include "server/features/edit_harm.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <utf8.h>

#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

bool isAsciiByte(unsigned char byte) { return byte < 0x80; }

bool isAscii(std::string_view text) { return std::ranges::all_of(text, isAsciiByte); }

std::string_view withoutEnding(std::string_view line) { return line.substr(0, line.find_first_of("\r\n")); }

std::set<std::string_view> endingsIn(std::string_view text) {
  std::set<std::string_view> endings;
  for (const std::string_view line : splitLines(text))
    endings.insert(line.substr(withoutEnding(line).size()));
  endings.erase("");
  return endings;
}

/// Every editor keeps the endings of a file that has only LF or only CRLF.
bool hasOddEndings(std::string_view text) {
  const std::set<std::string_view> endings = endingsIn(text);
  return endings.size() > 1 || endings.contains("\r");
}

bool editorsMayDifferOn(std::string_view saved) {
  return !isAscii(saved) || hasOddEndings(saved) || (!saved.empty() && !saved.ends_with('\n'));
}

std::size_t replacementsIn(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(replacementCharacter, at)) != text.npos; ++at) ++count;
  return count;
}

std::string withQuestionMarks(std::string_view line) {
  std::string marked(withoutEnding(line));
  std::ranges::replace_if(marked, std::not_fn(isAsciiByte), '?');
  return marked;
}

/// An editor that cannot decode a byte holds U+FFFD for it, or else sends it raw, which we read as `?`.
bool hasLostBytes(std::string_view saved, std::string_view held) {
  if (replacementsIn(held) > replacementsIn(saved)) return true;
  std::set<std::string> undecoded;
  for (const std::string_view line : splitLines(saved)) {
    if (!utf8::is_valid(line)) undecoded.insert(withQuestionMarks(line));
  }
  return std::ranges::any_of(
      splitLines(held), [&](std::string_view line) { return undecoded.contains(withQuestionMarks(line)); });
}

/// Whether the ranges mean the same in `held`. Beyond ASCII, two decodings of a line cannot be compared.
bool rangesFit(const RewrittenFile& file, std::string_view held) {
  const auto asciiStart = [](std::string_view line) {
    return withoutEnding(line.substr(0, std::ranges::find_if_not(line, isAsciiByte) - line.begin()));
  };
  const std::vector<std::string_view> heldLines = splitLines(held);
  if (!std::ranges::equal(splitLines(file.text), heldLines, {}, asciiStart, asciiStart)) return false;
  const protocol::LineIndex index(file.text, protocol::PositionEncoding::utf8);
  return std::ranges::all_of(file.rewrites, [&](const IncludeRewrite& rewrite) {
    const auto [line, bytes] = index.positionOf(rewrite.end);
    return bytes == 0 || heldLines[line].starts_with(file.text.substr(rewrite.end - bytes, bytes));
  });
}

bool insertsBeyondAscii(const RewrittenFile& file) {
  return !std::ranges::all_of(file.rewrites, isAscii, &IncludeRewrite::text);
}

bool removesBeyondAscii(const RewrittenFile& file) {
  return std::ranges::any_of(file.rewrites, [&](const IncludeRewrite& rewrite) {
    return !isAscii(std::string_view(file.text).substr(rewrite.begin, rewrite.end - rewrite.begin));
  });
}

/// These return a reason with `{}` for the file's name, or nothing.
std::string_view harmOfLoading(std::string_view saved) {
  if (!utf8::is_valid(saved)) return "{} is neither in UTF-8 nor open, so the editor might damage it";
  if (hasOddEndings(saved))
    return "{} has unusual line endings and is not open, so the editor might change them";
  return {};
}

std::string_view harmOfSaving(const RewrittenFile& file, std::string_view saved, std::string_view held) {
  if (hasLostBytes(saved, held)) return "the editor has misread the encoding of {} and would damage it";
  if (hasOddEndings(saved) && !std::ranges::includes(endingsIn(held), endingsIn(saved)))
    return "the editor would change the line endings of {}";
  if (!rangesFit(file, held)) return "the editor has another text of {} than the edit was planned on";
  return {};
}

/// `mayMoveText` says that what the edit removes here may be inserted elsewhere, in another encoding.
std::string_view harmOfEditing(const RewrittenFile& file, std::string_view saved, bool mayMoveText) {
  for (const IncludeRewrite& rewrite : file.rewrites) {
    if (!utf8::is_valid(rewrite.text) || replacementsIn(rewrite.text) > 0)
      return "the new text of {} is not in UTF-8, which is all that an editor can be sent";
  }
  if (!utf8::is_valid(saved) && (insertsBeyondAscii(file) || (mayMoveText && removesBeyondAscii(file))))
    return "{} is not in UTF-8, and the editor would give the edited text other bytes";
  const std::size_t end = std::ranges::max(file.rewrites, {}, &IncludeRewrite::end).end;
  if (endingsIn(std::string_view(file.text).substr(0, end)).contains("\r"))
    return "{} has a lone carriage return, which not every editor counts as a line's end";
  return {};
}

}  // namespace

std::vector<Harm> findHarm(const Editor& editor, std::span<const RewrittenFile> files,
                           const ReadInEditor& read) {
  std::map<std::string, std::string> savedTexts;
  std::vector<WantedText> wanted;
  for (const RewrittenFile& file : files) {
    savedTexts[file.path] = realFileSystem().readTextOrEmpty(file.path, UINT32_MAX);
    const bool load = editorsMayDifferOn(savedTexts[file.path]);
    // An editor does not report unsaved changes in a file that it does not take for C or C++.
    if (load || (!file.text.empty() && editor.documentAt(file.path) == nullptr))
      wanted.push_back({file.path, load});
  }
  EditorTexts heldTexts = wanted.empty() ? EditorTexts() : read(wanted);
  const bool mayMoveText = std::ranges::any_of(files, insertsBeyondAscii);
  std::vector<Harm> harms;
  for (const RewrittenFile& file : files) {
    if (editor.documentAt(file.path) != nullptr) heldTexts.try_emplace(file.path, file.text);
    const std::string& saved = savedTexts[file.path];
    const auto held = heldTexts.find(file.path);
    std::string_view reason =
        held == heldTexts.end() ? harmOfLoading(saved) : harmOfSaving(file, saved, held->second);
    if (reason.empty()) reason = harmOfEditing(file, saved, mayMoveText);
    if (!reason.empty())
      harms.push_back({file.path, fmt::format(fmt::runtime(reason), editor.shownPath(file.path))});
  }
  return harms;
}

std::string refusalText(const Harm& harm, std::string_view command) {
  return fmt::format("Nothing was changed, as {}. For a patch that keeps every byte, run `includelens {}`.",
                     harm.reason, command);
}

}  // namespace includelens
