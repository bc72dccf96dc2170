#include "graph/git/git_revision.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <sha1.h>
#include <sha2.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxBlobBytes = std::uint64_t{1} << 30;
constexpr std::string_view linkMode = "120000";
constexpr std::string_view submoduleMode = "160000";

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
                         const std::string& revision, const std::stop_token& stop)
    : git_(root, untrustedFolders, stop) {
  const bool plausible = !revision.starts_with('-') && revision.find('\0') == std::string::npos;
  if (plausible)
    commit_ = withoutBlanks(git_.run({"rev-parse", "--verify", "--quiet", revision + "^{commit}"}).output);
  if (commit_.empty() || !isMadeOfAlphanumerics(commit_, "")) {
    throw InputError(fmt::format("'{}' names no commit in {}; if this is a shallow clone, fetch it first",
                                 revision, git_.top()));
  }
  const ByPath submodules = listTree();
  std::vector<std::string> paths;
  for (const auto& [path, id] : links_) paths.push_back(path);
  std::vector<std::string> targets = blobsOf(paths, links_);
  for (std::size_t index = 0; index < paths.size(); ++index) links_[paths[index]] = std::move(targets[index]);
  listWorkingTree(submodules, untrustedFolders, stop);
}

/// Each record is `MODE TYPE ID<tab>PATH`.
GitRevision::ByPath GitRevision::listTree() {
  const platform::ProcessResult tree = git_.run({"ls-tree", "-r", "-z", "--full-tree", commit_});
  if (!tree.succeeded()) throwMissingObjects("the tree of " + commit_);
  ByPath submodules;
  for (const std::string_view record : fieldsOf(tree.output, nulSeparator)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = fieldsOf(record.substr(0, tab), " ");
    if (tab == std::string_view::npos || fields.size() != 3) continue;
    ByPath& kind = fields[0] == submoduleMode ? submodules : fields[0] == linkMode ? links_ : files_;
    kind.emplace(joinPath(top(), record.substr(tab + 1)), fields[2]);
  }
  return submodules;
}

/// Each record is `? PATH` for an untracked file, and otherwise `TAG MODE ID STAGE<tab>PATH`.
void GitRevision::listWorkingTree(const ByPath& submodules, const std::vector<std::string>& untrustedFolders,
                                  const std::stop_token& stop) {
  const std::string listing =
      git_.outputOf({"ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"});
  for (const std::string_view record : fieldsOf(listing, nulSeparator)) {
    const std::size_t start = record.starts_with('?') ? 2 : record.find('\t') + 1;
    const std::vector<std::string_view> fields = fieldsOf(record.substr(0, start), " ");
    std::string path = joinPath(top(), record.substr(start));
    if (fields.size() > 2 && fields[1] == submoduleMode) {
      const auto earlier = submodules.find(path);
      if (earlier == submodules.end()) {
        added_.insert(std::move(path));
      } else if (platform::ownKindOf(joinPath(path, ".git")) != platform::FileKind::missing) {
        addSubmodule(path, earlier->second, untrustedFolders, stop);
      } else if (earlier->second != fields[2]) {
        changedSubmodules_.push_back(path);
      }
    } else if (record.starts_with('S') && platform::ownKindOf(path) == platform::FileKind::missing) {
      files_.erase(path);
      links_.erase(path);
    } else if (!files_.contains(path) && !links_.contains(path) && !path.ends_with('/')) {
      added_.insert(std::move(path));
    }
  }
}

void GitRevision::addSubmodule(const std::string& path, const std::string& earlierCommit,
                               const std::vector<std::string>& untrustedFolders,
                               const std::stop_token& stop) {
  std::vector<std::string> untrusted = untrustedFolders;
  untrusted.push_back(top());
  try {
    // With a damaged `.git`, git would find the enclosing repository again.
    if (GitRepository(path, untrusted, stop).top() != path) return changedSubmodules_.push_back(path);
    const GitRevision& inner = submodules_.emplace_back(GitRevision(path, untrusted, earlierCommit, stop));
    files_.insert(inner.files_.begin(), inner.files_.end());
    links_.insert(inner.links_.begin(), inner.links_.end());
    added_.insert(inner.added_.begin(), inner.added_.end());
    append(changedSubmodules_, inner.changedSubmodules_);
  } catch (const InputError&) {
    changedSubmodules_.push_back(path);
  }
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

std::vector<std::string> GitRevision::contentsOf(const std::vector<std::string>& paths) const {
  std::map<const GitRevision*, std::vector<std::string>> byOwner;
  for (const std::string& path : paths) {
    const auto inner =
        std::ranges::find_if(submodules_, [&](const GitRevision& one) { return one.files_.contains(path); });
    byOwner[inner == submodules_.end() ? this : &*inner].push_back(path);
  }
  ByPath byPath;
  for (const auto& [owner, own] : byOwner) {
    std::vector<std::string> blobs = owner == this ? blobsOf(own, files_) : owner->contentsOf(own);
    for (std::size_t at = 0; at < own.size(); ++at) byPath[own[at]] = std::move(blobs[at]);
  }
  std::vector<std::string> contents;
  for (const std::string& path : paths) contents.push_back(byPath.at(path));
  return contents;
}

/// Each answer is `ID blob SIZE`, a line end, the bytes and another line end.
std::vector<std::string> GitRevision::blobsOf(const std::vector<std::string>& paths,
                                              const ByPath& ids) const {
  if (paths.empty()) return {};
  std::string request;
  for (const std::string& path : paths) request += ids.at(path) + '\n';
  const platform::ProcessResult batch = git_.run({"cat-file", "--batch"}, std::move(request));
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

}  // namespace includelens
