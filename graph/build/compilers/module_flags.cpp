#include "graph/build/compilers/module_flags.hpp"

#include <nlohmann/json.hpp>

#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"

namespace includelens {

void applyModuleFlags(const std::vector<Flag>& flags, const std::string& directory,
                      PreprocessorSetup& setup) {
  bool headerModules = false;
  for (const Flag& flag : flags) {
    if (flag.meaning == FlagMeaning::prebuiltModule) {
      setup.prebuiltModules.emplace_back(flag.value.substr(0, flag.value.find('=')));
    } else if (flag.meaning == FlagMeaning::prebuiltModuleFolder) {
      setup.prebuiltModuleFolders.push_back(joinPath(directory, flag.value));
    } else if (flag.meaning == FlagMeaning::embedFolder) {
      setup.embedFolders.push_back(joinPath(directory, flag.value));
    } else if (flag.name == "-fmodules" || flag.name == "-fno-modules") {
      headerModules = flag.name == "-fmodules";
    }
  }
  // GCC means the standard's modules by the same flag.
  if (headerModules && setup.toolchain->dialect().family == CompilerFamily::clang) {
    setup.inexactBecause.emplace_back(
        "with the flag -fmodules, Clang turns includes into imports by module maps, which are not read");
  }
}

StandardModules readModuleManifest(const std::string& path) {
  using nlohmann::json;
  const FileSystem& disk = realFileSystem();
  const auto beside = [&](const json& name) {
    return disk.realPath(joinPath(folderOf(path), name.get<std::string>()));
  };
  StandardModules modules;
  try {
    const json manifest = json::parse(disk.readTextOrEmpty(path, 1 << 20));
    for (const json& listed : manifest.at("modules")) {
      StandardModule& added = modules[listed.at("logical-name").get<std::string>()];
      added.source = beside(listed.at("source-path"));
      const json::json_pointer folders("/local-arguments/system-include-directories");
      for (const json& folder : listed.value(folders, json::array()))
        added.systemFolders.push_back(beside(folder));
    }
  } catch (const json::exception&) {
    return {};
  }
  return modules;
}

}  // namespace includelens
