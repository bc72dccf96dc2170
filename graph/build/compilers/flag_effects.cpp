#include "graph/build/compilers/flag_effects.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool hasFlagMeaning(const std::vector<Flag>& flags, FlagMeaning meaning) {
  return std::ranges::find(flags, meaning, &Flag::meaning) != flags.end();
}

ForwardedFlag forwardedForm(const Flag& flag, const std::vector<Flag>& flags, const std::string& directory) {
  ForwardedFlag form;
  switch (flag.meaning) {
    case FlagMeaning::toolchain:
      flag.spell(flag.value, form);
      break;
    case FlagMeaning::toolchainFolder:
    case FlagMeaning::sysroot:
    case FlagMeaning::headerSysroot:
    case FlagMeaning::prefix:
      if (!flag.value.empty() && flag.safety == FlagSafety::passed)
        flag.spell(joinPath(directory, flag.value), form);
      break;
    case FlagMeaning::prefixedFolder:
    case FlagMeaning::prefixedAngledFolder:
      // Only GCC knows its default prefix.
      if (!hasFlagMeaning(flags, FlagMeaning::prefix) && isMadeOfAlphanumerics(flag.value, "_-+./") &&
          flag.safety == FlagSafety::passed) {
        flag.spell(flag.value, form);
      }
      break;
    case FlagMeaning::specs:
      if (flag.safety == FlagSafety::passed) flag.spell(flag.value, form);
      break;
    default:
      break;
  }
  return form;
}

/// Flags of two of these families mean the same in either order. Returns nothing for any other flag.
std::optional<std::size_t> independentFamilyOf(const ForwardedFlag& flag) {
  constexpr std::string_view families[] = {"-O -O0 -O1 -O2 -O3 -Os -Oz -Og", "-fPIC -fpic -fPIE -fpie",
                                           "-frtti -fno-rtti", "-fexceptions -fno-exceptions", "-pthread"};
  if (flag[0].starts_with("-std=")) return std::size(families);
  for (std::size_t family = 0; family < std::size(families); ++family) {
    if (isAmong(flag[0], families[family])) return family;
  }
  return std::nullopt;
}

std::string_view withoutPrecompiledSuffix(std::string_view path) {
  return isAmong(extensionOf(path), ".pch .gch") ? path.substr(0, path.size() - 4) : path;
}

bool isIncludedAsText(const Flag& precompiled, const std::vector<Flag>& flags) {
  return std::ranges::any_of(flags, [&](const Flag& flag) {
    return flag.meaning == FlagMeaning::include &&
           baseNameOf(flag.value) == baseNameOf(withoutPrecompiledSuffix(precompiled.value));
  });
}

}  // namespace

std::vector<ForwardedFlag> forwardedFlags(const std::vector<Flag>& flags, const std::string& directory) {
  std::vector<ForwardedFlag> forwarded;
  for (const Flag& flag : flags) {
    ForwardedFlag form = forwardedForm(flag, flags, directory);
    if (form.empty()) continue;
    // The last of equal flags decides, and so does the last -O.
    std::erase_if(forwarded, [&](const ForwardedFlag& earlier) {
      return earlier == form || (flag.name == "-O" && !flag.isMsvcStyle && earlier[0].starts_with("-O") &&
                                 !earlier[0].starts_with("-Ob"));
    });
    forwarded.push_back(std::move(form));
  }
  // A build's targets often list the same few flags in different orders.
  if (std::ranges::all_of(forwarded, [](const auto& flag) { return independentFamilyOf(flag).has_value(); }))
    std::ranges::stable_sort(forwarded, {}, independentFamilyOf);
  // Without unwind tables, debug information decides whether __GCC_HAVE_DWARF2_CFI_ASM is defined.
  if (std::ranges::find(flags, "-fno-asynchronous-unwind-tables", &Flag::name) != flags.end()) {
    const auto last =
        std::find_if(flags.rbegin(), flags.rend(), [](const Flag& flag) { return flag.name == "-g"; });
    if (last != flags.rend() && last->value != "0") forwarded.push_back({"-g"});
  }
  return forwarded;
}

std::vector<std::string> macroDirectivesOf(const std::vector<Flag>& flags) {
  std::vector<std::string> directives;
  for (const Flag& flag : flags) {
    if (flag.meaning != FlagMeaning::define && flag.meaning != FlagMeaning::undefine) continue;
    const std::string_view text = flag.value.substr(0, flag.value.find_first_of("\r\n"));
    if (flag.meaning == FlagMeaning::undefine) {
      directives.push_back(std::string("#undef ").append(text));
      continue;
    }
    // `cl` takes `#` for `=`.
    const std::size_t equals = flag.isMsvcStyle ? text.find_first_of("=#") : text.find('=');
    const std::string_view body = equals == std::string_view::npos ? "1" : text.substr(equals + 1);
    std::string directive = std::string("#define ").append(text.substr(0, equals)).append(" ").append(body);
    // A last backslash would join the next directive to this one.
    if (directive.ends_with('\\')) directive += "/**/";
    directives.push_back(std::move(directive));
  }
  return directives;
}

std::optional<std::string> headerOfPch(const Flag& precompiled, const std::vector<Flag>& flags,
                                       const std::string& directory) {
  const std::string_view name = withoutPrecompiledSuffix(precompiled.value);
  if (name == precompiled.value || isIncludedAsText(precompiled, flags)) return std::nullopt;
  std::string header = joinPath(directory, name);
  if (platform::statusOf(header).kind != platform::FileKind::regular) return std::nullopt;
  return header;
}

std::vector<ForcedInclude> forcedIncludesOf(const std::vector<Flag>& flags, const std::string& directory,
                                            const ToolchainFacts& facts) {
  std::vector<ForcedInclude> forced;
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::includeMacros) {
      forced.push_back({std::string(flag.value), ForcedInclude::Kind::macrosOnly});
    }
  }
  if (!facts.implicitInclude.empty())
    forced.push_back({facts.implicitInclude, ForcedInclude::Kind::implicit});
  for (const Flag& flag : flags) {
    if (flag.meaning != FlagMeaning::includePrecompiled) continue;
    if (auto header = headerOfPch(flag, flags, directory)) forced.push_back({std::move(*header)});
  }
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::include) forced.push_back({std::string(flag.value)});
  }
  return forced;
}

void applyPrecompiledFlags(const std::vector<Flag>& flags, PreprocessorSetup& setup) {
  if (std::ranges::any_of(flags, [](const Flag& flag) { return isAmong(flag.name, "/Y- -Y-"); })) return;
  // With both, the header is made.
  for (const FlagMeaning meaning : {FlagMeaning::usePrecompiled, FlagMeaning::makePrecompiled}) {
    for (const Flag& flag : flags) {
      if (flag.meaning != meaning) continue;
      setup.precompiledThrough = flag.value;
      setup.usesPrecompiled = meaning == FlagMeaning::usePrecompiled;
    }
  }
}

std::vector<std::string> unfollowedFlags(const std::vector<Flag>& flags, const std::string& directory) {
  std::vector<std::string> reasons;
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::unknown || flag.meaning == FlagMeaning::unlisted) {
      reasons.push_back(fmt::format(
          "the flag {} is not known to be safe, so it was ignored; it may change what is included",
          flag.text()));
    } else if (flag.meaning == FlagMeaning::includePrecompiled && !isIncludedAsText(flag, flags) &&
               !headerOfPch(flag, flags, directory)) {
      reasons.push_back(fmt::format("the source header of {} is unknown; name it with -include", flag.value));
    }
  }
  return reasons;
}

std::vector<std::string> unfollowedFolders(const ToolchainFacts& facts, const std::vector<Flag>& flags,
                                           const std::string& directory) {
  std::vector<std::string> reasons;
  for (const std::string& folder : facts.relativeFolders) {
    if (std::ranges::find(flags, folder, &Flag::value) != flags.end() ||
        platform::statusOf(joinPath(directory, folder)).kind != platform::FileKind::folder) {
      continue;
    }
    reasons.push_back(
        fmt::format("its compiler's configuration or wrapper adds the relative folder {}, which is not "
                    "searched; make it absolute there",
                    folder));
  }
  return reasons;
}

}  // namespace includelens
