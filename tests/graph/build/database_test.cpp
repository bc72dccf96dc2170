#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/build/database/discovery.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/build/database/ninja_log.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using test::ScratchFolder;

std::string barred(const std::vector<std::string>& words) { return fmt::format("{}", fmt::join(words, "|")); }

/// The strings need no escapes in JSON.
std::string entryText(std::string_view directory, std::string_view file, std::string_view command) {
  return fmt::format(R"({{"directory": "{}", "file": "{}", "command": "{}"}})", directory, file, command);
}

Database databaseOf(const std::vector<std::string>& entries, const std::string& root,
                    const std::vector<PathMapping>& mappings = {}) {
  return parseDatabase(realFileSystem(), fmt::format("[{}]", fmt::join(entries, ",\n")),
                       root + "/compile_commands.json", root, mappings);
}

CompileEntry entryOf(const ScratchFolder& folder, std::string_view command) {
  return databaseOf({entryText(".", "a.c", command)}, folder.root()).entries.at(0);
}

std::string refusalOf(const std::string& text) {
  try {
    parseDatabase(realFileSystem(), text, "/p/db.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("words are split as each reader splits them") {
  const struct {
    Quoting quoting;
    const char* text;
    const char* words;
  } cases[] = {
      {Quoting::shell, R"(a  "b c" 'd e' f\ g "")", "a|b c|d e|f g|"},
      {Quoting::shell, R"(-DA=\"x\" "-DB=\"y\n\"" '-DC=\"')", R"(-DA="x"|-DB="y\n"|-DC=\")"},
      {Quoting::shell, "a \\\n b\\\nc $HOME é", "a|bc|$HOME|é"},
      {Quoting::responseFile, "'a\\'b'\r\n\"c\\d\"", "a'b|cd"},
      {Quoting::windows, R"(/IC:\a\b "/IC:\c d\\" /DQ=\"it's\")", R"(/IC:\a\b|/IC:\c d\|/DQ="it's")"},
  };
  for (const auto& each : cases) CHECK(barred(splitWords(each.text, each.quoting).words) == each.words);
}

TEST_CASE("what surrounds the compiler is removed") {
  const ScratchFolder folder;
  for (const char* command :
       {"cc -c a.c", "ccache cc -c a.c", "/usr/bin/sccache distcc cc -c a.c", "distcc -c a.c",
        "A=1 cc -c a.c", "env -i -u X A=1 ccache sloppiness=x cc -c a.c",
        "/usr/bin/cmake -E env A=1 cc -c a.c", "rewrapper -cfg=x cc -c a.c", "cc -c a.c 2>log",
        "cc -c a.c && touch done"}) {
    CAPTURE(command);
    const CompileEntry entry = entryOf(folder, command);
    CHECK(barred(entry.arguments) == "cc|-c|a.c");
    CHECK(entry.defects.empty());
  }
  CHECK(entryOf(folder, "cd sub && cc a.c").file == folder.path("sub/a.c"));
  CHECK(barred(entryOf(folder, "env A=1 CPATH=x:y cc a.c").environment) == "CPATH=x:y");
  for (const char* command :
       {"env COMPILER_PATH=. cc a.c", "cc `pkg-config --cflags x` a.c", R"(cc \"a.c)"}) {
    CHECK(entryOf(folder, command).defects.size() == 1);
  }
}

TEST_CASE("response files nest, and a missing or circular one is a defect") {
  const ScratchFolder folder({{"r/outer", "\xEF\xBB\xBF-Ia\r\n@r/inner -Ic"},
                              {"r/inner", "'-Ib b'"},
                              {"loop", "@loop @loop @loop"}});
  CHECK(barred(entryOf(folder, "cc @r/outer a.c").arguments) == "cc|-Ia|-Ib b|-Ic|a.c");
  CHECK(entryOf(folder, "cc @absent a.c").defects.at(0).find("absent cannot be read") != std::string::npos);
  CHECK(entryOf(folder, "cc @loop a.c").defects.at(0).find("nest more than") != std::string::npos);

  const Database database = databaseOf({entryText(".", "a.c", "cc @r/outer @absent")}, folder.root());
  CHECK(outdatesDatabase(realFileSystem(), database, folder.path("r/inner")));
  CHECK(outdatesDatabase(realFileSystem(), database, folder.path("absent")));
  CHECK_FALSE(outdatesDatabase(realFileSystem(), database, folder.path("a.h")));
}

TEST_CASE("a bad entry is a problem with its line, and the rest loads") {
  const ScratchFolder folder({{"a.c", ""}, {"b.c", ""}});
  const Database database = databaseOf(
      {R"({"file": "a.c"})", "7", R"({"file": "a.c", "arguments": ["cc", 1]})", R"({"command": "cc"})",
       R"({"file": ["a.c"], "command": "cc"})", R"({"file": "a\u0000.c", "command": "cc"})",
       R"({"file": "b.c", "arguments": ["cc", "b.c"], "command": "no", "output": null, "x": {"file": [1]}})"},
      folder.root());
  REQUIRE(database.problems.size() == 6);
  for (std::uint32_t index = 0; index < 6; ++index) CHECK(database.problems[index].line == index + 1);
  REQUIRE(database.entries.size() == 1);
  CHECK(barred(database.entries[0].arguments) == "cc|b.c");
}

TEST_CASE("a database that is not whole is refused with the cause") {
  CHECK(refusalOf("").find("half written") != std::string::npos);
  CHECK(refusalOf("[\n{\"file\": \"a").starts_with("/p/db.json: line 2: the JSON ends early"));
  CHECK(refusalOf("[{\"file\": \"a.c\", \"arguments\": [\"cc\"]").find("ends early") != std::string::npos);
  CHECK(refusalOf("[{},\n\n{} {}]").starts_with("/p/db.json: line 3: this is not valid JSON"));
  CHECK(refusalOf("{}").find("JSON array") != std::string::npos);
  CHECK(refusalOf(std::string(1'000'000, '[')).find("limit of 64") != std::string::npos);
  CHECK(refusalOf("[{},]\n") == "accepted");
}

TEST_CASE("a database reads the same however it was saved") {
  const ScratchFolder folder({{"a.c", ""}, {"b.c", ""}});
  const auto load = [&](const std::string& text) {
    return loadDatabase(realFileSystem(), folder.write("db.json", text)).entries;
  };
  const auto textWith = [](const std::string& accent) {
    return "[\r\n" + entryText(".", "a.c", "cc -DN=" + accent) + "]";
  };
  std::string utf16 = "\xFF\xFE";
  for (const char c : textWith("\xE9")) utf16 += {c, '\0'};
  const std::vector<CompileEntry> clean = load(textWith("é"));
  CHECK(barred(clean.at(0).arguments) == "cc|-DN=é");
  for (const std::string& text :
       {"\xEF\xBB\xBF" + textWith("é"), textWith("\xE9"), utf16, "// note\n" + textWith("é")}) {
    CHECK((load(text) == clean));
  }
}

TEST_CASE("unit ids name the target, and stay when other entries come and go") {
  const std::vector<std::string> entries = {
      entryText("/p/build", "../a.c", "cc -o lib/CMakeFiles/app.dir/a.c.o"),
      entryText("/p/b", "/p/a.c", "cc -o libz.so.p/a.c.o"),
      entryText("/p", "a.c", "cc -o bazel-out/bin/_objs/core/a.o"), entryText("/p", "a.c", "cc -oa.o")};
  const Database database = databaseOf(entries, "/p");
  const char* expected[] = {"a.c#app", "a.c#libz.so", "a.c#core", "a.c#a.o"};
  for (std::size_t index = 0; index < entries.size(); ++index) {
    CHECK(database.entries[index].id == expected[index]);
    CHECK(databaseOf({entries[index]}, "/p").entries[0].id == expected[index]);
  }
  const std::string one = entryText("/p", "a.c", "cc -DA -o a.o");
  const std::string other = entryText("/p", "a.c", "cc -DB -o a.o");
  const Database twins = databaseOf({one, other, one}, "/p");
  CHECK(twins.entries[0].id != twins.entries[1].id);
  CHECK(twins.entries[2].id == twins.entries[0].id + "~2");
  CHECK(databaseOf({other, one}, "/p").entries[1].id == twins.entries[0].id);
}

TEST_CASE("a database from elsewhere is noticed, and a mapping mends it") {
  const ScratchFolder folder({{"src/a.c", ""}, {"src/b.c", ""}});
  const std::vector<std::string> entries = {
      entryText("/ci/job/build", "/ci/job/src/a.c",
                "cc -I/ci/job/inc -I/ci/jobs -I/x/ci/job -Wp,-I/ci/job --sysroot=/ci/job/s")};
  const std::string advice = "--path-map '/ci/job=" + folder.root() + "'";
  CHECK(databaseOf(entries, folder.root()).problems.at(0).message.ends_with(advice));

  const Database mapped = databaseOf(entries, folder.root(), {parsePathMapping("/ci/job/=.", folder.root())});
  CHECK(mapped.problems.empty());
  CHECK(mapped.entries[0].file == folder.path("src/a.c"));
  CHECK(barred(mapped.entries[0].arguments) ==
        fmt::format("cc|-I{0}/inc|-I/ci/jobs|-I/x/ci/job|-Wp,-I{0}|--sysroot={0}/s", folder.root()));
  CHECK_THROWS_AS(parsePathMapping("build", "/"), InputError);

  const ScratchFolder copy({{"src/a.c", ""}, {"src/b.c", ""}});
  CHECK(databaseOf({entryText(folder.root(), "src/a.c", "cc")}, copy.root()).problems.size() == 1);

  const std::string windows = entryText(R"(C:\\p)", R"(C:\\p\\src\\a.c)", R"(C:\\vc\\cl.exe /IC:\\p\\inc)");
  CHECK(databaseOf({windows}, folder.root()).problems.at(0).message.find("--path-map") != std::string::npos);
  const CompileEntry entry =
      databaseOf({windows}, folder.root(), {parsePathMapping("C:/p=.", folder.root())}).entries.at(0);
  CHECK(entry.file == folder.path("src/a.c"));
  CHECK(entry.arguments.at(1) == "/I" + folder.path("inc"));
}

TEST_CASE("a database is outdated when its first source appears or its last one vanishes") {
  const ScratchFolder folder;
  const std::vector<std::string> entries = {entryText(".", "a.c", "cc")};
  const Database before = databaseOf(entries, folder.root());
  const std::string source = folder.write("a.c", "");
  CHECK(outdatesDatabase(realFileSystem(), before, source));
  const Database after = databaseOf(entries, folder.root());
  CHECK_FALSE(outdatesDatabase(realFileSystem(), after, source));
  folder.remove("a.c");
  CHECK(outdatesDatabase(realFileSystem(), after, source));
}

TEST_CASE("compile_flags.txt makes a unit of each source beneath it") {
  const ScratchFolder folder({{"compile_flags.txt", "-std=c++17\r\n\r\n -Imy inc \r\n"},
                              {"a.cpp", ""},
                              {"a.h", ""},
                              {"sub/b.c", ""},
                              {".git/c.c", ""}});
  const Database database = loadDatabase(realFileSystem(), folder.root(), folder.root());
  REQUIRE(database.entries.size() == 2);
  CHECK(barred(database.entries[0].arguments) == "c++|-std=c++17|-Imy inc|" + folder.path("a.cpp"));
  CHECK(barred(database.entries[1].arguments) == "cc|-Imy inc|" + folder.path("sub/b.c"));
  CHECK_FALSE(outdatesDatabase(realFileSystem(), database, folder.path("a.cpp")));
  CHECK(outdatesDatabase(realFileSystem(), database, folder.write("new.cc", "")));
  folder.remove("a.cpp");
  CHECK(outdatesDatabase(realFileSystem(), database, folder.path("a.cpp")));
}

TEST_CASE("discovery prefers .clangd, then clangd's places, then the usual build folders") {
  const ScratchFolder folder(
      {{"p/.clangd", "# CompilationDatabase: no\nCompileFlags:\n  CompilationDatabase: 'my db' # x\n"},
       {"p/a.c", ""}});
  for (const char* better :
       {"p/cmake-build-debug/compile_commands.json", "p/out/x/compile_commands.json",
        "p/build-x/compile_commands.json", "compile_commands.json", "p/compile_flags.txt",
        "p/build/compile_commands.json", "p/compile_commands.json", "p/my db/compile_commands.json"}) {
    const std::string path = folder.write(better, "[]");
    CHECK(findDatabase(realFileSystem(), folder.path("p")).value_or("") == path);
  }
}

TEST_CASE("the last record in .ninja_log counts") {
  const ScratchFolder folder(
      {{"b/.ninja_log", "# ninja log v5\n0\t900\t1\ta.o\tff\n10\t260\t2\ta.o\tff\nx\ty\t3\tb.o\tff\n5\t9"},
       {"a.c", ""}});
  const auto times = recordedBuildTimes(
      realFileSystem(), databaseOf({entryText("b", "../a.c", "cc -o ./a.o"),
                                    entryText("b", "../b.c", "cc -o b.o"), entryText(".", "a.c", "cc")},
                                   folder.root()));
  CHECK((times == std::vector<std::optional<std::int64_t>>{250, std::nullopt, std::nullopt}));
}

}  // namespace
}  // namespace includelens
