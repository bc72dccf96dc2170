#include "protocol/log.hpp"

#include <algorithm>
#include <array>

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "protocol/rpc_error.hpp"

namespace includelens::protocol {
namespace {

std::unique_ptr<spdlog::logger> logger;

spdlog::level::level_enum spdlogLevel(LogLevel level) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err};
  return levels[static_cast<std::size_t>(level)];
}

spdlog::sink_ptr sinkFor(const std::string& file) {
  if (file.empty()) return std::make_shared<spdlog::sinks::stderr_sink_mt>();
  try {
    return std::make_shared<spdlog::sinks::basic_file_sink_mt>(file);
  } catch (const spdlog::spdlog_ex& error) {
    throw TransportError(std::string("cannot open the log: ") + error.what());
  }
}

}  // namespace

void openLog(const std::string& file, LogLevel least) {
  logger = std::make_unique<spdlog::logger>("includelens", sinkFor(file));
  logger->set_pattern("[%T.%e] %l: %v");
  logger->set_level(spdlogLevel(least));
  logger->flush_on(spdlog::level::debug);
}

void log(LogLevel level, std::string_view message) {
  if (!logger || !logger->should_log(spdlogLevel(level))) return;
  // Messages quote clients and file names, and the log may be a terminal.
  std::string line(message);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  logger->log(spdlogLevel(level), spdlog::string_view_t(line));
}

}  // namespace includelens::protocol
