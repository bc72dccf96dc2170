#include "graph/build/flags/flags.hpp"

#include <algorithm>

#include "graph/build/flags/compiler_name.hpp"
#include "graph/build/flags/flag_table.hpp"
#include "graph/build/flags/nvcc_flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Whether a compiler could take the flag's value for an argument in its own right.
bool hasAmbiguousValue(const Flag& flag) {
  // The driver hands values on as arguments of their own, and its next stage expands `@file` too.
  if (flag.value.starts_with('@')) return true;
  if (!flag.separate) return false;
  // After a flag that it does not know, GCC's preprocessor would take the value for the file to read, and
  // the source for the file to write.
  constexpr std::string_view knownToPreprocessors =
      "-D -U -I -include -imacros -isystem -iquote -idirafter -isysroot -iprefix -iwithprefix "
      "-iwithprefixbefore";
  return flag.value.empty() || flag.value.starts_with('-') ||
         (flag.channel == FlagChannel::preprocessor && !isAmong(flag.name, knownToPreprocessors));
}

void vetValue(Flag& flag) {
  // Only the driver reads specs.
  if (flag.meaning == FlagMeaning::specs && flag.channel != FlagChannel::driver)
    flag.meaning = FlagMeaning::unknown;
  if (flag.safety == FlagSafety::passed && hasAmbiguousValue(flag)) flag.safety = FlagSafety::refused;
  if (flag.meaning != FlagMeaning::toolchain) return;
  // With a slash, a target or `--config` could name a configuration file outside the compiler's folders.
  if (hasAmbiguousValue(flag) || !isMadeOfAlphanumerics(flag.value, "_+-=,.:") ||
      (flag.name == "--driver-mode=" && !isAmong(flag.value, flag.isMsvcStyle ? "cl" : "gcc g++"))) {
    flag.meaning = FlagMeaning::unknown;
    flag.safety = FlagSafety::refused;
  }
}

/// Parses the arguments of one channel as they come.
class ChannelParser {
public:
  ChannelParser(FlagChannel channel, std::vector<Flag>& flags, DriverStyle style = DriverStyle::gnu)
      : channel_(channel), style_(style), flags_(flags) {}

  bool awaitsValue() const { return pending_.separate; }

  void take(std::string_view argument) {
    if (awaitsValue()) {
      pending_.value = argument;
    } else {
      classify(argument);
      if (awaitsValue()) return;
    }
    vetValue(pending_);
    flags_.push_back(pending_);
    pending_ = {};
  }

  void finish() {
    if (awaitsValue()) flags_.push_back({.channel = channel_, .name = pending_.name});
  }

private:
  void classify(std::string_view argument) {
    pending_ = style_ == DriverStyle::gnu ? classifyFlag(argument) : classifyMsvcFlag(argument, style_);
    if (channel_ != FlagChannel::driver &&
        (pending_.meaning == FlagMeaning::input || pending_.meaning == FlagMeaning::language)) {
      pending_ = {.name = argument};
    }
    pending_.channel = channel_;
    if (channel_ == FlagChannel::preprocessor && isAmong(argument, "-MD -MMD")) pending_.separate = true;
    if (pending_.name == "-plugin-arg-") {
      pending_.name = argument;
      pending_.separate = true;
    }
  }

  FlagChannel channel_;
  DriverStyle style_;
  std::vector<Flag>& flags_;
  Flag pending_;
};

std::vector<std::string_view> argumentsToParse(const CompileEntry& entry) {
  if (entry.arguments.empty()) return {};
  const auto arguments = std::span(entry.arguments).subspan(1);
  if (takesNvccFlags(entry)) return hostArgumentsOfNvcc(arguments);
  return {arguments.begin(), arguments.end()};
}

std::string_view languageOfExtension(std::string_view extension, bool cplusplusDriver) {
  if (isAmong(extension, ".c .h")) return cplusplusDriver ? "c++" : "c";
  if (isAmong(extension,
              ".cpp .cc .cxx .c++ .cp .C .CC .CPP .CXX .hpp .hh .hxx .h++ .H .tcc .cppm .ixx .ccm .cxxm "
              ".c++m .mpp")) {
    return "c++";
  }
  if (isAmong(extension, ".S .sx")) return "assembler-with-cpp";
  if (isAmong(extension, ".s .asm")) return "assembler";
  if (isAmong(extension, ".i .ii")) return "cpp-output";
  if (extension == ".m") return "objective-c";
  if (isAmong(extension, ".mm .M")) return "objective-c++";
  return isAmong(extension, ".cu .hip") ? "cuda" : "";
}

std::string_view languageOfFlag(const Flag& flag) {
  if (flag.name.ends_with("TP") || flag.name.ends_with("Tp")) return "c++";
  if (flag.name.ends_with("TC") || flag.name.ends_with("Tc")) return "c";
  std::string_view name = flag.value;
  if (name.starts_with("c++-") && name.ends_with("-header")) return "c++";
  if (name.ends_with("-header") || name.ends_with("-module")) name.remove_suffix(7);
  if (name.ends_with("cpp-output")) return "cpp-output";
  if (isAmong(name, "cu hip")) return "cuda";
  return isAmong(name, "none c c++ assembler assembler-with-cpp objective-c objective-c++ cuda") ? name : "";
}

}  // namespace

void Flag::spell(std::string_view newValue, std::vector<std::string>& arguments) const {
  const auto add = [&](std::string argument) {
    if (channel == FlagChannel::preprocessor) arguments.emplace_back("-Xpreprocessor");
    if (channel == FlagChannel::gnuDriver) argument.insert(0, "/clang:");
    if (channel == FlagChannel::clangFrontend) arguments.emplace_back("-Xclang");
    arguments.push_back(std::move(argument));
  };
  // A path on its own would read as a flag to a compiler that lacks this one.
  const bool staysApart = separate && (!isMsvcStyle || name == "-target");
  if (staysApart) add(std::string(name));
  add(std::string(staysApart ? "" : name).append(newValue));
}

std::string Flag::text() const { return std::string(name).append(separate ? " " : "").append(value); }

bool isFlagVariable(std::string_view name) {
  // Nix's wrappers also read each name with a platform as its suffix.
  constexpr std::array nixPrefixes = {"NIX_CFLAGS_",  "NIX_CXXSTDLIB_", "NIX_CC",
                                      "NIX_BINTOOLS", "NIX_HARDENING_", "NIX_ENFORCE_"};
  return isAmong(name, "CCC_OVERRIDE_OPTIONS CLANG_NO_DEFAULT_CONFIG NIX_STORE NIX_BUILD_TOP") ||
         std::ranges::any_of(nixPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

DriverStyle driverStyleOf(const CompileEntry& entry) {
  const std::vector<std::string>& arguments = entry.arguments;
  if (arguments.empty()) return DriverStyle::gnu;
  if (hasMsvcName(arguments[0])) return hasClangClName(arguments[0]) ? DriverStyle::clangCl : DriverStyle::cl;
  const bool isAsked = std::ranges::find(arguments, std::string_view("--driver-mode=cl")) != arguments.end();
  return isAsked ? DriverStyle::clangCl : DriverStyle::gnu;
}

bool endsMsvcFlags(std::string_view argument) { return isAmong(argument, "-- /link -link"); }

bool takesNvccFlags(const CompileEntry& entry) {
  return !entry.arguments.empty() && compilerStem(entry.arguments[0]) == "nvcc";
}

std::optional<std::string_view> takeOptionValue(std::span<const std::string> arguments, std::size_t& at,
                                                std::string_view names) {
  const std::string_view argument = arguments[at];
  const std::size_t equals = argument.find('=');
  if (!argument.starts_with('-') || !isAmong(argument.substr(0, equals), names)) return std::nullopt;
  if (equals != std::string_view::npos) return argument.substr(equals + 1);
  if (at + 1 == arguments.size()) return std::nullopt;
  return arguments[++at];
}

std::vector<Flag> parseFlags(const CompileEntry& entry) {
  std::vector<Flag> flags;
  std::vector<Flag> gnuFlags;
  std::vector<Flag> preprocessorFlags;
  std::vector<Flag> frontendFlags;
  flags.reserve(entry.arguments.size());
  const DriverStyle style = driverStyleOf(entry);
  const bool msvc = style != DriverStyle::gnu;
  ChannelParser driver(FlagChannel::driver, flags, style);
  ChannelParser gnuDriver(FlagChannel::gnuDriver, gnuFlags);
  ChannelParser preprocessor(FlagChannel::preprocessor, preprocessorFlags);
  ChannelParser frontend(FlagChannel::clangFrontend, frontendFlags);

  const std::vector<std::string_view> arguments = argumentsToParse(entry);
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string_view argument = arguments[at];
    const bool hasNext = at + 1 < arguments.size();
    const std::string_view forwarder = driver.awaitsValue() ? "" : argument;
    if (!msvc && forwarder.starts_with("-Wp,")) {
      for (const std::string_view part : fieldsOf(argument.substr(4), ",")) preprocessor.take(part);
    } else if (!msvc && forwarder == "-Xpreprocessor" && hasNext) {
      preprocessor.take(arguments[++at]);
    } else if (forwarder == "-Xclang" && hasNext) {
      frontend.take(arguments[++at]);
    } else if (forwarder.starts_with("-Xclang=")) {
      frontend.take(argument.substr(8));
    } else if (msvc && (forwarder.starts_with("/clang:") || forwarder.starts_with("-clang:"))) {
      gnuDriver.take(argument.substr(7));
    } else if (msvc && endsMsvcFlags(forwarder)) {
      break;
    } else if (forwarder != "--" &&
               !(msvc && forwarder.starts_with('/') && normalPath(argument) == normalPath(entry.file))) {
      driver.take(argument);
    }
  }
  for (ChannelParser* parser : {&driver, &gnuDriver, &preprocessor, &frontend}) parser->finish();
  flags.insert(flags.end(), gnuFlags.begin(), gnuFlags.end());
  flags.insert(flags.end(), preprocessorFlags.begin(), preprocessorFlags.end());
  flags.insert(flags.end(), frontendFlags.begin(), frontendFlags.end());
  for (Flag& flag : flags) {
    if (style == DriverStyle::cl && flag.channel != FlagChannel::driver)
      flag = {.name = flag.name};  // These are Clang's.
  }
  return flags;
}

std::string_view languageOf(const CompileEntry& entry, const std::vector<Flag>& flags) {
  std::string_view chosen = "none";
  bool cplusplusDriver = !entry.arguments.empty() && compilerStem(entry.arguments[0]).ends_with("++");
  bool pastSource = false;
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::language && !pastSource) chosen = languageOfFlag(flag);
    if (flag.meaning == FlagMeaning::input && baseNameOf(flag.value) == baseNameOf(entry.file))
      pastSource = true;
    if (flag.name == "--driver-mode=") cplusplusDriver = flag.value == "g++";
  }
  return chosen == "none" ? languageOfExtension(extensionOf(entry.file), cplusplusDriver) : chosen;
}

}  // namespace includelens
