// Each system's own code must pass these.
#include <fstream>
#include <random>
#include <thread>

#include <doctest/doctest.h>

#include "graph/model/file_system.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/output_file.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/watcher.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using End = platform::ProcessResult::End;

platform::ProcessRequest childThatWill(const char* task) {
  return {.arguments = {platform::realPath(INCLUDELENS_CHILD), task},
          .environment = platform::essentialEnvironment()};
}

TEST_CASE("a child gets its arguments, folder and environment unchanged") {
  const test::ScratchFolder folder;
  folder.write("my földer/a", "");
  platform::ProcessRequest request = childThatWill("describe");
  request.directory = folder.path("my földer");
  request.environment.emplace_back("GIVEN=日本");
  std::string expected = request.directory + "|日本|none";
  for (const char* argument : {"", "a b", R"(-DX="a\"b")", R"(C:\my dir\)", R"(\\")", "*", "ü\t&%PATH%"}) {
    request.arguments.emplace_back(argument);
    expected.append("|").append(argument);
  }
  CHECK(platform::runProcess(request).output == expected);
}

TEST_CASE("a child's streams carry any bytes, and its limits hold") {
  platform::ProcessRequest request = childThatWill("copy");
  for (int at = 0; at < 1'000'000; ++at) request.input += static_cast<char>(at % 251);
  CHECK((platform::runProcess(request).output == request.input));
  CHECK(platform::runProcess(childThatWill("fail")).failure() == "failed: a.c: error: no such task");
  CHECK(platform::runProcess({.arguments = {"/absent/cc.exe"}}).end == End::notStarted);

  request = childThatWill("flood");
  request.maxBytes = 100'000;
  CHECK(platform::runProcess(request).end == End::flooded);
  request = childThatWill("hang");
  request.input.assign(1'000'000, 'x');
  request.timeLimit = std::chrono::milliseconds(200);
  CHECK(platform::runProcess(request).end == End::timedOut);
}

TEST_CASE("a watcher reports a change without being asked to look") {
  const test::ScratchFolder folder;
  folder.write("sub/old.h", "");
  platform::Watcher watcher;
  CHECK(watcher.watch({folder.root(), folder.path("sub")}).size() == 2);
  const std::string path = folder.write("sub/new.h", "");
  watcher.wait(std::chrono::seconds(30));
  CHECK(watcher.drain().paths.contains(path));
}

TEST_CASE("a file is replaced although another program has it open for a moment") {
  const test::ScratchFolder folder;
  const std::string path = folder.write("timings.json", "old");
  std::ifstream held(path);
  REQUIRE(held.is_open());
  const std::jthread holder([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    held.close();
  });
  platform::writeWholeFile(path, "new");
  CHECK(realFileSystem().readText(path, 100) == "new");
}

TEST_CASE("joined words split into the same words") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> words(random() % 4);
    for (std::string& word : words) {
      while (random() % 5 != 0) word += "a \"'\\\t"[random() % 6];
    }
    for (const Quoting quoting : {Quoting::windows, Quoting::responseFile})
      REQUIRE(splitWords(joinWords(words, quoting), quoting).words == words);
  }
}

TEST_CASE("paths of Windows" * doctest::skip(!platform::hasDrives)) {
  CHECK(normalPath(R"(c:\a\.\b\..\..\..\d\)") == "C:/d");
  CHECK(normalPath(R"(\\host\share\a\..\..\b)") == "//host/share/b");
  CHECK(joinPath("C:/a", R"(..\b)") == "C:/a/../b");
  CHECK(joinPath("C:/a", R"(d:\b)") == "D:/b");
  CHECK(joinPath("C:/a", R"(\b)") == "C:/b");
  CHECK(folderOf("C:/a") == "C:/");
  CHECK(folderOf("C:/") == "C:/");
  CHECK(folderOf("//host/share/a") == "//host/share");
  CHECK(isTopOfPath(folderOf("//host/share")));
  CHECK(pathBetween("C:/a/b", "C:/d") == "../../d");
  CHECK(pathBetween("C:/a", "D:/b") == "D:/b");
}

}  // namespace
}  // namespace includelens
