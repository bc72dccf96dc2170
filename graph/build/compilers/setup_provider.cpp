#include "graph/build/compilers/setup_provider.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/module_flags.hpp"
#include "graph/build/compilers/search_path.hpp"
#include "graph/build/compilers/toolchain_chooser.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

class CompilerSetups final : public SetupProvider {
public:
  explicit CompilerSetups(TrustPolicy policy) : chooser_(std::move(policy)) {
    for (const std::string_view name : searchPathVariables) {
      if (const auto value = platform::environmentVariable(std::string(name).c_str())) {
        searchVariables_.push_back(fmt::format("{}={}", name, *value));
      }
    }
  }

  PreprocessorSetup setupFor(const CompileEntry& entry) const override {
    const std::vector<Flag> flags = parseFlags(entry);
    const std::string_view language = languageOf(entry, flags);
    return setupOf(entry, language, chooser_.choose(entry, flags, language));
  }

  VettedCommand vettedCommandFor(const CompileEntry& entry, const PathRewriter& rewrite) const override {
    const std::vector<Flag> flags = parseFlags(entry);
    const std::string_view language = languageOf(entry, flags);
    const ToolchainChoice choice = chooser_.choose(entry, flags, language);
    const PreprocessorSetup setup = setupOf(entry, language, choice);
    if (!setup.inexactBecause.empty()) return {.refusal = setup.inexactBecause.front()};
    if (!setup.preprocessed) return {.refusal = "its source is not preprocessed"};
    VettedCommand command = vetArguments(entry, choice.flags, choice.toolchain->compiler(), rewrite);
    if (!command.refusal.empty()) return command;
    command.family = setup.toolchain->dialect().family;
    command.request.environment = chooser_.runner().environment();
    append(command.request.environment, searchVariablesOf(entry));
    return command;
  }

  bool isStale() const override { return chooser_.runner().stamps().haveChanged(); }
  std::vector<std::string> inputs() const override { return chooser_.runner().stamps().paths(); }

private:
  PreprocessorSetup setupOf(const CompileEntry& entry, std::string_view language,
                            ToolchainChoice choice) const {
    PreprocessorSetup setup;
    setup.preprocessed = !isAmong(language, "assembler cpp-output");
    setup.inexactBecause = entry.defects;
    append(setup.inexactBecause, choice.inexactBecause);
    setup.toolchain = choice.toolchain;
    if (!setup.preprocessed) return setup;
    setup.hasCompiler = choice.toolchain->failure().empty();

    const ToolchainFacts& facts = choice.toolchain->facts();
    std::vector<Flag>& flags = choice.flags;
    if (takesNvccFlags(entry)) insertAddedFlags(chooser_.nvccFlagsFor(entry, language), flags);
    insertAddedFlags(facts.addedFlags, flags);
    buildSearchPath({flags, entry.directory, language, searchVariablesOf(entry), facts}, folders_, setup);
    setup.macroDirectives = macroDirectivesOf(flags);
    setup.forcedIncludes = forcedIncludesOf(flags, entry.directory, facts);
    applyModuleFlags(flags, entry.directory, setup);
    append(setup.inexactBecause, unfollowedFlags(flags, entry.directory));
    append(setup.inexactBecause, unfollowedFolders(facts, flags, entry.directory));
    return setup;
  }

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

  std::vector<std::string> searchVariables_;
  mutable ToolchainChooser chooser_;
  mutable FolderIdentities folders_;
};

}  // namespace

std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy) {
  return std::make_shared<const CompilerSetups>(std::move(policy));
}

}  // namespace includelens
