#include "graph/diff/git_revision.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <sha1.h>
#include <sha2.h>

#include "graph/build/compilers/trust.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/task.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxGitBytes = std::uint64_t{1} << 30;
constexpr std::string_view nulSeparator("\0", 1);

platform::ProcessRequest gitRequest(const std::string& root, const std::vector<std::string>& untrustedFolders,
                                    std::stop_token stop) {
  const TrustPolicy policy{root, untrustedFolders};
  const LocatedProgram git = locateTool(policy, "git");
  if (git.path.empty()) throw InputError(git.refusal);
  std::vector<std::string> environment = trustedEnvironment(policy);
  // Older versions know only the second way to stop a partial clone from fetching.
  append(environment, {"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0"});
  return {.arguments = {git.path, "--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"},
          .environment = std::move(environment),
          .directory = root,
          .timeLimit = std::chrono::minutes(2),
          .maxBytes = maxGitBytes,
          .stop = std::move(stop)};
}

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
    : git_(gitRequest(root, untrustedFolders, std::move(stop))) {
  const platform::ProcessResult top = run({"rev-parse", "--show-toplevel"});
  if (!top.succeeded())
    throw InputError(fmt::format("{} is not in a usable git repository: git {}", root, top.failure()));
  top_ = platform::realPath(top.output.substr(0, top.output.size() - 1));
  git_.directory = top_;

  const bool plausible = !revision.starts_with('-') && revision.find('\0') == std::string::npos;
  if (plausible)
    commit_ = withoutBlanks(run({"rev-parse", "--verify", "--quiet", revision + "^{commit}"}).output);
  if (commit_.empty() || !isMadeOfAlphanumerics(commit_, "")) {
    throw InputError(fmt::format("'{}' names no commit in {}; if this is a shallow clone, fetch it first",
                                 revision, top_));
  }
  listFiles();
}

/// Each record is `MODE TYPE ID<tab>PATH`.
void GitRevision::listFiles() {
  const platform::ProcessResult tree = run({"ls-tree", "-r", "-z", "--full-tree", commit_});
  if (!tree.succeeded()) throwMissingObjects("the tree of " + commit_);
  for (const std::string_view record : fieldsOf(tree.output, nulSeparator)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = fieldsOf(record.substr(0, tab), " ");
    if (tab == std::string_view::npos || fields.size() != 3) continue;
    std::string path = joinPath(top_, record.substr(tab + 1));
    if (fields[1] == "commit") {
      submodules_.push_back(std::move(path));
    } else if (fields[0].starts_with("100")) {
      files_.emplace(std::move(path), fields[2]);
    }
  }
}

bool GitRevision::covers(const std::string& path) const {
  return isWithin(top_, path) && std::ranges::none_of(submodules_, [&](const std::string& submodule) {
           return isWithin(submodule, path);
         });
}

bool GitRevision::isUnchanged(const std::string& path) const {
  std::string bytes;
  try {
    platform::readFileInto(path, maxGitBytes, bytes);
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
  const platform::ProcessResult batch = run({"cat-file", "--batch"}, std::move(ids));
  std::vector<std::string> contents;
  std::string_view rest = batch.output;
  for (const std::string& path : paths) {
    const std::string_view header = rest.substr(0, rest.find('\n'));
    const std::vector<std::string_view> fields = fieldsOf(header, " ");
    std::size_t size = rest.size();
    if (fields.size() == 3) std::from_chars(fields[2].data(), fields[2].data() + fields[2].size(), size);
    if (header.size() + size + 2 > rest.size())
      throwMissingObjects(fmt::format("{} in {}", displayPath(top_, path), commit_));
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
      run({"check-ignore", "--no-index", "--stdin", "-z"}, std::move(names));
  // Status 1 says that none is ignored.
  if (answer.code > 1) throw InputError("git check-ignore " + answer.failure());
  std::set<std::string> ignored;
  for (const std::string_view path : fieldsOf(answer.output, nulSeparator)) ignored.emplace(path);
  return ignored;
}

platform::ProcessResult GitRevision::run(const std::vector<std::string>& arguments, std::string input) const {
  platform::ProcessRequest request = git_;
  append(request.arguments, arguments);
  request.input = std::move(input);
  platform::ProcessResult result = platform::runProcess(request);
  if (result.end == platform::ProcessResult::End::cancelled) throw Cancelled();
  if (result.end != platform::ProcessResult::End::exited) throw InputError("git " + result.failure());
  return result;
}

}  // namespace includelens
