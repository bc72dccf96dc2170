#include "graph/build/compilers/setup_provider.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/cl_probe.hpp"
#include "graph/build/compilers/confirmed_units.hpp"
#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/header_maps.hpp"
#include "graph/build/compilers/module_flags.hpp"
#include "graph/build/compilers/msvc_environment.hpp"
#include "graph/build/compilers/search_path.hpp"
#include "graph/build/compilers/toolchain_chooser.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// An entry, with the compiler that answers for it.
struct ChosenUnit {
  ChosenUnit(const CompileEntry& written, ToolchainChooser& chooser)
      : completed(takesMsvcFlags(written) ? std::optional(withMsvcEnvironment(written)) : std::nullopt),
        entry(completed ? *completed : written) {
    const std::vector<Flag> flags = parseFlags(entry);
    language = languageOf(entry, flags);
    choice = chooser.choose(entry, flags, language);
  }
  ChosenUnit(const ChosenUnit&) = delete;
  ChosenUnit& operator=(const ChosenUnit&) = delete;

  bool isOfCl() const { return choice.toolchain->dialect().family == CompilerFamily::msvc; }

  std::optional<CompileEntry> completed;  ///< Only a command of cl or clang-cl has one.
  const CompileEntry& entry;
  std::string_view language;
  ToolchainChoice choice;
};

bool namesFrameworks(const Flag& flag) {
  using enum FlagMeaning;
  return flag.meaning == frameworkFolder || flag.meaning == systemFrameworkFolder ||
         flag.meaning == sysrootFrameworkFolder;
}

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
    const ChosenUnit unit(entry, chooser_);
    PreprocessorSetup setup = setupOf(unit);
    const auto isConfirmed = [this](const std::string& key) { return confirmed_.contains(key); };
    if (unit.isOfCl() && std::ranges::none_of(confirmationKeysOf(entry, unit), isConfirmed)) {
      setup.inexactBecause.emplace_back(
          "it is unconfirmed, as cl is followed by its documentation alone; `includelens verify` confirms "
          "it");
    }
    return setup;
  }

  VettedCommand vettedCommandFor(const CompileEntry& entry, const PathRewriter& rewrite) const override {
    const ChosenUnit unit(entry, chooser_);
    const PreprocessorSetup setup = setupOf(unit);
    if (!setup.inexactBecause.empty()) return {.refusal = setup.inexactBecause.front()};
    if (!setup.preprocessed) return {.refusal = "its source is not preprocessed"};
    VettedCommand command = vetArguments(unit.entry, unit.choice.flags, unit.choice.toolchain->compiler(),
                                         unit.choice.toolchain->facts(), rewrite);
    if (!command.refusal.empty()) return command;
    append(command.request.environment, chooser_.runner().environment());
    append(command.request.environment, searchVariablesOf(unit.entry));
    return command;
  }

  void noteVerified(std::span<const CompileEntry* const> equal,
                    std::span<const CompileEntry* const> different) const override {
    const auto keysOf = [&](std::span<const CompileEntry* const> entries) {
      std::vector<std::string> keys;
      for (const CompileEntry* entry : entries) {
        if (driverStyleOf(*entry) == DriverStyle::cl)
          append(keys, confirmationKeysOf(*entry, ChosenUnit(*entry, chooser_)));
      }
      return keys;
    };
    confirmed_.store(keysOf(equal), keysOf(different));
  }

  bool isStale() const override { return chooser_.runner().stamps().haveChanged(); }
  std::vector<std::string> inputs() const override { return chooser_.runner().stamps().paths(); }

private:
  /// A unit counts as confirmed under any of these keys. If INCLUDE names the same installation that we find
  /// without it, the second is the key that the unit has outside a developer prompt.
  std::vector<std::string> confirmationKeysOf(CompileEntry written, const ChosenUnit& unit) const {
    const CompilerToolchain& toolchain = *unit.choice.toolchain;
    std::vector<std::string> keys = {ConfirmedUnits::keyOf(unit.entry, toolchain.predefinedMacros())};
    const std::string include = variableOf(written, "INCLUDE");
    const bool isInPrompt = *prompts_.get(toolchain.compiler() + '\0' + include, [&] {
      return std::make_shared<bool>(namesInstallationOfCl(toolchain.compiler(), include));
    });
    if (isInPrompt) {
      append(written.environment, {"INCLUDE=", "EXTERNAL_INCLUDE="});
      keys.push_back(
          ConfirmedUnits::keyOf(withMsvcEnvironment(std::move(written)), toolchain.predefinedMacros()));
    }
    return keys;
  }

  PreprocessorSetup setupOf(const ChosenUnit& unit) const {
    const CompileEntry& entry = unit.entry;
    const std::string_view language = unit.language;
    const ToolchainChoice& choice = unit.choice;
    PreprocessorSetup setup;
    setup.preprocessed = !isAmong(language, "assembler cpp-output");
    setup.inexactBecause = entry.defects;
    append(setup.inexactBecause, choice.inexactBecause);
    setup.toolchain = choice.toolchain;
    if (!setup.preprocessed) return setup;
    setup.hasCompiler = choice.toolchain->failure().empty();

    const ToolchainFacts& facts = choice.toolchain->facts();
    std::vector<Flag> flags = choice.flags;
    if (takesNvccFlags(entry)) insertAddedFlags(chooser_.nvccFlagsFor(entry, language), flags);
    insertAddedFlags(facts.addedFlags, flags);
    const bool isStandIn = unit.completed && choice.toolchain->style() == DriverStyle::gnu;
    buildSearchPath({flags, entry.directory, language, searchVariablesOf(entry), facts, isStandIn}, folders_,
                    setup);
    setup.searchesOpenIncluders = isStandIn || facts.dialect.microsoftCompatibility;
    setup.takesMicrosoftNames = isStandIn || facts.dialect.microsoftExtensions;
    // Such a command was meant for Windows, wherever its files are now.
    setup.ignoresCase = isStandIn || unit.isOfCl();
    if (facts.dialect.family == CompilerFamily::clang) {
      headerMaps_.attachTo(setup);
    } else if (std::ranges::any_of(flags, namesFrameworks)) {
      setup.inexactBecause.emplace_back("it names a folder of frameworks, which is followed only for Clang");
    }
    if (unit.completed) applyPrecompiledFlags(flags, setup);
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
  mutable OnceByKey<bool> prompts_;
  mutable HeaderMaps headerMaps_{chooser_.runner().stamps()};
  mutable ConfirmedUnits confirmed_{chooser_.runner().policy(), chooser_.runner().stamps()};
};

}  // namespace

std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy) {
  return std::make_shared<const CompilerSetups>(std::move(policy));
}

}  // namespace includelens
