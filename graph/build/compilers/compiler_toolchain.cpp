#include "graph/build/compilers/compiler_toolchain.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graph/build/compilers/cl_probe.hpp"
#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/probe.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

using ProcessEnd = platform::ProcessResult::End;

constexpr std::size_t maxPooledQueries = 20'000;

ToolchainFacts factsWithoutCompiler(std::string_view language) {
  const bool cplusplus = language.ends_with("++");
  ToolchainFacts facts;
  facts.dialect = {.cplusplus = cplusplus,
                   .assembly = language == "assembler-with-cpp",
                   .rawStrings = cplusplus,
                   .digitSeparators = cplusplus,
                   .trueIsOne = cplusplus,
                   .operatorNames = cplusplus};
  facts.predefinedMacros = "#define __STDC__ 1\n#define __STDC_HOSTED__ 1\n";
  facts.predefinedMacros +=
      cplusplus ? "#define __cplusplus 201703L\n" : "#define __STDC_VERSION__ 201710L\n";
  facts.operators = {"__has_include", "__has_include_next"};
  if (!platform::hasDrives) facts.folders = {"/usr/local/include", "/usr/include"};
  return facts;
}

/// Leaves out the flags that the errors name, or else those for the machine, or else all.
void dropRejectedFlags(std::vector<ForwardedFlag>& flags, std::string_view errors) {
  std::string complaints;
  for (const std::string_view line : fieldsOf(errors, "\n")) {
    if (line.find("error: ") != std::string_view::npos) complaints += line;
  }
  const auto isNamed = [&](const ForwardedFlag& flag) {
    const std::string_view text = flag.back();
    return complaints.find(fmt::format("'{}'", text)) != std::string::npos ||
           complaints.find(fmt::format("'{}'", text.substr(text.find('=') + 1))) != std::string::npos;
  };
  const auto isForMachine = [](const ForwardedFlag& flag) { return flag[0].starts_with("-m"); };
  if (std::erase_if(flags, isNamed) == 0 && std::erase_if(flags, isForMachine) == 0) flags.clear();
}

}  // namespace

CompilerRunner::CompilerRunner(TrustPolicy policy)
    : policy_(std::move(policy)), environment_(compilerEnvironment(policy_)) {
  poolQueries(commonQueries());
}

platform::ProcessResult CompilerRunner::run(const std::string& compiler, std::vector<std::string> arguments,
                                            std::string input) {
  arguments.insert(arguments.begin(), compiler);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = runaways_.find(compiler); found != runaways_.end()) return {.end = found->second};
  }
  platform::ProcessResult result;
  try {
    const platform::TemporaryFolder folder;
    for (const char* path : marker::folders) folder.makeFolder(baseNameOf(path));
    for (const char* path : marker::files) folder.write(baseNameOf(path), "");
    if (arguments.back().ends_with(marker::input))
      folder.write(baseNameOf(marker::input), std::exchange(input, {}));
    std::vector<std::string> environment = environment_;
    append(environment, driver::probeVariables());
    result = platform::runProcess({.arguments = std::move(arguments),
                                   .environment = std::move(environment),
                                   .directory = folder.makeFolder("empty"),
                                   .input = std::move(input),
                                   .timeLimit = policy_.timeLimit});
  } catch (const InputError& error) {
    return {.end = ProcessEnd::exited, .code = 1, .errors = error.what()};
  }
  if (result.end == ProcessEnd::timedOut || result.end == ProcessEnd::flooded) {
    const std::scoped_lock lock(mutex_);
    runaways_[compiler] = result.end;
  }
  return result;
}

std::vector<std::string> CompilerRunner::poolQueries(std::span<const std::string> queries) {
  const std::scoped_lock lock(mutex_);
  if (queries_.size() + queries.size() > maxPooledQueries) queries_.clear();
  for (const std::string& query : queries) {
    if (isAdmissibleQuery(query)) queries_.insert(query);
  }
  return {queries_.begin(), queries_.end()};
}

CompilerToolchain::CompilerToolchain(std::shared_ptr<CompilerRunner> runner, std::string compiler,
                                     DriverStyle style, std::string language,
                                     std::vector<ForwardedFlag> flags)
    : runner_(std::move(runner)),
      compiler_(std::move(compiler)),
      style_(style),
      language_(std::move(language)),
      flags_(std::move(flags)) {
  if (compiler_.empty()) failure_ = "no system compiler was found (install GCC or Clang)";
  if (compiler_.empty() || !learnFacts()) facts_ = factsWithoutCompiler(language_);
}

bool CompilerToolchain::learnFacts() {
  constexpr int maxSelectiveRetries = 3;
  const std::vector<std::string> queries = runner_->poolQueries({});
  const std::string text = dialectProbe() + queryProbe(queries);
  for (int retries = 0;; ++retries) {
    platform::ProcessResult result = preprocess(text);
    if (seesMarkers_ && missesMarkers(result.errors)) {
      seesMarkers_ = false;
      result = preprocess(text);
    }
    // An experiment or a query may well be an error, so the exit status says little.
    const bool exited = result.end == ProcessEnd::exited;
    if (auto facts = exited ? factsIn(result) : std::nullopt) {
      facts_ = std::move(*facts);
      runner_->stamps().note(facts_.installation);
      recordAnswers(queries, result.output);
      return true;
    }
    const std::string said =
        fmt::format("the compiler {} {}", compiler_,
                    !result.succeeded() ? result.failure()
                    : style_ == DriverStyle::cl
                        ? "did not print its macros, as that of Visual Studio 2019 16.8 and later does"
                        : "did not answer as GCC and Clang do");
    if (!exited || result.succeeded() || flags_.empty()) {
      failure_ = said;
      return false;
    }
    if (complaint_.empty()) complaint_ = said;
    dropRejectedFlags(flags_, result.errors);
    if (retries == maxSelectiveRetries) flags_.clear();
  }
}

bool CompilerToolchain::rejects(std::string_view argument) const {
  return std::ranges::none_of(flags_, [&](const ForwardedFlag& flag) { return flag.back() == argument; });
}

std::vector<std::string> CompilerToolchain::flagArguments() const {
  driver::Arguments arguments;
  for (const ForwardedFlag& flag : flags_) append(arguments, flag);
  return arguments;
}

std::optional<ToolchainFacts> CompilerToolchain::factsIn(const platform::ProcessResult& probe) const {
  if (style_ != DriverStyle::cl) return readDialectProbe(probe.output, probe.errors);
  const driver::Arguments flags = flagArguments();
  const std::string macros = runner_->run(compiler_, driver::clMacroArguments(language_, flags), "\n").output;
  std::optional<ToolchainFacts> facts = readClProbe(macros, probe.output, flags);
  const auto ignoresStandardFolders = [](const std::string& flag) { return isAmong(flag, "/X -X"); };
  if (facts && std::ranges::none_of(flags, ignoresStandardFolders))
    facts->folders = foldersInstalledWithCl(compiler_);
  return facts;
}

platform::ProcessResult CompilerToolchain::preprocess(std::string text) const {
  return runner_->run(compiler_, driver::probeArguments(style_, language_, flagArguments(), seesMarkers_),
                      std::move(text));
}

std::vector<std::string> CompilerToolchain::recordAnswers(std::span<const std::string> queries,
                                                          std::string_view output) const {
  const auto values = readQueryProbe(output, queries.size());
  std::vector<std::string> unanswered;
  const std::scoped_lock lock(answersMutex_);
  for (std::size_t index = 0; index < queries.size(); ++index) {
    if (values[index]) {
      answers_.emplace(queries[index], *values[index]);
    } else {
      unanswered.push_back(queries[index]);
    }
  }
  return unanswered;
}

std::optional<std::int64_t> CompilerToolchain::answer(const std::string& query) const {
  const std::shared_lock lock(answersMutex_);
  const auto found = answers_.find(query);
  return found == answers_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<StandardModule> CompilerToolchain::standardModule(std::string_view name) const {
  if (!failure_.empty() || style_ != DriverStyle::gnu) return std::nullopt;
  const StandardModules& modules = *standardModules_.get([&] {
    driver::Arguments arguments = flagArguments();
    arguments.push_back(driver::moduleManifestArgument(facts_.folders));
    // A compiler that lacks the file prints its bare name.
    const std::string path(withoutBlanks(runner_->run(compiler_, std::move(arguments), "").output));
    return std::make_shared<StandardModules>(isAbsolutePath(path) ? readModuleManifest(path)
                                                                  : StandardModules());
  });
  const auto found = modules.find(name);
  return found == modules.end() ? std::nullopt : std::optional(found->second);
}

bool CompilerToolchain::ask(std::span<const std::string> queries) const {
  const std::scoped_lock askLock(askMutex_);
  const auto isAnswered = [this](const std::string& query) { return answer(query).has_value(); };
  const auto isOpen = [&](const std::string& query) {
    return isAdmissibleQuery(query) && !isAnswered(query) && !givenUp_.contains(query);
  };

  if (failure_.empty() && std::ranges::any_of(queries, isOpen)) {
    std::vector<std::string> batch = runner_->poolQueries(queries);
    std::erase_if(batch, isAnswered);
    // A compiler may give up at a query that it rejects, so go on from the next.
    constexpr int maxRuns = 8;
    for (int runs = 0; runs < maxRuns && !batch.empty(); ++runs) {
      const platform::ProcessResult result = preprocess(queryProbe(batch));
      if (result.end != ProcessEnd::exited) break;
      batch = recordAnswers(batch, result.output);
      if (!batch.empty()) batch.erase(batch.begin());
    }
  }
  for (const std::string& query : queries) {
    if (isOpen(query)) givenUp_.insert(query);
  }
  return std::ranges::all_of(queries, isAnswered);
}

}  // namespace includelens
