// Against the real compilers, of which those that are not installed are skipped.
#include <algorithm>
#include <random>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

std::vector<std::string> installedCompilers() {
  std::vector<std::string> names;
  for (const char* name : {"gcc", "clang-19"}) {
    if (locateCompiler({}, name, "").path.empty()) {
      MESSAGE("skipped: ", name, " is not installed");
    } else {
      names.emplace_back(name);
    }
  }
  return names;
}

class Bench {
public:
  Bench() {
    for (const char* name : {"a/x", "b/x", "c/x", "d/x", "root/a/x", "root/usr/include/x", "main.c"})
      folder.write(name, "");
    folder.link("alias", "a");
  }

  CompileEntry entry(const std::string& command, const char* file = "main.c") const {
    return {.file = folder.path(file),
            .directory = folder.root(),
            .arguments = splitWords(command, Quoting::shell).words};
  }
  PreprocessorSetup setup(const std::string& command, const char* file = "main.c") const {
    return provider->setupFor(entry(command, file));
  }
  /// Real paths of the folders that exist, with `<>` where the angled ones start.
  std::string ourSearchPath(const CompileEntry& entry) const {
    const PreprocessorSetup setup = provider->setupFor(entry);
    std::string list;
    for (std::size_t index = 0; index <= setup.searchPath.size(); ++index) {
      if (index == setup.firstAngled) list += "<> ";
      if (index < setup.searchPath.size()) list += listed(setup.searchPath[index].path);
    }
    return list;
  }
  std::string realSearchPath(const CompileEntry& entry) const {
    const std::string errors = runAsWritten(entry, {"-E", "-v"}).errors;
    std::string list;
    for (const std::string_view line :
         fieldsOf(std::string_view(errors).substr(errors.find("#include \"")), "\n")) {
      if (line.starts_with("End of")) break;
      if (line.starts_with("#include <")) list += "<> ";
      if (line.starts_with(' ')) list += listed(joinPath(folder.root(), line.substr(1)));
    }
    return list;
  }
  platform::ProcessResult runAsWritten(const CompileEntry& entry,
                                       const std::vector<std::string>& more) const {
    platform::ProcessRequest request{entry.arguments, entry.environment, entry.directory};
    request.arguments[0] = locateCompiler({}, entry.arguments[0], "").path;
    request.arguments.insert(request.arguments.end(), more.begin(), more.end());
    request.arguments.push_back(entry.file);
    return platform::runProcess(request);
  }

  test::ScratchFolder folder;
  std::shared_ptr<const SetupProvider> provider = makeSetupProvider({.root = folder.root()});

private:
  std::string listed(const std::string& path) const {
    if (platform::statusOf(path).kind != platform::FileKind::folder) return "";
    return fmt::format("{} ", displayPath(folder.root(), platform::realPath(path)));
  }
};

TEST_CASE("the search path is the compiler's") {
  const Bench bench;
  const struct {
    const char* only;
    const char* flags;
    std::vector<std::string> environment;
  } cases[] = {
      {"", "-I/usr/include -Ia -idirafter /usr/local/include -isystem /usr/include"},
      {"", "-nostdinc -Ia --include-directory=b --include-directory-after c"},
      {"", "-x c++ -Ia/ -Iabsent/../b -Ib -nostdinc++"},
      {"", "--sysroot=root -I=/a -isystem =/usr -iquote=/a -idirafter =/"},
      {"", "--sysroot root -isysroot b '-I$SYSROOT/' -I=/"},
      {"", "-I=/usr -Ia"},
      {"", "-iprefix ./ -iwithprefix a -isystem b -iwithprefixbefore c -Wp,-Id -idirafter root"},
      {"", "-Ia -isystem b -Wp,-Iroot", {"CPATH=c::", "C_INCLUDE_PATH=d", "CPLUS_INCLUDE_PATH=root/a"}},
      {"gcc", "-iquote d -Ia -I- -Ib -Ia"},
      {"gcc", "-nostdinc -iwithprefix include -Ia"},
      {"gcc", "-iprefix /usr/ -iwithprefix lib"},
      {"clang-19", "-Xclang -Ia -Xclang -isystem -Xclang c -Ib -isystem d", {"CPATH=root"}},
      {"clang-19", "-x c++ -cxx-isystem a -isystem b -isysroot root -iwithsysroot /a -stdlib++-isystem c"},
      {"clang-19", "--target=aarch64-none-elf -nostdlibinc -Ia"},
  };
  for (const std::string& compiler : installedCompilers()) {
    for (const auto& each : cases) {
      if (!compiler.starts_with(each.only)) continue;
      CAPTURE(compiler + " " + each.flags);
      CompileEntry entry = bench.entry(compiler + " " + each.flags);
      entry.environment = each.environment;
      CHECK(bench.ourSearchPath(entry) == bench.realSearchPath(entry));
    }
  }
}

TEST_CASE("duplicates are dropped as the compiler drops them") {
  const Bench bench;
  const char* flags[] = {" -I",          " -I ",    " -iquote ",     " -isystem ",
                         " -idirafter ", " -Wp,-I", " -Wp,-isystem,"};
  const char* folders[] = {"a", "alias", "b", "./b/", "c", "d/../c", "/usr/include"};
  std::mt19937 random(1);
  for (const std::string& compiler : installedCompilers()) {
    for (int round = 0; round < 25; ++round) {
      std::string command = compiler;
      for (int count = 0; count < 7; ++count)
        command.append(flags[random() % 7]).append(folders[random() % 7]);
      CAPTURE(command);
      CHECK(bench.ourSearchPath(bench.entry(command)) == bench.realSearchPath(bench.entry(command)));
    }
  }
}

TEST_CASE("real builds' flags are all followed, and give the compiler's macros") {
  const Bench bench;
  const struct {
    const char* only;
    const char* flags;
  } cases[] = {
      {"",
       "-x c++ -fdiagnostics-color=always -Wall -Winvalid-pch -std=c++17 -O0 -g -fPIC -pthread -MD -MQ m.o "
       "-MF m.d"},
      {"",
       "-x c++ -fstack-protector -fno-omit-frame-pointer -O3 -Os -ffunction-sections -frandom-seed=a/b.o "
       "-fvisibility=hidden -Wno-deprecated -fno-exceptions -fexceptions -fno-rtti -no-canonical-prefixes"},
      {"", "-x assembler-with-cpp -fPIE -fPIC -fPIE -Wa,--noexecstack"},
      {"gcc",
       "-Wp,-MMD,.m.o.d -nostdinc -fmacro-prefix-map=./= -std=gnu11 -fshort-wchar -funsigned-char "
       "-fno-common "
       "-fno-PIE -fno-strict-aliasing -fcf-protection=none -falign-jumps=1 -fno-asynchronous-unwind-tables "
       "-g "
       "-fno-jump-tables -fpatchable-function-entry=16,16 -fno-delete-null-pointer-checks -O2 "
       "-fno-allow-store-data-races -fstack-protector-strong -ftrivial-auto-var-init=zero -pg "
       "-fno-stack-clash-protection -fno-strict-overflow -fno-stack-check -fconserve-stack "
       "--param=ssp-buffer-size=4"},
      {"clang-19",
       "-x c++ -fno-ident -fcolor-diagnostics -fmerge-all-constants -fcrash-diagnostics-dir=../c -mllvm "
       "-instcombine-lower-dbg-declare=0 -ffp-contract=off -fcomplete-member-pointers -gdwarf-4 -g2 "
       "-Xclang -fdebug-compilation-dir -Xclang . -ffile-compilation-dir=. -fsanitize=address -std=c++20"},
      {"clang-19",
       "-target thumbv7em-none-eabi -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -ffreestanding -fshort-enums"},
  };
  for (const std::string& compiler : installedCompilers()) {
    for (const auto& each : cases) {
      if (!compiler.starts_with(each.only)) continue;
      CAPTURE(compiler + " " + each.flags);
      const CompileEntry entry = bench.entry(compiler + " " + each.flags);
      const PreprocessorSetup setup = bench.provider->setupFor(entry);
      CHECK(bench.provider->vettedCommandFor(entry).refusal == "");
      // Without -nostdinc, GCC would list the macros of stdc-predef.h too.
      const std::string real = bench.runAsWritten(entry, {"-E", "-dM", "-nostdinc"}).output;
      const auto sortedLines = [](std::string_view text) {
        std::vector<std::string_view> lines = fieldsOf(text, "\n");
        std::ranges::transform(lines, lines.begin(), withoutBlanks);
        std::ranges::sort(lines);
        return lines;
      };
      std::vector<std::string_view> differing;
      std::ranges::set_symmetric_difference(
          sortedLines(real), sortedLines(setup.toolchain->predefinedMacros()), std::back_inserter(differing));
      CHECK(fmt::format("{}", fmt::join(differing, "\n")) == "");
    }
  }
}

TEST_CASE("flags that cannot matter share a toolchain") {
  const Bench bench;
  const auto toolchain = bench.setup("cc -O2 -fPIC").toolchain;
  CHECK(
      bench.setup("cc -O0 -O2 -g -Wall -DA -Ia -fvisibility=hidden -fno-common -fPIC -fPIC -o x").toolchain ==
      toolchain);
  CHECK(bench.setup("cc -fPIC -O2").toolchain == toolchain);
  CHECK(bench.setup("cc -O2 -fPIE").toolchain != toolchain);
  CHECK(bench.setup("cc -fPIC -fPIE").toolchain != bench.setup("cc -fPIE -fPIC").toolchain);
  CHECK(bench.setup("cc -std=gnu11 -trigraphs").toolchain !=
        bench.setup("cc -trigraphs -std=gnu11").toolchain);
}

TEST_CASE("the dialect is found by experiment") {
  const Bench bench;
  for (const std::string& compiler : installedCompilers()) {
    CAPTURE(compiler);
    const bool gcc = compiler == "gcc";
    const CompilerFamily family = gcc ? CompilerFamily::gcc : CompilerFamily::clang;
    const Dialect modern = bench.setup(compiler + " -std=gnu++2b -fsigned-char", "m.cc").toolchain->dialect();
    CHECK((modern == Dialect{.family = family,
                             .unsignedWideChar = modern.unsignedWideChar,
                             .modules = family == CompilerFamily::clang}));
    const Dialect ancient =
        bench.setup(compiler + " -ansi -funsigned-char -fshort-wchar").toolchain->dialect();
    CHECK((ancient ==
           Dialect{family, /*cplusplus=*/false, /*assembly=*/false, /*rawStrings=*/false,
                   /*digitSeparators=*/false, /*trigraphs=*/true, /*digraphs=*/false, /*lineComments=*/false,
                   /*elifdef=*/!gcc, /*trueIsOne=*/false, /*operatorNames=*/false, /*unsignedChar=*/true,
                   /*unsignedWideChar=*/true, /*strictIso=*/gcc}));
    CHECK_FALSE(bench.setup(compiler + " -fno-operator-names", "m.cc").toolchain->dialect().operatorNames);
    CHECK(bench.setup(compiler, "m.S").toolchain->dialect().assembly);
    CHECK_FALSE(bench.setup(compiler, "m.s").preprocessed);
    CHECK_FALSE(bench.setup(compiler + " main.c -x c++").toolchain->dialect().cplusplus);
  }
}

TEST_CASE("queries are answered, whatever stands beside them") {
  for (const std::string& compiler : installedCompilers()) {
    const Bench bench;
    CAPTURE(compiler);
    const auto toolchain = bench.setup(compiler + " -std=c11 -pedantic-errors").toolchain;
    CHECK(toolchain->answer("__has_builtin(__builtin_expect)").value_or(-1) == 1);
    CHECK(toolchain->answer("__has_attribute(__noreturn__)").value_or(-1) > 0);
    CHECK_FALSE(toolchain->answer("__has_builtin(__builtin_ffs)").has_value());

    std::vector<std::string> queries = {"__has_builtin(__builtin_ffs)", "__has_builtin(a::b)",
                                        "__has_builtin(made_up)"};
    for (int count = 0; count < 30; ++count) queries.push_back(fmt::format("__has_attribute({})", count));
    CHECK(toolchain->ask(queries));
    CHECK(toolchain->answer(queries[0]).value_or(-1) == 1);
    CHECK(toolchain->answer(queries[2]).value_or(-1) == 0);

    const std::string smuggler = "__has_builtin(x)\n#include \"x\"\n(x)";
    CHECK_FALSE(toolchain->ask({&smuggler, 1}));
    CHECK_FALSE(toolchain->answer(smuggler).has_value());
    // Another toolchain is asked the same in its first run.
    const auto other = bench.setup(compiler + " -std=c++17", "m.cc").toolchain;
    CHECK(other->answer(queries[0]).value_or(-1) == 1);
    CHECK(other->answer("__has_cpp_attribute(nodiscard)").value_or(-1) >= 201603);
  }
}

TEST_CASE("macros and forced includes come in the compiler's order") {
  const Bench bench;
  bench.folder.write("pch.h", "");
  const PreprocessorSetup setup = bench.setup(
      "cc -nostdinc -Wp,-DLAST,-include,w.h -DA -U B '-DF(x)=x=1' --define-macro=E= -include i.h -imacros "
      "m.h "
      "-Xclang -include-pch -Xclang pch.h.pch");
  CHECK(fmt::format("{}", fmt::join(setup.macroDirectives, ";")) ==
        "#define A 1;#undef B;#define F(x) x=1;#define E ;#define LAST 1");
  std::string names;
  for (const ForcedInclude& forced : setup.forcedIncludes) names.append(baseNameOf(forced.name)).append(" ");
  CHECK(names == "m.h pch.h i.h w.h ");
}

TEST_CASE("what cannot be followed makes the unit inexact, and the rest still counts") {
  const Bench bench;
  for (const char* command :
       {"cc -std=c99 -fmade-up", "cc -std=c99 -mmade-up", "cc -std=c99 -include-pch x.pch", "cc -std=c99 -I",
        "/absent/arm-none-eabi-gcc -mcpu=made-up -mmade-up -std=c99", "cl.exe /nologo /std:c99"}) {
    CAPTURE(command);
    const PreprocessorSetup setup = bench.setup(command);
    CHECK(setup.inexactBecause.size() == 1);
    CHECK(setup.toolchain->predefinedMacros().find("__STDC_VERSION__ 199901L") != std::string::npos);
  }
  const PreprocessorSetup msvc =
      bench.setup("clang-cl /I a -external:Ib /DA#2 /UB /FIpch.h /TP /W4 /link /Ic");
  CHECK(msvc.toolchain->dialect().cplusplus);
  CHECK((msvc.searchPath.at(0) == SearchFolder{bench.folder.path("a"), false}));
  CHECK((msvc.searchPath.at(1) == SearchFolder{bench.folder.path("b"), true}));
  CHECK(fmt::format("{}", fmt::join(msvc.macroDirectives, ";")) == "#define A 2;#undef B");
  CHECK(msvc.forcedIncludes.back().name == "pch.h");
}

TEST_CASE("a vetted command is the entry's own, less its outputs") {
  const Bench bench;
  const CompileEntry entry = bench.entry(
      "cc -Wall -Ia -MD -MF d -Wp,-MMD,e,-DX -save-temps --coverage -c main.c other.c -o o -include main.c "
      "-include s.h");
  const auto tail = [](const VettedCommand& command) {
    return fmt::format("{}", fmt::join(std::span(command.request.arguments).subspan(1), " "));
  };
  CHECK(tail(bench.provider->vettedCommandFor(entry)) ==
        "-Wall -Ia main.c -include main.c -include s.h -Xpreprocessor -DX");
  const auto mirror = [&](const std::string& path) { return "/m" + path.substr(bench.folder.root().size()); };
  CHECK(tail(bench.provider->vettedCommandFor(entry, mirror)) ==
        "-Wall -I/m/a /m/main.c -include /m/main.c -include s.h -Xpreprocessor -DX");
}

}  // namespace
}  // namespace includelens
