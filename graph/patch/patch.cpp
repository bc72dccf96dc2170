#include "graph/patch/patch.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/scan/limits.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr int contextLines = 3;

struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string insert;
};

std::vector<Splice> splicesOf(std::string_view text, std::span<const LineEdit> edits) {
  const std::vector<std::string_view> lines =
      splitLines(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
  const auto offsetOf = [&](std::size_t line) -> std::size_t {
    return line <= lines.size() ? lines[line - 1].data() - text.data() : text.size();
  };
  std::vector<Splice> splices;
  for (const LineEdit& edit : edits) {
    splices.push_back({offsetOf(edit.line), offsetOf(edit.line + edit.remove), edit.insert});
  }
  return splices;
}

/// A patch has only lines that end in LF, so each splice grows to whole lines and joins its neighbours.
std::vector<Splice> onWholeLines(std::string_view text, const std::vector<Splice>& splices) {
  const auto startsLine = [&](std::size_t at) { return at == 0 || text[at - 1] == '\n'; };
  std::vector<Splice> whole;
  for (std::size_t next = 0; next < splices.size();) {
    Splice& joined = whole.emplace_back(splices[next++]);
    const std::size_t begin = joined.begin;
    while (!startsLine(joined.begin)) --joined.begin;
    joined.insert.insert(0, text.substr(joined.begin, begin - joined.begin));
    while (true) {
      if (next < splices.size() && splices[next].begin == joined.end) {
        joined.insert += splices[next].insert;
        joined.end = splices[next++].end;
      } else if (joined.end == text.size() ||
                 (startsLine(joined.end) && (joined.insert.empty() || joined.insert.ends_with('\n')))) {
        break;
      } else {
        joined.insert += text[joined.end++];
      }
    }
  }
  return whole;
}

/// Returns how many lines it wrote.
std::size_t writeLines(std::string& patch, char sign, std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    (patch += sign) += line;
    if (!line.ends_with('\n')) patch += "\n\\ No newline at end of file\n";
    text.remove_prefix(line.size());
  }
  return count;
}

std::size_t contextBefore(std::string_view text, std::size_t at) {
  for (int line = 0; line < contextLines && at > 0; ++line) at = text.substr(0, at - 1).rfind('\n') + 1;
  return at;
}

std::size_t contextAfter(std::string_view text, std::size_t at) {
  for (int line = 0; line < contextLines && at < text.size(); ++line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  return at;
}

/// Git quotes a name that has unusual bytes, and puts a tab after one that has a space.
std::string patchName(const std::string& name) {
  const std::string escaped = octalEscaped(name);
  if (escaped != name) return '"' + escaped + '"';
  return name.find(' ') == name.npos ? name : name + '\t';
}

template <class Visit>
void forEachFile(std::span<const LineEdit> edits, Visit visit) {
  while (!edits.empty()) {
    const std::string& path = edits[0].file;
    const auto count =
        std::ranges::find_if(edits, [&](const LineEdit& edit) { return edit.file != path; }) - edits.begin();
    visit(path, edits.first(count));
    edits = edits.subspan(count);
  }
}

}  // namespace

std::string octalEscaped(std::string_view name) {
  std::string escaped;
  for (const unsigned char byte : name) {
    const bool odd = byte < ' ' || byte >= 0x7F || byte == '"' || byte == '\\';
    escaped += odd ? fmt::format("\\{:03o}", byte) : std::string(1, static_cast<char>(byte));
  }
  return escaped;
}

std::string withEdits(std::string_view text, std::span<const LineEdit> edits) {
  std::string edited;
  std::size_t copied = 0;
  for (const Splice& splice : splicesOf(text, edits)) {
    edited.append(text.substr(copied, splice.begin - copied)).append(splice.insert);
    copied = splice.end;
  }
  return edited.append(text.substr(copied));
}

ReplacedTexts textsAfter(const MergedGraph& graph, std::span<const LineEdit> edits) {
  ReplacedTexts texts;
  forEachFile(edits, [&](const std::string& path, std::span<const LineEdit> own) {
    if (const std::optional<NodeId> file = graph.find(path))
      texts[path] = std::make_shared<const std::string>(withEdits(graph.textOf(*file), own));
  });
  return texts;
}

InputChanges changesBetween(const MergedGraph& graph, const ReplacedTexts& earlier,
                            const ReplacedTexts& later) {
  InputChanges changes;
  for (const auto& [path, text] : earlier) {
    if (!later.contains(path))
      changes.replaced[path] = std::make_shared<const std::string>(graph.textOf(*graph.find(path)));
  }
  for (const auto& [path, text] : later) {
    if (!earlier.contains(path) || *earlier.at(path) != *text) changes.replaced[path] = text;
  }
  return changes;
}

// There is no `diff --git` line, with which git would skip the patch when the root lies below a repository's.
std::string patchOf(std::string_view name, std::string_view bytes, std::span<const LineEdit> edits) {
  std::string patch = fmt::format("--- {}\n+++ {}\n", patchName("a/" + std::string(name)),
                                  patchName("b/" + std::string(name)));
  const std::vector<Splice> splices = onWholeLines(bytes, splicesOf(bytes, edits));
  std::int64_t growth = 0;
  for (std::size_t next = 0; next < splices.size();) {
    std::size_t at = contextBefore(bytes, splices[next].begin);
    const std::int64_t linesAbove = std::ranges::count(bytes.substr(0, at), '\n');
    std::string hunk;
    std::int64_t kept = 0;
    std::int64_t removed = 0;
    std::int64_t added = 0;
    do {
      const Splice& splice = splices[next++];
      kept += writeLines(hunk, ' ', bytes.substr(at, splice.begin - at));
      removed += writeLines(hunk, '-', bytes.substr(splice.begin, splice.end - splice.begin));
      added += writeLines(hunk, '+', splice.insert);
      at = splice.end;
    } while (next < splices.size() && contextBefore(bytes, splices[next].begin) <= contextAfter(bytes, at));
    kept += writeLines(hunk, ' ', bytes.substr(at, contextAfter(bytes, at) - at));
    patch += fmt::format("@@ -{},{} +{},{} @@\n{}", linesAbove + (kept + removed > 0 ? 1 : 0), kept + removed,
                         linesAbove + growth + (kept + added > 0 ? 1 : 0), kept + added, hunk);
    growth += added - removed;
  }
  return patch;
}

std::string patchOf(const FileSystem& files, std::string_view root, std::span<const LineEdit> edits) {
  std::string patch;
  forEachFile(edits, [&](const std::string& path, std::span<const LineEdit> own) {
    const bool exists = files.exists(path);
    std::string bytes;
    if (exists) files.readFileInto(path, scan::limits::sourceBytes, bytes);
    const std::string part = patchOf(displayPath(root, path), bytes, own);
    patch += exists ? part : "--- /dev/null" + part.substr(part.find('\n'));
  });
  return patch;
}

std::string patchOf(const MergedGraph& graph, std::span<const LineEdit> edits) {
  std::string patch;
  forEachFile(edits, [&](const std::string& path, std::span<const LineEdit> own) {
    const std::optional<NodeId> file = graph.find(path);
    patch += file ? patchOf(displayPath(graph.root(), path), graph.bytesOf(*file), own)
                  : patchOf(graph.scan().fileSystem(), graph.root(), own);
  });
  return patch;
}

// After a difference, it skips the fewest lines of the two texts that bring them to the same line again. A
// blank line does not count as that, since any two are the same.
std::vector<LineEdit> editsBetween(std::string_view earlier, std::string_view later) {
  const std::vector<std::string_view> before = splitLines(earlier);
  const std::vector<std::string_view> after = splitLines(later);
  std::vector<LineEdit> edits;
  for (std::size_t left = 0, right = 0; left < before.size() || right < after.size(); ++left, ++right) {
    if (left < before.size() && right < after.size() && before[left] == after[right]) continue;
    const auto skipped = [&]() -> std::pair<std::size_t, std::size_t> {
      for (std::size_t both = 0; both < before.size() - left + after.size() - right; ++both) {
        for (std::size_t gone = 0; gone <= both && left + gone < before.size(); ++gone) {
          if (right + both - gone < after.size() && before[left + gone] == after[right + both - gone] &&
              !withoutBlanks(before[left + gone]).empty())
            return {gone, both - gone};
        }
      }
      return {before.size() - left, after.size() - right};
    };
    auto [gone, come] = skipped();
    for (; gone > 0 && come > 0 && before[left + gone - 1] == after[right + come - 1]; --come) --gone;
    edits.push_back({{},
                     static_cast<std::uint32_t>(left + 1),
                     static_cast<std::uint32_t>(gone),
                     fmt::to_string(fmt::join(std::span(after).subspan(right, come), ""))});
    left += gone;
    right += come;
  }
  return edits;
}

std::string patchBetween(const MergedGraph& graph, std::span<const LineEdit> earlier,
                         std::span<const LineEdit> later, const StoredForm& stored) {
  std::map<std::string, std::pair<std::span<const LineEdit>, std::span<const LineEdit>>> files;
  forEachFile(earlier,
              [&](const std::string& path, std::span<const LineEdit> own) { files[path].first = own; });
  forEachFile(later,
              [&](const std::string& path, std::span<const LineEdit> own) { files[path].second = own; });
  std::string patch;
  for (const auto& [path, edits] : files) {
    if (std::ranges::equal(edits.first, edits.second)) continue;
    const NodeId file = *graph.find(path);
    const std::vector<LineEdit> step =
        editsBetween(withEdits(graph.textOf(file), edits.first), withEdits(graph.textOf(file), edits.second));
    if (step.empty()) continue;
    const std::string name(displayPath(stored.top.empty() ? graph.root() : stored.top, path));
    // This line tells `git apply` too that the name starts from the top.
    if (name != graph.shownPath(file))
      patch += fmt::format("diff --git \"a/{0}\" \"b/{0}\"\n", octalEscaped(name));
    const std::string diff = patchOf(name, withEdits(graph.bytesOf(file), edits.first), step);
    const bool dropsCr = stored.withLfForCrlf.contains(path);
    for (std::size_t at = 0; at < diff.size(); ++at) {
      if (!dropsCr || diff.compare(at, 2, "\r\n") != 0) patch += diff[at];
    }
  }
  return patch;
}

}  // namespace includelens
