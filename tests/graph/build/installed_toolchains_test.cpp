// What wrappers, specs and newer releases add to the real compilers, of which missing ones are skipped.
#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/build/database/config_file.hpp"
#include "graph/build/flags/flag_table.hpp"
#include "graph/build/flags/nvcc_flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

/// A project, and beside it an installation whose compiler is a script that the user has allowed.
class Installation {
public:
  explicit Installation(const std::string& script) {
    for (const char* name : {"project/a.c", "project/own/x", "early/x", "late/x", "early.h", "late.h"})
      folder.write(name, "");
    install(script);
  }

  /// `$TOP` is the folder that holds both.
  void install(const std::string& script) const {
    folder.remove("bin/cc");
    chmod(folder.write("bin/cc", fmt::format("#!/bin/sh\nTOP={}\n{}\n", folder.root(), script)).c_str(),
          0755);
  }
  CompileEntry entry(const std::string& flags) const {
    return {.file = folder.path("project/a.c"),
            .directory = folder.path("project"),
            .arguments = splitWords(folder.path("bin/cc ") + flags, Quoting::shell).words};
  }
  PreprocessorSetup setup(const std::string& flags) const { return provider->setupFor(entry(flags)); }
  std::string reasons(const std::string& flags) const {
    return fmt::format("{}", fmt::join(setup(flags).inexactBecause, "\n"));
  }
  bool defines(const std::string& flags, const std::string& definition) const {
    return setup(flags).toolchain->predefinedMacros().find("#define " + definition) != std::string::npos;
  }

  test::ScratchFolder folder;
  std::shared_ptr<const SetupProvider> provider =
      makeSetupProvider({.root = folder.path("project"), .queryDrivers = {folder.path("bin/cc")}});
};

bool isInstalled(const char* compiler) { return !locateCompiler({}, compiler, "").path.empty(); }

TEST_CASE("what a wrapper adds keeps its place around the command's own flags") {
  for (const char* compiler : {"gcc", "clang-19"}) {
    if (!isInstalled(compiler)) continue;
    for (const char* flag : {"-I", "-iquote", "-isystem", "-idirafter"}) {
      CAPTURE(fmt::format("{} {}", compiler, flag));
      const Installation installation(fmt::format(
          R"(exec {0} {1} $TOP/early -include $TOP/early.h "$@" {1} $TOP/late -include $TOP/late.h)",
          compiler, flag));
      const PreprocessorSetup setup =
          installation.setup(fmt::format("-nostdinc {} own -include own.h", flag));
      std::string names;
      for (const SearchFolder& folder : setup.searchPath) {
        // conda-forge's GCC adds a folder of its own.
        if (isWithin(installation.folder.root(), folder.path))
          names.append(baseNameOf(folder.path)).append(" ");
      }
      for (const ForcedInclude& file : setup.forcedIncludes) names.append(baseNameOf(file.name)).append(" ");
      CHECK(names == "early own late early.h own.h late.h ");
      CHECK(setup.inexactBecause.empty());
    }
  }
}

TEST_CASE("a wrapper's macro beats the command's only if it comes later") {
  const Installation installation(R"(exec gcc -DEARLY=1 "$@" -ULATE -DLATE=3)");
  const std::string flags = "-DEARLY=2 -DLATE=2";
  CHECK(installation.defines(flags, "LATE 3"));
  CHECK(fmt::format("{}", fmt::join(installation.setup(flags).macroDirectives, ";")) == "#define EARLY 2");
}

TEST_CASE("a wrapper may run its compiler in another folder") {
  for (const char* compiler : {"gcc", "clang-19"}) {
    if (!isInstalled(compiler)) continue;
    const Installation installation(fmt::format(R"(cd /; exec {} "$@")", compiler));
    CHECK(installation.reasons("-O2") == "");
    const PreprocessorSetup setup = installation.setup("--sysroot=/usr -nostdinc -I=/include");
    CHECK(setup.firstAngled == 0);
    CHECK((setup.searchPath.at(0) == SearchFolder{"/usr/include", false}));
  }
}

TEST_CASE("a relative folder from a wrapper makes a unit inexact where that folder exists") {
  CHECK(Installation(R"(exec gcc -Iown "$@")").reasons("").find("relative folder own") != std::string::npos);
  CHECK(Installation(R"(exec gcc -Iabsent "$@")").reasons("") == "");
}

TEST_CASE("specs apply if they are the compiler's, and not if they are the project's or a stranger's") {
  const Installation installation(R"(exec gcc -B$TOP/lib/ "$@")");
  for (const char* name : {"lib/own.specs", "project/p.specs", "project/root/lib/r.specs", "other/o.specs"})
    installation.folder.write(name, "*cpp:\n+ -DSPECS\n\n");
  installation.folder.write("lib/more.specs", "%include_noerr <r.specs>\n");
  installation.folder.link("other/link.specs", installation.folder.path("project/p.specs"));

  for (const char* flags :
       {"-specs=own.specs", "--specs ../lib/own.specs", "--sysroot=root -specs=own.specs"}) {
    CAPTURE(std::string(flags));
    CHECK(installation.defines(flags, "SPECS"));
    CHECK(installation.provider->vettedCommandFor(installation.entry(flags)).refusal == "");
  }
  for (const char* flags : {"-specs=p.specs", "-specs=../other/o.specs", "-specs=../other/link.specs",
                            "--sysroot=root -specs=r.specs", "--sysroot=root -specs=more.specs",
                            "-specs=absent.specs", "-Wp,-specs=own.specs"}) {
    CAPTURE(std::string(flags));
    CHECK_FALSE(installation.defines(flags, "SPECS"));
    CHECK(installation.provider->vettedCommandFor(installation.entry(flags)).refusal != "");
  }
}

TEST_CASE("the compiler is asked what an unlisted flag does, and a unit's command never has it") {
  const Installation newer(R"(for flag; do shift; case $flag in
    -fnew-idea) ;; -fnew-feature) set -- "$@" -D__cpp_new=1;; *) set -- "$@" "$flag";; esac; done
    exec gcc "$@")");
  CHECK(newer.reasons("-fnew-idea -fnew-feature") == "");
  CHECK(newer.defines("-fnew-feature", "__cpp_new 1"));
  CHECK(newer.provider->vettedCommandFor(newer.entry("-fnew-feature")).refusal != "");
  const VettedCommand command = newer.provider->vettedCommandFor(newer.entry("-fnew-idea"));
  CHECK(command.refusal == "");
  CHECK(std::ranges::count(command.request.arguments, "-fnew-idea") == 0);

  // The compiler rejects these, so their names decide.
  CHECK(newer.reasons("-fno-new-loop-fusion -fnew-feature --new-warning-list=a/b") == "");
  CHECK(newer.defines("-fno-new-loop-fusion -fnew-feature", "__cpp_new 1"));
  CHECK(newer.reasons("-fnew-loop-fusion -fnewer-feature") != "");
  CHECK(newer.reasons("--sysroot=own -fnew-idea") != "");
}

TEST_CASE("an unlisted flag that could name a file or change how files are read is not tried") {
  for (const char* flag : {"-fnew=a/b", "-fnew=a.so", "-fnew=@a", "-fnew=-B", "-fnew-include-order", "--new",
                           "-fnew-plugin=p", "-fwarn-header-order", "-Bdebug", "-Xnew-linker"}) {
    CAPTURE(std::string(flag));
    CHECK((classifyFlag(flag).meaning == FlagMeaning::unknown));
  }
}

TEST_CASE("a provider is stale once its compiler changes, and not when a neighbour does") {
  const Installation installation(R"(echo "InstalledDir: $TOP/bin" >&2; exec gcc "$@")");
  CHECK(installation.reasons("") == "");
  installation.folder.write("bin/unrelated", "");
  CHECK_FALSE(installation.provider->isStale());
  SUBCASE("the program") { installation.install("exit 1"); }
  SUBCASE("a configuration file") { installation.folder.write("bin/cc.cfg", ""); }
  CHECK(installation.provider->isStale());
}

TEST_CASE("a configuration file is split as Clang splits it") {
  const auto words = wordsOfConfigFile(
      " # A comment\n-I<CFGDIR>inc '-DA=a b' \\\n-DB\n$-Wl,-L,lib\n@more.cfg --config=sub/c.cfg\n", "/etc");
  CHECK(fmt::format("{}", fmt::join(words, "|")) == "-I/etc/inc|-DA=a b|-DB|@/etc/more.cfg|@/etc/sub/c.cfg");
}

TEST_CASE("nvcc's arguments are given as its host compiler would get them") {
  const std::vector<std::string> arguments =
      splitWords(
          "-Ia,b --include-path=c -isystem=d -DA=1,B -arch sm_80 -maxrregcount=8 -Xptxas -O1 -O2 "
          "-Xcompiler -fPIC,-fopenmp -ccbin g++-12 -x cu",
          Quoting::shell)
          .words;
  CHECK(fmt::format("{}", fmt::join(hostArgumentsOfNvcc(arguments), " ")) ==
        "-O2 -fPIC -fopenmp -I a -I b -I c -isystem d -D A=1 -D B -x cu");
  CHECK(std::string(hostCompilerOfNvcc(arguments)) == "g++-12");
}

}  // namespace
}  // namespace includelens
