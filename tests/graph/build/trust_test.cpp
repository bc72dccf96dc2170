#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/flags/compiler_name.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "graph/support/words.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using Ending = platform::ProcessResult::End;

std::string writeScript(const test::ScratchFolder& folder, const char* name, const std::string& body) {
  std::string path = folder.write(name, "#!/bin/sh\n" + body + "\n");
  chmod(path.c_str(), 0755);
  return path;
}

platform::ProcessRequest shellRequest(const char* script) {
  return {.arguments = {"/bin/sh", "-c", script}, .environment = {"PATH=/usr/bin:/bin"}};
}

TEST_CASE("a process gets its input, folder and environment, and nothing else") {
  platform::ProcessRequest request = shellRequest("cat; echo \"$PWD-$HOME\" >&2; exit 3");
  request.directory = "/";
  request.input.assign(3 << 20, 'x');
  const platform::ProcessResult result = platform::runProcess(request);
  CHECK(result.output.size() == request.input.size());
  CHECK(result.errors == "/-\n");
  CHECK(result.code == 3);

  request.arguments.back() = "exit 0";
  CHECK(platform::runProcess(request).succeeded());
  CHECK((platform::runProcess({.arguments = {"/absent"}}).end == Ending::notStarted));
}

TEST_CASE("a process is ended when cancelled, and what it leaves running holds nothing up") {
  std::stop_source stop;
  platform::ProcessRequest request = shellRequest("echo started; sleep 600");
  request.stop = stop.get_token();
  request.onOutput = [&](std::string_view) { stop.request_stop(); };
  CHECK((platform::runProcess(request).end == Ending::cancelled));
  CHECK(platform::runProcess(shellRequest("sleep 600 & echo done")).output == "done\n");
}

TEST_CASE("a temporary folder never writes through a link, and is removed") {
  const test::ScratchFolder outside({{"kept", "old"}, {"other", ""}});
  std::string path;
  {
    const platform::TemporaryFolder folder;
    path = folder.path();
    folder.link("a", outside.root());
    folder.link("b", outside.path("kept"));
    folder.link("c", outside.root());
    CHECK(realFileSystem().readText(folder.write("a/kept", "new"), 9) == "new");
    CHECK(folder.write("../b", "new") == path + "/b");
  }
  CHECK(realFileSystem().readText(outside.path("kept"), 9) == "old");
  CHECK((platform::statusOf(path).kind == platform::FileKind::missing));
}

TEST_CASE("compilers' names") {
  for (const char* name :
       {"cc", "/a/g++-12", "arm-none-eabi-gcc-10.3.1", "clang++-19", "x86_64-w64-mingw32-g++-posix"}) {
    CHECK(hasCompilerName(name));
  }
  for (const char* name : {"gcc-ar-12", "clang-tidy", "sh", "gcc/python3", "mygcc", "gcc.sh", ""})
    CHECK_FALSE(hasCompilerName(name));
}

TEST_CASE("globs") {
  CHECK(matchesGlob("/opt/*/bin/*g++", "/opt/arm/bin/arm-g++"));
  CHECK(matchesGlob("/opt/**/g??", "/opt/gcc"));
  CHECK(matchesGlob("**", "/a/b"));
  CHECK(matchesGlob("**/b", "/a/b"));
  CHECK_FALSE(matchesGlob("/opt/*", "/opt/a/gcc"));
  CHECK_FALSE(matchesGlob("/opt/**/cc", "/opt/a/gcc"));
  CHECK_FALSE(matchesGlob("/opt/gcc", "/opt/gcc2"));
}

TEST_CASE("only the user can allow a compiler outside the trusted folders") {
  const test::ScratchFolder folder;
  const std::string own = writeScript(folder, "project/gcc", "");
  const std::string elsewhere = writeScript(folder, "tools/gcc", "");
  folder.link("project/cc", locateCompiler({}, "cc", "").path);
  TrustPolicy policy{.root = folder.path("project")};
  const auto located = [&](const std::string& written) {
    return locateCompiler(policy, written, policy.root);
  };
  for (const std::string& written :
       std::vector<std::string>{"./gcc", "./cc", own, "/usr/bin/../.." + own, elsewhere, "/bin/sh"}) {
    CAPTURE(written);
    CHECK(located(written).path == "");
    CHECK(located(written).refusal.find("--query-driver") != std::string::npos);
  }
  policy.queryDrivers = {folder.path("tools/**")};
  CHECK(located("../tools/gcc").path == elsewhere);
  CHECK(located(folder.path("tools/../project/gcc")).path == "");
}

TEST_CASE("a command that could run or read something else is refused") {
  const test::ScratchFolder folder;
  const auto provider = makeSetupProvider({.root = folder.root()});
  for (const char* flags : {"-fplugin=p.so",
                            "-B.",
                            "-specs=s",
                            "--specs s",
                            "--specs=nano.specs",
                            "-wrapper w",
                            "--config=c",
                            "-Xclang -load -Xclang p.so",
                            "-Xclang -add-plugin -Xclang p",
                            "-Wp,-fplugin=p.so",
                            "-Wp,@more",
                            "-Wp,out.i",
                            "-Wp,-G,a.c",
                            "-I '' -D a",
                            "-I@more",
                            "-D @more",
                            "-march=@more",
                            "--target=../c",
                            "-fpass-plugin=p.so",
                            "-target -fplugin=p.so",
                            "-fmade-up",
                            "--driver-mode=flang"}) {
    CAPTURE(std::string(flags));
    const VettedCommand command = provider->vettedCommandFor(
        {.file = folder.path("a.c"),
         .directory = folder.root(),
         .arguments = splitWords(fmt::format("cc {}", flags), Quoting::shell).words});
    CHECK(command.refusal != "");
    CHECK(command.request.arguments.empty());
  }
}

TEST_CASE("a module mapper, which may name a program, never reaches the compiler") {
  const test::ScratchFolder folder;
  const VettedCommand command = makeSetupProvider({.root = folder.root()})
                                    ->vettedCommandFor({.file = folder.path("a.cc"),
                                                        .directory = folder.root(),
                                                        .arguments = {"g++", "-std=c++20", "-fmodules-ts",
                                                                      "-fmodule-mapper=|m", "a.cc"}});
  CHECK(command.refusal == "");
  CHECK(std::ranges::count(command.request.arguments, "-fmodules-ts") == 1);
  CHECK(std::ranges::count(command.request.arguments, "-fmodule-mapper=|m") == 0);
}

TEST_CASE("a compiler that misbehaves is stood in for") {
  const test::ScratchFolder folder;
  const std::pair<const char*, const char*> cases[] = {
      {"sleep 600", "did not finish in time"},
      {"yes", "wrote too much output"},
      {"kill -KILL $$", "crashed with signal 9"},
      {"echo hello", "did not answer as GCC and Clang do"},
      {"echo 'error: no licence' >&2; exit 1", "no licence"}};
  for (const auto& [body, reason] : cases) {
    const std::string compiler = writeScript(folder, "gcc", body);
    TrustPolicy policy{.queryDrivers = {compiler}};
    if (std::string_view(body).starts_with("sleep")) policy.timeLimit = std::chrono::seconds(1);
    const PreprocessorSetup setup = makeSetupProvider(policy)->setupFor(
        {.file = folder.path("a.c"), .directory = folder.root(), .arguments = {compiler, "-O2"}});
    CHECK(setup.inexactBecause.at(0).find(reason) != std::string::npos);
    CHECK(setup.toolchain->predefinedMacros().find("__STDC__") != std::string::npos);
  }
}

TEST_CASE("a compiler is run once for a toolchain, and once for a batch of queries") {
  const test::ScratchFolder folder;
  const std::string compiler = writeScript(
      folder, "gcc", fmt::format("ls -A >>{0}; printf x >>{0}; exec cc \"$@\"", folder.path("runs")));
  const auto provider = makeSetupProvider({.queryDrivers = {compiler}});
  for (const char* flag : {"-DA", "-DB"}) {
    const PreprocessorSetup setup = provider->setupFor(
        {.file = folder.path("a.c"), .directory = folder.root(), .arguments = {compiler, flag}});
    CHECK(setup.inexactBecause.empty());
    CHECK(setup.toolchain->ask(std::vector<std::string>{"__has_builtin(one)", "__has_builtin(two)"}));
  }
  CHECK(realFileSystem().readText(folder.path("runs"), 999) == "xx");
}

}  // namespace
}  // namespace includelens
