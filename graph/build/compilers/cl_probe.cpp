#include "graph/build/compilers/cl_probe.hpp"

#include <algorithm>

#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// The C standards bring the conforming preprocessor with them.
bool usesTraditionalMacros(std::span<const std::string> flags, bool cplusplus) {
  std::optional<bool> chosen;
  bool hasCStandard = false;
  for (const std::string& flag : flags) {
    const std::string_view name = std::string_view(flag).substr(1);
    if (isAmong(name,
                "Zc:preprocessor Zc:preprocessor- experimental:preprocessor experimental:preprocessor-"))
      chosen = name.ends_with('-');
    hasCStandard = hasCStandard || (!cplusplus && isAmong(name, "std:c11 std:c17 std:clatest"));
  }
  return chosen.value_or(!hasCStandard);
}

std::vector<std::uint32_t> numbersOfVersion(std::string_view version) {
  std::vector<std::uint32_t> numbers;
  for (const std::string_view part : fieldsOf(version, ".")) numbers.push_back(parseUint32(part).value_or(0));
  return numbers;
}

/// The compiler is VC/Tools/MSVC/VERSION/bin/HOST/TARGET/cl.exe, and this returns the path up to VERSION.
std::string_view toolsFolderOf(std::string_view compiler) {
  return folderOf(folderOf(folderOf(folderOf(compiler))));
}

/// Returns an empty string if no SDK is installed.
std::string newestWindowsKit() {
  const std::string kits = platform::windowsKitsFolder();
  if (kits.empty()) return {};
  std::string newest;
  for (const FolderItem& item : realFileSystem().itemsIn(joinPath(kits, "Include"))) {
    const std::string folder = joinPath(joinPath(kits, "Include"), item.name);
    if (realFileSystem().isFolder(joinPath(folder, "um")) &&
        numbersOfVersion(item.name) > numbersOfVersion(baseNameOf(newest)))
      newest = folder;
  }
  return newest;
}

}  // namespace

std::optional<ToolchainFacts> readClProbe(std::string_view macros, std::string_view experiments,
                                          std::span<const std::string> flags) {
  ToolchainFacts facts;
  if (macros.find("#define _MSC_VER ") == macros.npos || !readExperiments(experiments, facts))
    return std::nullopt;
  Dialect& dialect = facts.dialect;
  dialect.family = CompilerFamily::msvc;
  dialect.cplusplus = macros.find("#define __cplusplus ") != macros.npos;
  dialect.microsoftExtensions = dialect.microsoftCompatibility = true;
  dialect.traditionalMacros = usesTraditionalMacros(flags, dialect.cplusplus);
  for (const std::string_view line : fieldsOf(macros, "\r\n")) {
    const std::vector<std::string_view> words = fieldsOf(line, " (");
    if (words.size() < 2 || words[0] != "#define" ||
        isAmong(words[1],
                "_MSVC_TRADITIONAL __FILE__ __LINE__ __COUNTER__ __DATE__ __TIME__ __TIMESTAMP__") ||
        std::ranges::count(facts.operators, words[1]) != 0) {
      continue;
    }
    facts.predefinedMacros.append(line).append("\n");
  }
  facts.predefinedMacros.append("#define _MSVC_TRADITIONAL ")
      .append(dialect.traditionalMacros ? "1\n" : "0\n");
  facts.predefinedMacros += "#undef __BASE_FILE__\n#undef __FILE_NAME__\n#undef __INCLUDE_LEVEL__\n";
  return facts;
}

std::vector<std::string> foldersInstalledWithCl(const std::string& compiler) {
  const std::string_view tools = toolsFolderOf(compiler);
  std::vector<std::string> folders;
  if (inLowerCase(baseNameOf(folderOf(tools))) == "msvc") {
    for (const char* folder : {"include", "atlmfc/include", "../../../Auxiliary/VS/include"})
      folders.push_back(normalPath(joinPath(tools, folder)));
  }
  if (const std::string kit = newestWindowsKit(); !kit.empty()) {
    for (const char* folder : {"ucrt", "um", "shared", "winrt", "cppwinrt"})
      folders.push_back(joinPath(kit, folder));
  }
  return folders;
}

// Only these two folders are compared, since the rest of INCLUDE varies with the version of Visual Studio.
bool namesInstallationOfCl(const std::string& compiler, std::string_view includeVariable) {
  const auto names = [&](const std::string& folder) {
    return std::ranges::any_of(fieldsOf(includeVariable, ";"), [&](std::string_view each) {
      return platform::realPath(std::string(each)) == platform::realPath(folder);
    });
  };
  const std::string kit = newestWindowsKit();
  return names(joinPath(toolsFolderOf(compiler), "include")) && (kit.empty() || names(joinPath(kit, "um")));
}

}  // namespace includelens
