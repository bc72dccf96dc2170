#include "server/session/serve.hpp"

#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"
#include "protocol/log.hpp"
#include "protocol/rpc_error.hpp"
#include "server/session/host.hpp"

namespace includelens {
namespace {

void startListening(Host& host) {
  using protocol::LogLevel;
  ServeOptions& options = host.options;
  // VS Code shows each line of stderr as an error, so a server on stdio writes only warnings there.
  const bool isQuiet = !host.isDaemon() && options.logFile.empty();
  protocol::openLog(options.logFile, options.verbose ? LogLevel::debug
                                     : isQuiet       ? LogLevel::warning
                                                     : LogLevel::info);
  const auto accept = [&host](auto connection) { return startSession(host, std::move(connection)); };
  if (host.isDaemon()) {
    host.loop.serveSocket(options.socket, accept);
    if (!options.project.root.empty()) options.project.root = platform::realPath(options.project.root);
    host.workspace = std::make_unique<Workspace>(options.project);
  } else {
    host.exitStatus = 1;  // A `shutdown` request resets it.
    host.loop.serveStdio(accept);
  }
  protocol::log(LogLevel::info, "includelens " INCLUDELENS_VERSION " is listening on " +
                                    (host.isDaemon() ? options.socket : std::string("stdio")));
}

}  // namespace

int serve(const ServeOptions& options) {
  Host host{.options = options};
  try {
    startListening(host);
  } catch (const protocol::TransportError& error) {
    throw InputError(error.what());
  }
  host.loop.run();
  platform::cancelAllProcesses();
  return host.exitStatus;
}

}  // namespace includelens
