#include "graph/git/change_history.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Git skips the words that it does not know, and so takes `6m` for the sixth of this month.
bool isPlainDate(const std::string& text) {
  const std::vector<std::string_view> parts = fieldsOf(text, "- T");
  const auto numberAt = [&](std::size_t at) { return parseUint32(parts[at]).value_or(0); };
  if (parts.size() >= 3 && parts[0].size() == 4 && text[4] == '-') {
    const std::chrono::year_month_day day(std::chrono::year(static_cast<int>(numberAt(0))),
                                          std::chrono::month(numberAt(1)), std::chrono::day(numberAt(2)));
    return day.ok() && text.find_first_not_of("0123456789-:+. TZUC") == text.npos;
  }
  const std::string lower = inLowerCase(text);
  bool saysWhen = false;
  for (std::string_view word : fieldsOf(lower, "0123456789 .,:+")) {
    if (word.ends_with('s')) word.remove_suffix(1);
    const bool isSpan = isAmong(word, "second minute hour day week month year yesterday");
    const bool isMonth = isAmong(word.substr(0, 3), "jan feb mar apr may jun jul aug sep oct nov dec");
    if (!isSpan && !isMonth &&
        !isAmong(word,
                 "ago last one two three four five six seven eight nine ten mon tue wed thu fri sat sun"))
      return false;
    saysWhen |= isSpan || isMonth;
  }
  return saysWhen;
}

/// Returns the argument that limits `rev-list` to the commits since the date.
std::string ageLimitOf(const GitRepository& git, std::string since) {
  const std::string written = since;
  // Git would fill in the time of day from the clock.
  if (std::ranges::count(since, '-') == 2 && since.find_first_not_of("0123456789-") == since.npos)
    since += " 00:00";
  const auto started = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  std::string limit(withoutBlanks(git.run({"rev-parse", "--since=" + since}).output));
  // Git takes whatever it cannot read for the present moment.
  const std::optional<std::uint32_t> moment =
      parseUint32(std::string_view(limit).substr(limit.find('=') + 1));
  if (!isPlainDate(written) || !moment || *moment >= started - 1)
    throw InputError(
        fmt::format("'{}' is not a date in the past, such as 2026-01-31 or '3 months ago'", written));
  return limit;
}

/// Each change is a status, such as `M` or `R087`, and then a path; for a rename, the old and the new one.
/// The newest commit comes first.
void countChanges(std::string_view changes, const std::string& top, ChangeHistory& history) {
  // For an older name, the file's name at HEAD. That is empty if another file has the name now.
  std::map<std::string_view, std::string_view> presentNames;
  std::set<std::string_view> added;
  const std::vector<std::string_view> fields = fieldsOf(changes, nulSeparator);
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    const std::string_view status = fields[at];
    const std::string_view before = fields[at + 1];
    if (status.starts_with('R') && at + 2 < fields.size()) ++at;
    const std::string_view after = fields[at + 1];
    const std::string_view present = presentNames.try_emplace(after, after).first->second;
    if (!present.empty() && status != "D") ++history.commitsByPath[joinPath(top, present)];
    if (status == "A") added.insert(after);
    if (before == after) continue;
    // Unless a new file took the old name, newer changes to it were made on a branch that lacked the rename.
    const auto known = presentNames.find(before);
    if (known != presentNames.end() && known->second == before && !added.contains(before) &&
        !present.empty()) {
      if (const auto onBranch = history.commitsByPath.extract(joinPath(top, before)))
        history.commitsByPath[joinPath(top, present)] += onBranch.mapped();
    }
    presentNames[after] = {};
    presentNames[before] = present;
  }
}

}  // namespace

std::vector<std::string> ChangeHistory::caveats() const {
  std::vector<std::string> sentences;
  if (isShallow)
    sentences.emplace_back("This is a shallow clone; `git fetch --unshallow` gets the older commits.");
  if (!followsEditedRenames)
    sentences.emplace_back("This clone lacks old contents, so a rename with edits ends a file's history.");
  return sentences;
}

ChangeHistory readChangeHistory(const GitRepository& git, const std::string& since) {
  const std::string limit =
      since.empty() ? fmt::format("--max-count={}", ChangeHistory::maxCommits) : ageLimitOf(git, since);
  if (!git.run({"rev-parse", "--verify", "--quiet", "HEAD"}).succeeded())
    throw InputError(git.top() + " has no commits yet");
  ChangeHistory history{.isShallow = git.run({"rev-parse", "--is-shallow-repository"}).output == "true\n"};
  std::vector<std::string> listing = {"rev-list", "--no-merges", "--date-order", limit, "HEAD", "--"};
  // A shallow clone's oldest commit seems to add every file.
  if (history.isShallow) listing.insert(listing.begin() + 1, "--min-parents=1");
  const std::string commits = git.outputOf(listing);
  history.commits = static_cast<std::size_t>(std::ranges::count(commits, '\n'));

  const auto changesWith = [&](const std::string& renames) {
    return git.run({"diff-tree", "--stdin", "--root", "--no-commit-id", "-r", "-z", "--name-status",
                    "--no-ext-diff", "--no-textconv", "--ignore-submodules", renames},
                   commits);
  };
  platform::ProcessResult changes = changesWith("--find-renames");
  history.followsEditedRenames = changes.succeeded();
  if (!changes.succeeded()) changes = changesWith("--find-renames=100%");
  if (!changes.succeeded()) throw InputError("git " + changes.failure());
  countChanges(changes.output, git.top(), history);
  return history;
}

}  // namespace includelens
