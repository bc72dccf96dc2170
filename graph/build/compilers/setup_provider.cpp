#include "graph/build/compilers/setup_provider.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/search_path.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/compiler_name.hpp"
#include "graph/support/lazy.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Makes each key's value once. Threads that want the same key wait; those that want another do not.
template <typename Value>
class OnceByKey {
public:
  template <typename Make>
  const std::shared_ptr<const Value>& get(const std::string& key, Make make) {
    std::unique_lock lock(mutex_);
    const Lazy<Value>& slot = slots_[key];
    lock.unlock();
    return slot.get(make);
  }

private:
  std::mutex mutex_;
  std::unordered_map<std::string, Lazy<Value>> slots_;
};

/// The names of system compilers to try in place of the entry's, best first.
std::vector<std::string> fallbackNames(const CompileEntry& entry) {
  std::vector<std::string> names;
  // The second argument is the compiler when the first is a wrapper.
  for (const std::string& argument :
       std::span(entry.arguments).first(std::min<std::size_t>(2, entry.arguments.size()))) {
    if (argument.starts_with('-') || !hasCompilerName(argument)) continue;
    names.emplace_back(baseNameOf(argument));
    if (argument.find("clang") != std::string::npos) names.emplace_back("clang");
  }
  names.insert(names.end(), {"cc", "gcc", "clang"});
  return names;
}

class CompilerSetups final : public SetupProvider {
public:
  explicit CompilerSetups(TrustPolicy policy) : runner_(std::make_shared<CompilerRunner>(std::move(policy))) {
    for (const std::string_view name : searchPathVariables) {
      if (const auto value = platform::environmentVariable(std::string(name).c_str())) {
        searchVariables_.push_back(fmt::format("{}={}", name, *value));
      }
    }
  }

  PreprocessorSetup setupFor(const CompileEntry& entry) const override {
    const std::vector<Flag> flags = parseFlags(entry);
    const std::string_view language = languageOf(entry, flags);
    PreprocessorSetup setup;
    setup.preprocessed = !isAmong(language, "assembler cpp-output");
    setup.inexactBecause = entry.defects;
    const auto toolchain = chooseToolchain(entry, flags, language, setup.inexactBecause);
    setup.toolchain = toolchain;
    if (!setup.preprocessed) return setup;

    buildSearchPath({flags, entry.directory, language, searchVariablesOf(entry), toolchain->facts()},
                    folders_, setup);
    setup.macroDirectives = macroDirectivesOf(flags);
    setup.forcedIncludes = forcedIncludesOf(flags, entry.directory, toolchain->facts());
    append(setup.inexactBecause, unfollowedFlags(flags, entry.directory));
    return setup;
  }

  VettedCommand vettedCommandFor(const CompileEntry& entry, const PathRewriter& rewrite) const override {
    const PreprocessorSetup setup = setupFor(entry);
    if (!setup.inexactBecause.empty()) return {.refusal = setup.inexactBecause.front()};
    if (!setup.preprocessed) return {.refusal = "its source is not preprocessed"};
    VettedCommand command = vetArguments(entry, compilerOf(entry).path, rewrite);
    if (!command.refusal.empty()) return command;
    command.family = setup.toolchain->dialect().family;
    command.request.environment = runner_->environment();
    append(command.request.environment, searchVariablesOf(entry));
    return command;
  }

private:
  using ToolchainPointer = std::shared_ptr<const CompilerToolchain>;

  /// The search path variables from our own environment, overridden by those that the entry sets.
  std::vector<std::string> searchVariablesOf(const CompileEntry& entry) const {
    std::vector<std::string> variables = searchVariables_;
    for (const std::string& assignment : entry.environment) {
      const std::string name = assignment.substr(0, assignment.find('=') + 1);
      std::erase_if(variables, [&](const std::string& earlier) { return earlier.starts_with(name); });
      variables.push_back(assignment);
    }
    return variables;
  }

  const LocatedProgram& compilerNamed(const std::string& written, const std::string& directory) const {
    return *compilers_.get(written + '\0' + directory, [&] {
      return std::make_shared<LocatedProgram>(locateCompiler(runner_->policy(), written, directory));
    });
  }

  LocatedProgram compilerOf(const CompileEntry& entry) const {
    if (entry.arguments.empty()) return {.refusal = "its entry names no compiler"};
    if (takesMsvcFlags(entry)) {
      return {.refusal = "cl and clang-cl cannot be queried for their macros and include paths"};
    }
    return compilerNamed(entry.arguments[0], entry.directory);
  }

  ToolchainPointer toolchainOf(const std::string& compiler, std::string_view language,
                               const std::vector<ForwardedFlag>& flags) const {
    std::string key = (compiler + '\0').append(language);
    for (const ForwardedFlag& flag : flags) {
      for (const std::string& argument : flag) (key += '\0') += argument;
    }
    return toolchains_.get(key, [&] {
      return std::make_shared<const CompilerToolchain>(runner_, compiler, std::string(language), flags);
    });
  }

  ToolchainPointer chooseToolchain(const CompileEntry& entry, const std::vector<Flag>& flags,
                                   std::string_view language,
                                   std::vector<std::string>& inexactBecause) const {
    if (isAmong(language, "assembler cpp-output")) return toolchainOf("", "assembler-with-cpp", {});
    if (!isAmong(language, "c++ c assembler-with-cpp objective-c objective-c++")) {
      inexactBecause.emplace_back("its language is not C, C++, Objective-C or assembly, and was read as C++");
      language = "c++";
    }
    const std::vector<ForwardedFlag> forwarded = forwardedFlags(flags, entry.directory);
    LocatedProgram compiler = compilerOf(entry);
    if (compiler.refusal.empty()) {
      ToolchainPointer own = toolchainOf(compiler.path, language, forwarded);
      if (own->failure().empty()) {
        if (!own->complaint().empty())
          inexactBecause.push_back(own->complaint() + "; it was queried again with fewer flags");
        return own;
      }
      compiler.refusal = own->failure();
    }
    for (const std::string& name : fallbackNames(entry)) {
      const std::string& path = compilerNamed(name, "").path;
      if (path.empty()) continue;
      ToolchainPointer fallback = toolchainOf(path, language, forwarded);
      if (!fallback->failure().empty()) continue;
      inexactBecause.push_back(fmt::format("{}; {} is used instead", compiler.refusal, path));
      return fallback;
    }
    ToolchainPointer bare = toolchainOf("", language, {});
    inexactBecause.push_back(fmt::format("{}; {}", compiler.refusal, bare->failure()));
    return bare;
  }

  std::shared_ptr<CompilerRunner> runner_;
  std::vector<std::string> searchVariables_;
  mutable OnceByKey<LocatedProgram> compilers_;
  mutable OnceByKey<CompilerToolchain> toolchains_;
  mutable FolderIdentities folders_;
};

}  // namespace

std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy) {
  return std::make_shared<const CompilerSetups>(std::move(policy));
}

}  // namespace includelens
