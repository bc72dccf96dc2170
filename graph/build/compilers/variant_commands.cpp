#include "graph/build/compilers/variant_commands.hpp"

#include <algorithm>
#include <functional>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/flag_effects.hpp"
#include "graph/build/compilers/trust.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A variant has warnings that the build never sees, so none is made an error, as `-Werror=unused` would.
CompileEntry withOnlyFlags(const CompileEntry& entry, const std::vector<Flag>& flags,
                           const std::function<bool(const Flag&)>& stays) {
  CompileEntry variant = entry;
  variant.arguments.resize(1);
  for (const Flag& flag : flags) {
    if (stays(flag) && !flag.text().starts_with("-Werror") && !isAmong(flag.text(), "/WX -WX"))
      flag.spell(flag.value, variant.arguments);
  }
  return variant;
}

/// Of the flags that do not bear on preprocessing, these widen what compiles and mean the same to both.
bool isLenientEverywhere(const std::string& flag) {
  return flag.starts_with("-Wno-") || flag.starts_with("-ftemplate-depth") ||
         flag.starts_with("-fconstexpr-depth=") || flag == "-fno-access-control";
}

CompileEntry withPortableFlags(const CompileEntry& entry, const std::string& program) {
  std::vector<Flag> flags = parseFlags(entry);
  std::vector<std::string> forced;
  for (Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::includePrecompiled) {
      if (const auto header = headerOfPch(flag, flags, entry.directory))
        append(forced, {"-include", *header});
    }
    if (flag.meaning == FlagMeaning::include) flag.channel = FlagChannel::driver;
  }
  CompileEntry variant = withOnlyFlags(entry, flags, [](const Flag& flag) {
    if (flag.safety != FlagSafety::passed || flag.channel == FlagChannel::clangFrontend) return false;
    if (flag.meaning == FlagMeaning::none) return isLenientEverywhere(flag.text());
    return flag.meaning != FlagMeaning::toolchainFolder && flag.text().find("-stdlib") == std::string::npos;
  });
  variant.arguments[0] = program;
  variant.arguments.insert(variant.arguments.begin() + 1, forced.begin(), forced.end());
  variant.prefersClang = false;
  return variant;
}

}  // namespace

bool definesNdebug(const PreprocessorSetup& setup) {
  bool isDefined = false;
  for (const std::string& directive : setup.macroDirectives)
    isDefined = directive.starts_with("#define NDEBUG ") || (isDefined && directive != "#undef NDEBUG");
  return isDefined;
}

CompileEntry withNdebug(const CompileEntry& entry, bool isDefined) {
  CompileEntry variant = withOnlyFlags(entry, parseFlags(entry), [](const Flag& flag) {
    return (flag.meaning != FlagMeaning::define && flag.meaning != FlagMeaning::undefine) ||
           flag.value.substr(0, flag.value.find('=')) != "NDEBUG";
  });
  variant.arguments.emplace_back(isDefined ? "-DNDEBUG" : "-UNDEBUG");
  return variant;
}

std::optional<CompileEntry> withoutPrecompiledHeader(const CompileEntry& entry,
                                                     const std::vector<std::string>& compiledHeaders) {
  const std::vector<Flag> flags = parseFlags(entry);
  const auto isPrecompiled = [&](const Flag& flag) {
    return forcesPrecompiledHeader(flag, flags, entry, compiledHeaders, realFileSystem());
  };
  if (std::ranges::none_of(flags, isPrecompiled)) return {};
  CompileEntry plain = withOnlyFlags(entry, flags, [&](const Flag& flag) {
    return !isPrecompiled(flag) && flag.meaning != FlagMeaning::usePrecompiled &&
           flag.text() != "-Winvalid-pch";
  });
  plain.usesPrecompiledHeader = false;
  return plain;
}

CompileEntry borrowedCommand(const CompileEntry& neighbour, const std::string& file,
                             const std::vector<std::string>& folders) {
  CompileEntry variant = withOnlyFlags(neighbour, parseFlags(neighbour), [](const Flag& flag) {
    return flag.meaning != FlagMeaning::input && flag.meaning != FlagMeaning::usePrecompiled &&
           flag.meaning != FlagMeaning::makePrecompiled;
  });
  variant.file = file;
  for (const std::string& folder : folders) variant.arguments.push_back("-I" + folder);
  return variant;
}

Implementation implementationOf(const PreprocessorSetup& setup) {
  return {setup.toolchain->dialect().family,
          std::ranges::any_of(setup.searchPath, [](const SearchFolder& folder) {
            return folder.path.ends_with("/c++/v1") && realFileSystem().isFile(folder.path + "/vector");
          })};
}

const std::string& SecondCompilers::newest(const std::string& program) {
  const auto [known, added] = newest_.try_emplace(program);
  if (added) known->second = newestVersionOfProgram(program);
  return known->second;
}

// Another library comes before another compiler, since it is libraries that leak each other's names.
std::vector<SecondCompilers::Candidate> SecondCompilers::candidatesFor(const PreprocessorSetup& own) {
  const Implementation loaded = implementationOf(own);
  if (!own.toolchain->dialect().cplusplus) {
    const std::string other = loaded.family == CompilerFamily::gcc ? "clang" : "gcc";
    return {{newest(other)}, {other}};
  }
  if (loaded.usesLibcxx) return {{newest("g++")}, {"g++"}, {newest("clang++")}};
  const std::string other = loaded.family == CompilerFamily::gcc ? "clang++" : "g++";
  return {{newest("clang++"), true}, {"clang++", true}, {newest(other)}, {other}};
}

std::optional<SecondCompilers::Command> SecondCompilers::commandFor(const CompileEntry& entry) {
  if (takesMsvcFlags(entry) || !isAmong(languageOf(entry, parseFlags(entry)), "c c++")) return {};
  const PreprocessorSetup own = setups_.setupFor(entry);
  for (const auto& [program, asksForLibcxx] : candidatesFor(own)) {
    // A missing compiler would make the provider try stand-ins, at a run for each.
    if (std::ranges::none_of(placesOfProgram(program, entry.directory), platform::isExecutable)) continue;
    CompileEntry variant = withPortableFlags(entry, program);
    if (asksForLibcxx) variant.arguments.emplace_back("-stdlib=libc++");
    const auto mayRun = [&] { return setups_.vettedCommandFor(variant).refusal.empty(); };
    if (!mayRun() && (std::erase_if(variant.arguments, driver::mayBeForGccAlone) == 0 || !mayRun())) continue;
    const PreprocessorSetup setup = setups_.setupFor(variant);
    const Implementation found = implementationOf(setup);
    if (found == implementationOf(own) || (asksForLibcxx && !found.usesLibcxx) ||
        !driver::haveSameTarget(*own.toolchain, *setup.toolchain))
      continue;
    return Command{program + (found.usesLibcxx ? " with libc++" : ""), std::move(variant)};
  }
  return {};
}

}  // namespace includelens
