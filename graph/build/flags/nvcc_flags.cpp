#include "graph/build/flags/nvcc_flags.hpp"

#include "graph/build/flags/flag_table.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

struct NvccOption {
  std::string_view names;
  std::string_view hostName;
};

constexpr NvccOption nvccOptions[] = {{"-I --include-path", "-I"},
                                      {"-isystem --system-include", "-isystem"},
                                      {"-D --define-macro", "-D"},
                                      {"-U --undefine-macro", "-U"},
                                      {"-include --pre-include", "-include"},
                                      {"-std --std", "--std"},
                                      {"-x --x", "-x"}};

/// The values of these look like flags, and are for other tools.
constexpr std::string_view optionsForOtherTools =
    "-Xlinker --linker-options -Xarchive --archive-options -Xptxas --ptxas-options -Xnvlink --nvlink-options "
    "-Xcudafe -Xfatbin";

/// A comma within double quotes, or after a backslash, does not end an item.
std::vector<std::string_view> itemsOfNvccList(std::string_view list) {
  std::vector<std::string_view> items;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list[at] == '\\') {
      ++at;
    } else if (list[at] == '"') {
      quoted = !quoted;
    } else if (list[at] == ',' && !quoted) {
      items.push_back(list.substr(start, at - start));
      start = at + 1;
    }
  }
  items.push_back(list.substr(start));
  std::erase(items, "");
  return items;
}

bool translateNvccOption(std::span<const std::string> arguments, std::size_t& at,
                         std::vector<std::string_view>& host) {
  for (const auto& [names, hostName] : nvccOptions) {
    std::optional<std::string_view> list = takeOptionValue(arguments, at, names);
    if (!list && hostName.size() == 2 && arguments[at].starts_with(hostName))
      list = std::string_view(arguments[at]).substr(2);
    if (!list) continue;
    for (const std::string_view item : itemsOfNvccList(*list)) append(host, {hostName, item});
    return true;
  }
  return false;
}

/// nvcc forwards these. Its own flags, such as `-arch` and `-maxrregcount`, must not be taken for GCC's.
bool isForHostCompiler(std::string_view argument) {
  return isAmong(argument, "-pthread -O0 -O1 -O2 -O3") || argument.starts_with("-march=") ||
         (argument.starts_with("-f") && classifyFlag(argument).meaning == FlagMeaning::toolchain);
}

}  // namespace

std::vector<std::string_view> hostArgumentsOfNvcc(std::span<const std::string> arguments) {
  std::vector<std::string_view> first;
  std::vector<std::string_view> rest;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (const auto list = takeOptionValue(arguments, at, "-Xcompiler --compiler-options")) {
      append(first, fieldsOf(*list, ", \""));
    } else if (!takeOptionValue(arguments, at, optionsForOtherTools) &&
               !translateNvccOption(arguments, at, rest) && isForHostCompiler(arguments[at])) {
      first.emplace_back(arguments[at]);
    }
  }
  append(first, rest);
  return first;
}

std::string_view hostCompilerOfNvcc(std::span<const std::string> arguments) {
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (const auto path = takeOptionValue(arguments, at, "-ccbin --compiler-bindir")) return *path;
  }
  return {};
}

}  // namespace includelens
