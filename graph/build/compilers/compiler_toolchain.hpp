// A Toolchain that learns what it knows by running a trusted compiler.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <unordered_map>

#include "graph/build/compilers/installation_stamps.hpp"
#include "graph/build/compilers/module_flags.hpp"
#include "graph/build/compilers/probe.hpp"
#include "graph/build/compilers/trust.hpp"
#include "graph/support/lazy.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens {

/// One flag that is forwarded to the compiler, as one or more arguments.
using ForwardedFlag = std::vector<std::string>;

/// What the toolchains of one provider share. Safe to use from any thread.
class CompilerRunner {
public:
  explicit CompilerRunner(TrustPolicy policy);

  const TrustPolicy& policy() const { return policy_; }
  const std::vector<std::string>& environment() const { return environment_; }
  InstallationStamps& stamps() { return stamps_; }
  /// Runs in an empty folder, beside the probe's markers. A compiler that once hung or wrote too much is not
  /// run again.
  platform::ProcessResult run(const std::string& compiler, std::vector<std::string> arguments,
                              std::string input);
  /// Adds to the queries that any toolchain has been asked, and returns them all. Units mostly read the same
  /// headers, so what one toolchain is asked now the others will be soon.
  std::vector<std::string> poolQueries(std::span<const std::string> queries);

private:
  TrustPolicy policy_;
  std::vector<std::string> environment_;
  InstallationStamps stamps_;
  std::mutex mutex_;
  std::set<std::string> queries_;
  std::map<std::string, platform::ProcessResult::End> runaways_;
};

class CompilerToolchain final : public Toolchain {
public:
  /// Runs the compiler, and retries without any flags that it rejects. If it fails or `compiler` is empty,
  /// the toolchain knows only what the language standard promises.
  CompilerToolchain(std::shared_ptr<CompilerRunner> runner, std::string compiler, DriverStyle style,
                    std::string language, std::vector<ForwardedFlag> flags);

  const std::string& compiler() const { return compiler_; }
  DriverStyle style() const { return style_; }
  /// Why the compiler could not be asked; empty if it was.
  const std::string& failure() const { return failure_; }
  /// The compiler's error about flags that then had to be left out; empty if it accepted them all.
  const std::string& complaint() const { return complaint_; }
  /// Whether a flag that it was given, and that ends in this argument, had to be left out.
  bool rejects(std::string_view argument) const;
  const ToolchainFacts& facts() const { return facts_; }

  const Dialect& dialect() const override { return facts_.dialect; }
  const std::string& predefinedMacros() const override { return facts_.predefinedMacros; }
  const std::vector<std::string>& operators() const override { return facts_.operators; }
  std::optional<std::int64_t> answer(const std::string& query) const override;
  bool ask(std::span<const std::string> queries) const override;
  std::optional<StandardModule> standardModule(std::string_view name) const override;

private:
  bool learnFacts();
  std::optional<ToolchainFacts> factsIn(const platform::ProcessResult& probe) const;
  std::vector<std::string> flagArguments() const;
  platform::ProcessResult preprocess(std::string text) const;
  /// Returns the queries that `output` does not answer.
  std::vector<std::string> recordAnswers(std::span<const std::string> queries, std::string_view output) const;

  std::shared_ptr<CompilerRunner> runner_;
  std::string compiler_;
  DriverStyle style_;
  std::string language_;
  std::vector<ForwardedFlag> flags_;
  bool seesMarkers_ = true;
  ToolchainFacts facts_;
  std::string failure_;
  std::string complaint_;
  Lazy<StandardModules> standardModules_;

  mutable std::mutex askMutex_;  ///< Held while the compiler runs, so that two threads do not ask the same.
  mutable std::set<std::string> givenUp_;  ///< Under `askMutex_`: the queries on which the compiler failed.
  mutable std::shared_mutex answersMutex_;
  mutable std::unordered_map<std::string, std::int64_t> answers_;
};

}  // namespace includelens
