#include "graph/build/flags/precompiled_flags.hpp"

#include <algorithm>

#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {

bool compilesHeader(const CompileEntry& entry) {
  const std::vector<Flag> flags = parseFlags(entry);
  const auto language = std::ranges::find(flags, FlagMeaning::language, &Flag::meaning);
  return language == flags.end() ? hasHeaderName(entry.file) : language->value.ends_with("-header");
}

bool forcesPrecompiledHeader(const Flag& flag, const std::vector<Flag>& flags, const CompileEntry& entry,
                             const std::vector<std::string>& compiledHeaders, const FileSystem& disk) {
  if (flag.meaning == FlagMeaning::includePrecompiled) return true;
  if (flag.meaning != FlagMeaning::include) return false;
  const std::string path = joinPath(entry.directory, flag.value);
  const auto namesItAsPrecompiled = [&](const Flag& other) {
    return (other.meaning == FlagMeaning::usePrecompiled && other.value == flag.value) ||
           (other.meaning == FlagMeaning::includePrecompiled &&
            stemOf(other.value) == baseNameOf(flag.value));
  };
  return baseNameOf(path).starts_with("cmake_pch") || holds(compiledHeaders, disk.realPath(path)) ||
         disk.exists(path + ".gch") || disk.exists(path + ".pch") ||
         std::ranges::any_of(flags, namesItAsPrecompiled);
}

}  // namespace includelens
