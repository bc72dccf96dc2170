#include "server/cli/answer.hpp"

#include <optional>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/build/database/discovery.hpp"
#include "graph/support/platform/output_file.hpp"
#include "graph/support/sorted.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"
#include "protocol/json_text.hpp"
#include "protocol/socket_client.hpp"
#include "server/cli/progress_line.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// Freeing a large graph takes time, and the process is about to end. It stays reachable, so it is no leak.
const Snapshot& keptUntilExit(std::shared_ptr<const Snapshot> snapshot) {
  static const auto* const volatile kept = new std::shared_ptr<const Snapshot>(std::move(snapshot));
  return **kept;
}

/// Returns the problem of the first named database that could not be read.
std::optional<Problem> unreadDatabase(const Snapshot& snapshot) {
  const FileSystem& disk = snapshot.disk();
  std::set<std::string> loaded;
  if (const Scan* scan = snapshot.scan().get()) {
    loaded.insert(disk.realPath(scan->database().path));
    for (const Configuration& each : scan->database().configurations)
      loaded.insert(disk.realPath(each.database));
  }
  for (const std::string& named : snapshot.options().compileCommands) {
    const std::string path = databaseAt(disk, named);
    if (loaded.contains(disk.realPath(path))) continue;
    const auto problem = std::ranges::find(snapshot.inputProblems(), path, &Problem::path);
    return problem != snapshot.inputProblems().end() ? *problem : Problem{path, 0, "could not be read"};
  }
  return std::nullopt;
}

/// Returns an empty string if there is something to answer from, and all that the user named is there.
std::string whyUnusable(const MethodContext& context) {
  const Snapshot& snapshot = context.snapshot;
  if (const std::optional<Problem> unread = unreadDatabase(snapshot))
    return problemText(shown(context, *unread));
  if (snapshot.scan()) return {};
  const ResolvedDoxygenGraph& maps = snapshot.maps(context.control);
  if (maps.mapCount() != 0 || (snapshot.indexesWorkspace() && !snapshot.sourceTree().files().empty()))
    return {};
  if (!snapshot.inputProblems().empty()) return problemText(shown(context, snapshot.inputProblems().back()));
  if (!maps.loaded()->problems.empty()) return problemText(shown(context, maps.loaded()->problems.front()));
  return fmt::format(
      "{} has no compile database, Doxygen graphs or C++ sources; name them with --root, -p or --maps",
      snapshot.root());
}

void warnOfProblems(const MethodContext& context, Printer& out) {
  constexpr std::size_t maxWarnings = 3;
  const Snapshot& snapshot = context.snapshot;
  std::vector<Problem> problems = snapshot.inputProblems();
  if (!snapshot.options().maps.empty()) append(problems, snapshot.maps(context.control).loaded()->problems);
  for (const Problem& problem : firstOf(problems, maxWarnings)) {
    out.note("warning: " + problemText(shown(context, problem)));
  }
  if (problems.size() > maxWarnings) {
    out.note(fmt::format("warning: {}; `includelens status` lists them",
                         counted(problems.size() - maxWarnings, "more problem")));
  }
  if (const Scan* scan = snapshot.scan().get()) {
    if (const std::size_t inexact = countInexactUnits(*scan)) {
      out.note(fmt::format("warning: the scan is inexact for {} of {}; `includelens status` says why",
                           groupedDigits(inexact), counted(scan->unitCount(), "unit")));
    }
  }
}

int printResult(const Method& method, const json& result, const json& params, const CommonOptions& options,
                const std::string& outputFile) {
  std::optional<platform::OutputFile> file;
  if (!outputFile.empty()) file.emplace(outputFile);
  Printer out(file ? file->stream() : stdout, options.coloured && !file);
  if (options.json || method.render == nullptr) {
    out.raw(protocol::toText(result)).line();
  } else {
    method.render(result, Params(params), out);
  }
  out.flush();
  if (file) file->commit();
  if (const std::string why = method.whyUnchecked != nullptr ? method.whyUnchecked(result) : ""; !why.empty())
    throw InputError(why);
  return method.exitStatus != nullptr ? method.exitStatus(result) : 0;
}

int answerHere(const Method& method, const json& params, const CommonOptions& options,
               const std::string& outputFile) {
  ProgressLine progress;
  MethodContext context{keptUntilExit(Snapshot::load(options.project, {}, progress.control())),
                        progress.control()};
  Printer out(stdout, options.coloured);
  // `status` is how users learn what is wrong, so it answers even then, and lists the problems itself.
  const bool isStatus = method.name == "status";
  const std::string unusable = whyUnusable(context);
  if (!isStatus && !unusable.empty()) throw InputError(unusable);
  if (!isStatus && !options.startFolder.empty())
    out.note(fmt::format("note: paths start from the project's root, {}", context.snapshot.root()));
  if (!isStatus) warnOfProblems(context, out);

  if (method.stream != nullptr && outputFile.empty()) {
    method.stream(context, Params(params), options.json, out);
    out.flush();
    return 0;
  }
  const int status = printResult(method, callMethod(method, context, params), params, options, outputFile);
  if (!unusable.empty()) throw InputError(unusable);
  if (const std::string notice = context.snapshot.approximationNotice(); !notice.empty())
    out.note("note: " + notice);
  return status;
}

}  // namespace

int answerCommand(const Method& method, const json& params, const CommonOptions& options,
                  const std::string& outputFile) {
  if (options.socket.empty()) return answerHere(method, params, options, outputFile);
  const json result =
      protocol::askOverSocket(options.socket, std::string(methodPrefix) + method.name, params);
  return printResult(method, result, params, options, outputFile);
}

}  // namespace includelens
