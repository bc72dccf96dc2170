#include "server/cli/program.hpp"

#include <nlohmann/json.hpp>

#include "graph/support/platform/terminal.hpp"
#include "graph/support/platform/termination.hpp"
#include "graph/support/spelling.hpp"
#include "graph/support/words.hpp"
#include "protocol/socket_client.hpp"
#include "protocol/uri.hpp"
#include "server/cli/answer.hpp"
#include "server/cli/current_folder.hpp"
#include "server/cli/manuals.hpp"
#include "server/session/serve.hpp"

namespace includelens {
namespace {

using nlohmann::json;

constexpr int badUsage = 2;

int printAndSucceed(std::string_view text) {
  Printer(stdout, false).raw(text).flush();
  return 0;
}

json parseQueryParams(const std::string& text) {
  constexpr int maxLevels = 100;
  const auto boundDepth = [](int depth, json::parse_event_t, json&) {
    if (depth > maxLevels) throw InputError("PARAMS_JSON is nested too deeply");
    return true;
  };
  try {
    json params = json::parse(text == "-" ? platform::readStandardInput() : text, boundDepth);
    if (!params.is_object() && !params.is_null()) throw InputError("PARAMS_JSON must be an object");
    return params;
  } catch (const json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("PARAMS_JSON is not JSON: " + std::string(message.substr(message.find(' ') + 1)));
  }
}

int runQuery(const Params& words, CommonOptions options) {
  std::string name = words.text("method");
  if (name.starts_with(methodPrefix)) name.erase(0, methodPrefix.size());
  const Method* known = findMethod(name);
  // A daemon also has methods about its clients, and refuses unknown ones itself.
  if (known == nullptr && options.socket.empty()) {
    std::vector<std::string_view> names;
    for (const Method& method : allMethods()) names.emplace_back(method.name);
    throw InputError(unknownNameMessage("method", name, names));
  }
  options.json = true;
  const Method method = known != nullptr ? *known : Method{.name = name};
  json params = parseQueryParams(words.optionalText("params").value_or("{}"));
  respellFromRoot(params, method, options, NameSource::typed);
  return answerCommand(method, params, options, {});
}

/// A daemon refuses an `initialize` that names another root than its own.
void requireSameRoot(const CommonOptions& options) {
  if (options.project.root.empty()) return;
  protocol::askOverSocket(
      options.socket, "initialize",
      {{"rootUri", protocol::uriOfPath(options.project.root)}, {"capabilities", json::object()}});
}

int runInvocation(const Invocation& invocation) {
  if (invocation.wantsVersion) return printAndSucceed("includelens " INCLUDELENS_VERSION "\n");
  if (invocation.wantsHelp) return printAndSucceed(helpText(invocation.command));
  CommonOptions options = commonOptionsOf(invocation);
  if (invocation.command == nullptr && !options.stdio) {
    platform::writeTo(stderr, helpText(nullptr));
    return badUsage;
  }
  const std::string name = invocation.command != nullptr ? invocation.command->command : "serve";
  if (options.stdio && (name != "serve" || !options.socket.empty())) {
    throw InputError("--stdio can only be used with serve, and not with --socket");
  }
  const bool editorGivesRoot = name == "serve" && options.socket.empty();
  if (name != "serve" && !options.socket.empty()) {
    requireSameRoot(options);
  } else if (options.project.root.empty() && !editorGivesRoot && !isAmong(name, "man completions")) {
    findRootFromCurrentFolder(options);
  }
  if (name == "serve") return serve({options.project, options.socket, options.logFile, options.verbose});

  platform::cleanUpOnTermination();
  json params = paramsOf(invocation);
  if (name == "man") return printAndSucceed(options.json ? manualAsJson() : manPage());
  if (name == "completions") return printAndSucceed(completionScript(Params(params).text("shell")));
  if (name == "query") return runQuery(Params(params), std::move(options));
  const std::string outputFile = outputFileOf(invocation);
  if (invocation.command->textLimit != 0 && !options.json)
    params.emplace("limit", invocation.command->textLimit);
  respellFromRoot(params, *invocation.command, options, NameSource::typed);
  if (invocation.command->prepare != nullptr) {
    if (!outputFile.empty()) params["output"] = outputFile;  // Its extension may choose a format.
    invocation.command->prepare(params, options.json);
    params.erase("output");
    respellFromRoot(params, *invocation.command, options, NameSource::piped);
  }
  return answerCommand(*invocation.command, params, options, outputFile);
}

}  // namespace

int runProgram(int argc, const char* const* argv) noexcept {
  platform::prepareStandardStreams();
  try {
    return runInvocation(parseCommandLine(argc, argv));
  } catch (const std::bad_alloc&) {
    std::fputs("includelens: out of memory\n", stderr);
  } catch (const std::exception& error) {
    platform::writeTo(stderr, "includelens: " + printable(error.what()) + '\n');
  }
  return badUsage;
}

}  // namespace includelens
