#include "graph/diff/git_revision.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <sha1.h>
#include <sha2.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxBlobBytes = std::uint64_t{1} << 30;

std::string blobIdOf(std::string_view bytes, bool sha256) {
  const std::string object = fmt::format("blob {}{}{}", bytes.size(), nulSeparator, bytes);
  const auto* data = reinterpret_cast<const std::uint8_t*>(object.data());
  char id[SHA256_DIGEST_STRING_LENGTH];
  return sha256 ? SHA256Data(data, object.size(), id) : SHA1Data(data, object.size(), id);
}

[[noreturn]] void throwMissingObjects(std::string_view what) {
  throw InputError(
      fmt::format("git could not read {}; if this is a partial clone, fetch the base's files first, as "
                  "`git diff --stat BASE` does",
                  what));
}

}  // namespace

GitRevision::GitRevision(const std::string& root, const std::vector<std::string>& untrustedFolders,
                         const std::string& revision, std::stop_token stop)
    : git_(root, untrustedFolders, std::move(stop)) {
  const bool plausible = !revision.starts_with('-') && revision.find('\0') == std::string::npos;
  if (plausible)
    commit_ = withoutBlanks(git_.run({"rev-parse", "--verify", "--quiet", revision + "^{commit}"}).output);
  if (commit_.empty() || !isMadeOfAlphanumerics(commit_, "")) {
    throw InputError(fmt::format("'{}' names no commit in {}; if this is a shallow clone, fetch it first",
                                 revision, git_.top()));
  }
  listFiles();
}

/// Each record is `MODE TYPE ID<tab>PATH`.
void GitRevision::listFiles() {
  const platform::ProcessResult tree = git_.run({"ls-tree", "-r", "-z", "--full-tree", commit_});
  if (!tree.succeeded()) throwMissingObjects("the tree of " + commit_);
  for (const std::string_view record : fieldsOf(tree.output, nulSeparator)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = fieldsOf(record.substr(0, tab), " ");
    if (tab == std::string_view::npos || fields.size() != 3) continue;
    std::string path = joinPath(git_.top(), record.substr(tab + 1));
    if (fields[1] == "commit") {
      submodules_.push_back(std::move(path));
    } else if (fields[0].starts_with("100")) {
      files_.emplace(std::move(path), fields[2]);
    }
  }
}

bool GitRevision::covers(const std::string& path) const {
  return isWithin(git_.top(), path) && std::ranges::none_of(submodules_, [&](const std::string& submodule) {
           return isWithin(submodule, path);
         });
}

bool GitRevision::isUnchanged(const std::string& path) const {
  std::string bytes;
  try {
    platform::readFileInto(path, maxBlobBytes, bytes);
  } catch (const InputError&) {
    return false;
  }
  const std::string& id = files_.at(path);
  return blobIdOf(bytes, id.size() > SHA1_DIGEST_STRING_LENGTH) == id;
}

/// Each answer is `ID blob SIZE`, a line end, the bytes and another line end.
std::vector<std::string> GitRevision::contentsOf(const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  std::string ids;
  for (const std::string& path : paths) ids += files_.at(path) + '\n';
  const platform::ProcessResult batch = git_.run({"cat-file", "--batch"}, std::move(ids));
  std::vector<std::string> contents;
  std::string_view rest = batch.output;
  for (const std::string& path : paths) {
    const std::string_view header = rest.substr(0, rest.find('\n'));
    const std::vector<std::string_view> fields = fieldsOf(header, " ");
    std::size_t size = rest.size();
    if (fields.size() == 3) std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), size);
    if (header.size() + size + 2 > rest.size())
      throwMissingObjects(fmt::format("{} in {}", displayPath(git_.top(), path), commit_));
    contents.emplace_back(rest.substr(header.size() + 1, size));
    rest.remove_prefix(header.size() + size + 2);
  }
  return contents;
}

std::set<std::string> GitRevision::ignoredAmong(const std::vector<std::string>& paths) const {
  if (paths.empty()) return {};
  std::string names;
  for (const std::string& path : paths) names.append(path).append(nulSeparator);
  const platform::ProcessResult answer =
      git_.run({"check-ignore", "--no-index", "--stdin", "-z"}, std::move(names));
  // Status 1 says that none is ignored.
  if (answer.code > 1) throw InputError("git check-ignore " + answer.failure());
  std::set<std::string> ignored;
  for (const std::string_view path : fieldsOf(answer.output, nulSeparator)) ignored.emplace(path);
  return ignored;
}

}  // namespace includelens
