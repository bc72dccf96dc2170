#include "graph/advice/verify/compilation.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::chrono::minutes compileTimeout{15};
constexpr std::uint64_t maxMessageBytes = 64 << 20;
constexpr std::uint64_t maxAssemblyBytes = 1 << 30;

/// Splits a Make rule into its words.
std::vector<std::string> filesInRule(std::string_view rule) {
  std::vector<std::string> files(1);
  for (std::size_t at = 0; at < rule.size(); ++at) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      files.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n') {
      if (!files.back().empty()) files.emplace_back();
    } else {
      files.back() += rule[at];
    }
  }
  return files;
}

/// Such a unit makes a precompiled header, and no code.
bool compilesHeader(const CompileEntry& entry) {
  const std::vector<Flag> flags = parseFlags(entry);
  const auto language = std::ranges::find(flags, FlagMeaning::language, &Flag::meaning);
  return language == flags.end() ? hasHeaderName(entry.file) : language->value.ends_with("-header");
}

}  // namespace

bool Compiler::canSkipOptimisation(UnitIndex unit) const {
  return driver::canSkipOptimisation(*scan_.setups().setupFor(scan_.database().entries[unit]).toolchain);
}

// A file is compiled alone through a source that includes it, as its users would.
CompileEntry Compiler::entryFor(const Subject& subject, const std::string& name) const {
  CompileEntry entry = scan_.database().entries[subject.unit];
  if (subject.file == scan_.sourceOf(subject.unit)) return entry;
  entry.file =
      mirror_.scratch().write(name + std::string(extensionOf(entry.file)),
                              fmt::format("#include \"{}\"\n", mirror_.pathFor(scan_.pathOf(subject.file))));
  return entry;
}

std::string Compiler::whyNotMirrored(const std::string& ruleFile, const std::string& directory) const {
  if (!realFileSystem().isFile(ruleFile)) return "the compiler did not say which files it read";
  for (const std::string& file : filesInRule(realFileSystem().readText(ruleFile, maxMessageBytes))) {
    if (mirror_.isBypassedBy(joinPath(directory, file)))
      return fmt::format("it reads {} by a path that bypasses the edited mirror of the project", file);
  }
  return {};
}

Compilation Compiler::compile(const Subject& subject, bool skipsOptimisation) {
  ++runs_;
  const std::string name = fmt::format("{}-{}-{}", subject.unit, subject.file, subject.omitsForcedIncludes);
  const CompileEntry entry = entryFor(subject, name);
  const PreprocessorSetup setup = scan_.setups().setupFor(entry);
  const auto redirect = [&](const std::string& path) -> std::string {
    const auto names = [&](const ForcedInclude& forced) {
      return joinPath(entry.directory, forced.name) == path;
    };
    if (subject.omitsForcedIncludes && std::ranges::any_of(setup.forcedIncludes, names)) return "/dev/null";
    return mirror_.pathFor(path);
  };
  VettedCommand command = scan_.setups().vettedCommandFor(entry, redirect);
  if (!command.refusal.empty()) return {.reason = command.refusal};
  const bool emits = subject.emitsCode() && !compilesHeader(entry);
  const std::string ruleFile = mirror_.scratch().vacate(name + ".rule");
  const std::string output = mirror_.scratch().vacate(name + ".out");

  platform::ProcessRequest& request = command.request;
  // A file that is compiled alone gets warnings that it never does in the build, as for unused functions.
  append(request.arguments,
         driver::compileArguments(*setup.toolchain,
                                  {.assemblyFile = emits ? output : "",
                                   .ruleFile = ruleFile,
                                   .skipsOptimisation = skipsOptimisation,
                                   .toleratesWarnings = subject.file != scan_.sourceOf(subject.unit)}));
  request.timeLimit = compileTimeout;
  request.maxBytes = maxMessageBytes;
  request.stop = control_.stop;

  const platform::ProcessResult ended = platform::runProcess(request);
  control_.throwIfCancelled();
  if (ended.end != platform::ProcessResult::End::exited) return {.reason = "the compiler " + ended.failure()};
  if (!ended.succeeded()) {
    std::vector<CompilerError> errors =
        errorsIn(mirror_.withRealPaths(ended.errors), mirror_.withRealPaths(request.directory));
    if (errors.empty()) errors.push_back({.message = "the compiler " + ended.failure()});
    return {Compilation::Verdict::failed, std::move(errors)};
  }
  if (std::string reason = whyNotMirrored(ruleFile, request.directory); !reason.empty())
    return {.reason = std::move(reason)};
  if (!emits) return {Compilation::Verdict::passed};
  try {
    const std::string assembly = realFileSystem().readText(output, maxAssemblyBytes);
    mirror_.scratch().vacate(name + ".out");
    return {.verdict = Compilation::Verdict::passed, .code = readAssembly(assembly, symbols_)};
  } catch (const InputError& error) {
    return {.reason = fmt::format("the compiler's output {}", error.what())};
  }
}

}  // namespace includelens::advice
