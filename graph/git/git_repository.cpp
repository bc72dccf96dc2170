#include "graph/git/git_repository.hpp"

#include <fmt/format.h>

#include "graph/build/compilers/trust.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/task.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxGitBytes = std::uint64_t{1} << 30;

platform::ProcessRequest gitRequest(const std::string& root, const std::vector<std::string>& untrustedFolders,
                                    std::stop_token stop) {
  const TrustPolicy policy{root, untrustedFolders};
  const LocatedProgram git = locateTool(policy, "git");
  if (git.path.empty()) throw InputError(git.refusal);
  std::vector<std::string> environment = gitEnvironment(policy);
  // Older versions know only the second way to stop a partial clone from fetching.
  append(environment, {"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0"});
  return {.arguments = {git.path, "--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"},
          .environment = std::move(environment),
          .directory = root,
          .timeLimit = std::chrono::minutes(2),
          .maxBytes = maxGitBytes,
          .stop = std::move(stop)};
}

}  // namespace

GitRepository::GitRepository(const std::string& root, const std::vector<std::string>& untrustedFolders,
                             std::stop_token stop)
    : request_(gitRequest(root, untrustedFolders, std::move(stop))) {
  const platform::ProcessResult top = run({"rev-parse", "--show-toplevel"});
  if (!top.succeeded())
    throw InputError(fmt::format("{} is not in a usable git repository: git {}", root, top.failure()));
  request_.directory = platform::realPath(top.output.substr(0, top.output.size() - 1));
}

GitRepository::GitRepository(const std::string& root, const std::vector<std::string>& untrustedFolders,
                             std::stop_token stop, const platform::TemporaryFolder& empty)
    : request_(gitRequest(root, untrustedFolders, std::move(stop))) {
  empty.makeFolder("objects");
  empty.makeFolder("refs");
  empty.write("HEAD", "ref: refs/heads/main\n");
  append(request_.arguments,
         {"-c", "core.excludesFile=", "--git-dir=" + empty.path(), "--work-tree=" + root});
}

std::string GitRepository::outputOf(const std::vector<std::string>& arguments) const {
  platform::ProcessResult result = run(arguments);
  if (!result.succeeded()) throw InputError("git " + result.failure());
  return std::move(result.output);
}

platform::ProcessResult GitRepository::run(const std::vector<std::string>& arguments,
                                           std::string input) const {
  platform::ProcessRequest request = request_;
  append(request.arguments, arguments);
  request.input = std::move(input);
  platform::ProcessResult result = platform::runProcess(request);
  if (result.end == platform::ProcessResult::End::cancelled) throw Cancelled();
  if (result.end != platform::ProcessResult::End::exited) throw InputError("git " + result.failure());
  return result;
}

}  // namespace includelens
