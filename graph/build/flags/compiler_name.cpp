#include "graph/build/flags/compiler_name.hpp"

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"

namespace includelens {

std::string compilerStem(std::string_view program) {
  std::string name(program.substr(program.find_last_of("/\\") + 1));
  if (name.ends_with(".exe") || name.ends_with(".EXE")) name = inLowerCase(name.substr(0, name.size() - 4));
  if (name.ends_with("-posix") || name.ends_with("-win32")) name.resize(name.size() - 6);
  name.resize(name.find_last_not_of("0123456789.-") + 1);
  return name.substr(name.rfind('-') + 1);
}

std::string withLongProgramName(std::string word) {
  if (!word.ends_with(".EXE") || !isAbsolutePath(word) || baseNameOf(word).find('~') == word.npos)
    return word;
  // Only one link is followed, since `clang++` is itself a link to `clang`.
  const std::string target = platform::targetOfLink(word);
  return target.empty() ? platform::realPath(word) : joinPath(folderOf(word), target);
}

bool hasCompilerName(std::string_view program) {
  return isAmong(compilerStem(program), "cc c++ gcc g++ clang clang++ icx icpx armclang");
}

bool hasMsvcName(std::string_view program) { return isAmong(compilerStem(program), "cl CL"); }

bool hasClangClName(std::string_view program) {
  const std::string name = inLowerCase(program.substr(program.find_last_of("/\\") + 1));
  return hasMsvcName(program) && (name.find("clang-cl") != name.npos || name.starts_with("icx-cl"));
}

bool hasLauncherName(std::string_view program) {
  return isAmong(compilerStem(program), "ccache sccache clcache distcc icecc buildcache gomacc rewrapper");
}

}  // namespace includelens
