#include "graph/build/compilers/setup_provider.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/search_path.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/compiler_name.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Makes each key's value once. Threads that want the same key wait; those that want another do not.
template <typename Value>
class OnceByKey {
public:
  template <typename Make>
  const Value& get(const std::string& key, Make make) {
    Slot& slot = slotFor(key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.value) slot.value = make();
    return *slot.value;
  }

private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };
  Slot& slotFor(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::unordered_map<std::string, Slot> slots_;
};

bool isAskableLanguage(std::string_view language) {
  return isAmong(language, "c++ c assembler-with-cpp objective-c objective-c++");
}

/// The names under which to seek a system compiler like the entry's, best first.
std::vector<std::string> standInNames(const CompileEntry& entry) {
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
    for (std::string& reason : unfollowedFlags(flags, entry.directory)) {
      setup.inexactBecause.push_back(std::move(reason));
    }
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
    for (std::string& assignment : searchVariablesOf(entry)) {
      command.request.environment.push_back(std::move(assignment));
    }
    return command;
  }

private:
  using ToolchainPointer = std::shared_ptr<const CompilerToolchain>;

  /// The user's own, overridden by the entry's.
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
    return compilers_.get(written + '\0' + directory,
                          [&] { return locateCompiler(runner_->policy(), written, directory); });
  }

  LocatedProgram compilerOf(const CompileEntry& entry) const {
    if (entry.arguments.empty()) return {.refusal = "its entry names no compiler"};
    if (takesMsvcFlags(entry)) {
      return {.refusal = "cl and clang-cl are not asked for their macros and folders"};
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
    if (!isAskableLanguage(language)) {
      inexactBecause.emplace_back("its language is not C, C++, Objective-C or assembly, and was read as C++");
      language = "c++";
    }
    const std::vector<ForwardedFlag> forwarded = forwardedFlags(flags, entry.directory);
    LocatedProgram compiler = compilerOf(entry);
    if (compiler.refusal.empty()) {
      ToolchainPointer own = toolchainOf(compiler.path, language, forwarded);
      if (own->failure().empty()) {
        if (!own->complaint().empty())
          inexactBecause.push_back(own->complaint() + "; it was asked with fewer flags");
        return own;
      }
      compiler.refusal = own->failure();
    }
    for (const std::string& name : standInNames(entry)) {
      const std::string& path = compilerNamed(name, "").path;
      if (path.empty()) continue;
      ToolchainPointer standIn = toolchainOf(path, language, forwarded);
      if (!standIn->failure().empty()) continue;
      inexactBecause.push_back(fmt::format("{}; {} stands in", compiler.refusal, path));
      return standIn;
    }
    ToolchainPointer bare = toolchainOf("", language, {});
    inexactBecause.push_back(fmt::format("{}; {}", compiler.refusal, bare->failure()));
    return bare;
  }

  std::shared_ptr<CompilerRunner> runner_;
  std::vector<std::string> searchVariables_;
  mutable OnceByKey<LocatedProgram> compilers_;
  mutable OnceByKey<ToolchainPointer> toolchains_;
  mutable FolderIdentities folders_;
};

}  // namespace

std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy) {
  return std::make_shared<const CompilerSetups>(std::move(policy));
}

}  // namespace includelens
