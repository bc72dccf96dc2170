#include "graph/build/compilers/specs_files.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Whether the specs look up further specs or a plugin, which GCC does in the sysroot too.
bool searchesForFiles(const std::string& specs) {
  const std::string text = realFileSystem().readTextOrEmpty(specs, 1 << 20);
  return text.empty() ||
         std::ranges::any_of(std::array{"%include", "%:include", "%:find-"},
                             [&](const char* use) { return text.find(use) != std::string::npos; });
}

}  // namespace

const LocatedProgram& SpecsFiles::locate(const SpecsRequest& request) {
  const std::string key =
      request.compiler + '\0' + request.written + '\0' + request.directory + '\0' + request.sysroot;
  return *decisions_.get(key, [&] { return std::make_shared<LocatedProgram>(decide(request)); });
}

LocatedProgram SpecsFiles::decide(const SpecsRequest& request) {
  const auto& [compiler, written, directory, sysroot] = request;
  const TrustPolicy& policy = runner_.policy();
  std::string path = isAbsolutePath(written) ? "" : search(compiler, sysroot, written);
  if (path.empty()) path = platform::realPath(joinPath(directory, written));
  runner_.stamps().note({path});

  std::string objection;
  if (!realFileSystem().isFile(path)) {
    objection = "was not found (install the package that has it)";
  } else if (!sysroot.empty() && belongsToProject(policy, sysroot, directory) && searchesForFiles(path)) {
    objection = "could load files from the project's sysroot";
  } else if (search(compiler, "", baseNameOf(path)) != path) {
    objection = objectionToSpecs(policy, path, directory);
  }
  if (objection.empty()) return {.path = std::move(path)};
  return {.refusal =
              fmt::format("the specs file {} may change what is included, but was ignored because it {}",
                          written, objection)};
}

const std::string& SpecsFiles::search(const std::string& compiler, const std::string& sysroot,
                                      std::string_view name) {
  return *searches_.get((compiler + '\0' + sysroot + '\0').append(name), [&] {
    if (name.empty() || !isMadeOfAlphanumerics(name, "_-+./")) return std::make_shared<std::string>();
    const driver::Arguments arguments = driver::fileSearchArguments(name, sysroot);
    // A compiler that lacks the file prints its bare name.
    const std::string path(withoutBlanks(runner_.run(compiler, arguments, "").output));
    return std::make_shared<std::string>(isAbsolutePath(path) ? platform::realPath(path) : "");
  });
}

}  // namespace includelens
