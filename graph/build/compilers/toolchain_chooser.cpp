#include "graph/build/compilers/toolchain_chooser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/cuda_toolkit.hpp"
#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/flags/compiler_name.hpp"
#include "graph/build/flags/nvcc_flags.hpp"
#include "graph/build/flags/unlisted_flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// The names of system compilers to try in place of the entry's, best first.
std::vector<std::string> fallbackNames(const CompileEntry& entry) {
  // The second argument is the compiler when the first is a wrapper.
  std::vector<std::string> written;
  for (std::size_t at = 0; at < 2 && at < entry.arguments.size(); ++at)
    written.push_back(entry.arguments[at]);
  if (takesNvccFlags(entry)) written = {std::string(hostCompilerOfNvcc(entry.arguments))};
  std::vector<std::string> names;
  for (const std::string& argument : written) {
    if (argument.starts_with('-') || !hasCompilerName(argument)) continue;
    names.emplace_back(baseNameOf(argument));
    if (argument.find("clang") != std::string::npos) names.emplace_back("clang");
  }
  names.insert(names.end(), {"cc", "gcc", "clang"});
  return names;
}

/// A system compiler knows none of cl's flags, so it gets only the standard.
std::vector<Flag> forStandIn(std::vector<Flag> flags) {
  for (Flag& flag : flags) {
    if (!flag.isMsvcStyle && flag.channel != FlagChannel::gnuDriver) continue;
    if (flag.name.ends_with("std:")) {
      flag.name = "-std=";
      flag.value = flag.value == "c++latest" || flag.value == "c++23preview" ? "c++2b"
                   : flag.value == "clatest"                                 ? "c2x"
                                                                             : flag.value;
    } else if (flag.meaning == FlagMeaning::toolchain || flag.meaning == FlagMeaning::toolchainFolder ||
               flag.meaning == FlagMeaning::unlisted) {
      flag.meaning = FlagMeaning::none;
    }
    // It must not be taken for a companion either.
    if (flag.meaning == FlagMeaning::none) flag.safety = FlagSafety::dropped;
  }
  return flags;
}

bool acceptsAllFlags(const ToolchainChoice& choice) {
  return choice.toolchain->failure().empty() && choice.toolchain->complaint().empty();
}

/// Whether the flag does nothing to the preprocessor, but another may demand it, as `-fsanitize=cfi` demands
/// `-flto`. Seeds and paths differ from unit to unit, and would cost a run for each.
bool mayBeCompanion(const Flag& flag) {
  return flag.meaning == FlagMeaning::none && flag.safety == FlagSafety::passed &&
         (flag.name.starts_with("-f") || isAmong(flag.name, "-g -p -pg")) && flag.name != "-frandom-seed=" &&
         isMadeOfAlphanumerics(flag.value, "_+-=,");
}

bool isUnlisted(const Flag& flag) { return flag.meaning == FlagMeaning::unlisted; }

bool isUnlistedForLaterStage(const Flag& flag) { return isUnlisted(flag) && namesLaterStage(flag.name); }

/// Whether the toolchain sets the flag's macro after it, so that only the compiler knows which one wins.
bool meetsLateMacro(const Flag& flag, const ToolchainFacts& facts) {
  return (flag.meaning == FlagMeaning::define || flag.meaning == FlagMeaning::undefine) &&
         flag.safety == FlagSafety::passed &&
         facts.lateMacros.contains(flag.value.substr(0, flag.value.find_first_of("=(")));
}

}  // namespace

ToolchainChooser::ToolchainChooser(TrustPolicy policy)
    : runner_(std::make_shared<CompilerRunner>(std::move(policy))), specs_(*runner_) {}

ToolchainChoice ToolchainChooser::choose(const CompileEntry& entry, const std::vector<Flag>& flags,
                                         std::string_view language) {
  if (isAmong(language, "assembler cpp-output"))
    return {toolchainOf({entry, "", "assembler-with-cpp"}, {}), flags};
  const DriverStyle style = driverStyleOf(entry);
  if (!isAmong(language,
               style == DriverStyle::gnu ? "c++ c assembler-with-cpp objective-c objective-c++" : "c++ c")) {
    ToolchainChoice choice = choose(entry, flags, "c++");
    if (!takesNvccFlags(entry)) {
      choice.inexactBecause.emplace(
          choice.inexactBecause.begin(),
          fmt::format("its language is not {}, and was read as C++",
                      style == DriverStyle::gnu ? "C, C++, Objective-C or assembly" : "C or C++"));
    }
    return choice;
  }
  std::optional<ToolchainChoice> clangsChoice;
  if (entry.prefersClang && style == DriverStyle::gnu && !installedClang(entry).empty()) {
    clangsChoice = inquire({entry, installedClang(entry), language}, flags);
    if (acceptsAllFlags(*clangsChoice)) return std::move(*clangsChoice);
    if (!clangsChoice->toolchain->failure().empty()) clangsChoice.reset();
  }
  LocatedProgram compiler = compilerOf(entry);
  if (compiler.refusal.empty()) {
    ToolchainChoice own = inquire({entry, compiler.path, language, style}, flags);
    if (own.toolchain->failure().empty() && (!clangsChoice || acceptsAllFlags(own))) return own;
    compiler.refusal = own.toolchain->failure();
  }
  if (clangsChoice) return std::move(*clangsChoice);
  const ToolchainPointer bare = toolchainOf({entry, "", language}, {});
  std::string standInFailure = bare->failure();
  for (const std::string& name : fallbackNames(entry)) {
    const std::string& path = compilerNamed(name, "").path;
    if (path.empty()) continue;
    ToolchainChoice fallback = inquire({entry, path, language}, forStandIn(flags));
    if (!fallback.toolchain->failure().empty()) {
      if (standInFailure == bare->failure()) standInFailure = fallback.toolchain->failure();
      continue;
    }
    // What a stand-in says of the flags is beside the point.
    fallback.inexactBecause = {fmt::format("{}; {} is used instead", compiler.refusal, path)};
    return fallback;
  }
  if (standInFailure != compiler.refusal) compiler.refusal += "; " + standInFailure;
  return {bare, flags, {compiler.refusal}};
}

const std::vector<AddedFlag>& ToolchainChooser::nvccFlagsFor(const CompileEntry& entry,
                                                             std::string_view language) {
  return *nvccFlags_.get((entry.arguments[0] + '\0' + entry.directory + '\0').append(language), [&] {
    const std::vector<std::string> paths = placesOfProgram(entry.arguments[0], entry.directory);
    runner_->stamps().note(paths);
    return std::make_shared<std::vector<AddedFlag>>(flagsAddedByNvcc(paths, language == "cuda"));
  });
}

const LocatedProgram& ToolchainChooser::compilerNamed(const std::string& written,
                                                      const std::string& directory) {
  return *compilers_.get(written + '\0' + directory, [&] {
    runner_->stamps().note(placesOfProgram(written, directory));
    return std::make_shared<LocatedProgram>(locateCompiler(runner_->policy(), written, directory));
  });
}

LocatedProgram ToolchainChooser::compilerOf(const CompileEntry& entry) {
  if (entry.arguments.empty()) return {.refusal = "its entry names no compiler"};
  if (takesNvccFlags(entry))
    return {.refusal = "nvcc is not run, and what it reads only for the device is left out"};
  return compilerNamed(entry.arguments[0], entry.directory);
}

const std::string& ToolchainChooser::installedClang(const CompileEntry& entry) {
  const std::string plain = entry.arguments[0].ends_with("++") ? "clang++" : "clang";
  return *clangs_.get(plain, [&] {
    std::string path = compilerNamed(plain, "").path;
    if (path.empty()) path = compilerNamed(newestVersionOfProgram(plain), "").path;
    return std::make_shared<std::string>(std::move(path));
  });
}

ToolchainChooser::ToolchainPointer ToolchainChooser::toolchainOf(const Inquiry& inquiry,
                                                                 const std::vector<Flag>& flags) {
  const std::vector<ForwardedFlag> forwarded = forwardedFlags(flags, inquiry.entry.directory);
  std::string key = (inquiry.compiler + '\0' + static_cast<char>(inquiry.style)).append(inquiry.language);
  for (const ForwardedFlag& flag : forwarded) {
    for (const std::string& argument : flag) (key += '\0') += argument;
  }
  return toolchains_.get(key, [&] {
    return std::make_shared<const CompilerToolchain>(runner_, inquiry.compiler, inquiry.style,
                                                     std::string(inquiry.language), forwarded);
  });
}

ToolchainChoice ToolchainChooser::inquire(const Inquiry& inquiry, std::vector<Flag> flags) {
  const std::vector<std::string> refusedSpecs = admitSpecs(inquiry, flags);
  ToolchainChoice choice{toolchainOf(inquiry, flags), std::move(flags)};
  if (!choice.toolchain->failure().empty()) return choice;
  if (!acceptsAllFlags(choice)) {
    if (ToolchainChoice wider = widened(inquiry, choice, mayBeCompanion); acceptsAllFlags(wider))
      choice = std::move(wider);
  }
  tryUnlistedFlags(inquiry, choice);
  const auto isContested = [toolchain = choice.toolchain.get()](const Flag& flag) {
    return meetsLateMacro(flag, toolchain->facts());
  };
  if (std::ranges::any_of(choice.flags, isContested))
    choice = widened(inquiry, std::move(choice), isContested);

  if (const std::string& complaint = choice.toolchain->complaint(); !complaint.empty())
    choice.inexactBecause = {complaint + "; it was queried again with fewer flags"};
  if (choice.toolchain->dialect().family == CompilerFamily::gcc) {
    append(choice.inexactBecause, refusedSpecs);
  } else {
    // Clang ignores specs.
    std::erase_if(choice.flags, [](const Flag& flag) { return flag.meaning == FlagMeaning::specs; });
  }
  return choice;
}

/// Makes each trusted specs flag safe to pass, and returns the reasons for the others.
std::vector<std::string> ToolchainChooser::admitSpecs(const Inquiry& inquiry, std::vector<Flag>& flags) {
  const std::string& directory = inquiry.entry.directory;
  std::string sysroot;
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::sysroot && flag.channel == FlagChannel::driver)
      sysroot = flag.value.empty() ? "" : joinPath(directory, flag.value);
  }
  std::vector<std::string> refusals;
  for (Flag& flag : flags) {
    if (flag.meaning != FlagMeaning::specs) continue;
    const LocatedProgram& file =
        specs_.locate({inquiry.compiler, std::string(flag.value), directory, sysroot});
    if (file.refusal.empty()) {
      flag.value = file.path;
      flag.safety = FlagSafety::passed;
    } else {
      refusals.push_back(file.refusal);
    }
  }
  return refusals;
}

ToolchainChoice ToolchainChooser::widened(const Inquiry& inquiry, ToolchainChoice choice,
                                          const FlagFilter& filter) {
  for (Flag& flag : choice.flags) {
    if (filter(flag)) flag.meaning = FlagMeaning::toolchain;
  }
  choice.toolchain = toolchainOf(inquiry, choice.flags);
  return choice;
}

// A flag that names no file can reach nothing of the project's from the probe's empty folder. A unit's own
// command runs within the project, so it is never given the flag.
void ToolchainChooser::tryUnlistedFlags(const Inquiry& inquiry, ToolchainChoice& choice) {
  if (std::ranges::none_of(choice.flags, isUnlisted)) return;
  const std::string& directory = inquiry.entry.directory;
  // Compilers look for their helper programs in these folders.
  const bool leadsIntoProject = std::ranges::any_of(choice.flags, [&](const Flag& flag) {
    return (flag.meaning == FlagMeaning::sysroot || flag.meaning == FlagMeaning::toolchainFolder) &&
           belongsToProject(runner_->policy(), joinPath(directory, flag.value), directory);
  });
  if (leadsIntoProject) {
    std::erase_if(choice.flags, isUnlistedForLaterStage);
    return;
  }

  const bool needsCompanions = !acceptsAllFlags(choice);
  const auto tryAll = [&] {
    return widened(inquiry, choice, [&](const Flag& flag) {
      return isUnlisted(flag) || (needsCompanions && mayBeCompanion(flag));
    });
  };
  ToolchainChoice trial = tryAll();
  if (!acceptsAllFlags(trial)) {
    // This compiler is older than some flag, so only the flag's name can speak for it.
    std::erase_if(choice.flags, [&](const Flag& flag) {
      return isUnlistedForLaterStage(flag) && trial.toolchain->rejects(flag.name);
    });
    trial = tryAll();
  }
  if (acceptsAllFlags(trial)) {
    const bool changesNothing = trial.toolchain->facts() == choice.toolchain->facts();
    for (std::size_t at = 0; changesNothing && at < choice.flags.size(); ++at) {
      if (isUnlisted(choice.flags[at])) trial.flags[at].safety = FlagSafety::dropped;
    }
    choice = std::move(trial);
  } else if (trial.toolchain->failure().empty()) {
    choice.inexactBecause.push_back(trial.toolchain->complaint() + "; it was queried again with fewer flags");
    std::erase_if(choice.flags, isUnlisted);
  }
}

}  // namespace includelens
