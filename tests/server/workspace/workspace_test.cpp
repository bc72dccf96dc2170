#include "server/workspace/workspace.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/cost/build_costs.hpp"
#include "graph/support/platform/watcher.hpp"
#include "server/features/figures.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

using namespace std::chrono_literals;

/// A source whose code is exactly this large.
std::string codeOfSize(std::size_t bytes) { return std::string(bytes, ';') + "\n"; }

/// main.cpp includes lib/a.h, which has one byte of code.
struct SmallProject : test::ScratchFolder {
  SmallProject() : ScratchFolder({{"main.cpp", "#include \"lib/a.h\"\n"}, {"lib/a.h", codeOfSize(1)}}) {
    write("compile_commands.json",
          R"([{"directory": ")" + root() +
              R"(", "file": "main.cpp", "command": "g++ -ffreestanding -c main.cpp"}])");
  }
};

std::int64_t buildSize(const View& view) {
  return view.snapshot ? view.snapshot->costs().total().codeBytes : -1;
}

/// The workspace's callbacks may outlast a client, so what they touch is shared with them.
class TestClient {
public:
  explicit TestClient(Workspace& workspace)
      : workspace_(workspace), id_(workspace.join([signal = signal_] { signal->raise([] {}); })) {}
  ~TestClient() { workspace_.leave(id_); }

  void type(const std::string& path, std::string text) {
    workspace_.setBuffer(id_, path, std::make_shared<const std::string>(std::move(text)));
  }
  View view() const { return workspace_.viewOf(id_); }

  View indexed() {
    std::optional<View> result;
    workspace_.whenIndexed(
        id_, [&result, signal = signal_](const View& view) { signal->raise([&] { result = view; }); });
    signal_->await([&] { return result.has_value(); });
    return *result;
  }

  /// Looks again only when told of a change.
  void awaitView(const std::function<bool(const View&)>& holds) {
    signal_->await([&] { return holds(view()); });
  }

private:
  struct Signal {
    std::mutex mutex;
    std::condition_variable raised;

    void raise(const std::function<void()>& change) {
      const std::scoped_lock lock(mutex);
      change();
      raised.notify_all();
    }
    void await(const std::function<bool()>& holds) {
      std::unique_lock lock(mutex);
      while (!holds()) {
        if (raised.wait_for(lock, 60s) == std::cv_status::timeout)
          throw std::runtime_error("never told of a change");
      }
    }
  };

  std::shared_ptr<Signal> signal_ = std::make_shared<Signal>();
  Workspace& workspace_;
  Workspace::ClientId id_;
};

TEST_CASE("clients that type, read and leave at once each see their own text") {
  const SmallProject project;
  Workspace workspace({.root = project.root()});
  std::atomic<int> wrongAnswers = 0;
  const auto work = [&](std::size_t seed) {
    for (std::size_t visit = 0; visit < 5; ++visit) {
      TestClient client(workspace);
      const std::size_t size = seed * 100 + visit;
      for (std::size_t typed = 0; typed <= 5; ++typed) {
        const std::string text = (typed % 2 == 0 ? "" : "#include \"lib/a.h\"\n") + codeOfSize(size);
        client.type(project.path("main.cpp"), text);
        const Document document{.path = project.path("main.cpp"),
                                .text = std::make_shared<std::string>(text)};
        if (figuresOf({}, document, client.view()).lines.size() != typed % 2) ++wrongAnswers;
      }
      if (std::cmp_not_equal(buildSize(client.indexed()), size + 1)) ++wrongAnswers;
      project.write("unread" + std::to_string(seed) + ".h", codeOfSize(visit));
      client.type(project.path("lib/a.h"), "left unindexed");
    }
  };
  {
    std::vector<std::jthread> clients;
    for (std::size_t seed = 0; seed < 6; ++seed) clients.emplace_back(work, seed);
  }
  CHECK(wrongAnswers == 0);
  CHECK(buildSize(TestClient(workspace).indexed()) == 1);
}

TEST_CASE("a buffer that is as on disk shares the base, and typing code rescans nothing") {
  const SmallProject project;
  Workspace workspace({.root = project.root()});
  TestClient client(workspace);
  const auto base = client.indexed().snapshot;
  client.type(project.path("lib/a.h"), codeOfSize(1));
  project.write("lib/a.o", "nothing reads this");
  CHECK(client.indexed().snapshot == base);

  client.type(project.path("lib/a.h"), codeOfSize(9));
  const View edited = client.indexed();
  CHECK(buildSize(edited) == 9);
  CHECK(edited.snapshot->scan()->rescannedUnits() == 0);
  CHECK(!edited.stale);
  CHECK(!edited.preview);

  project.write("lib/a.h", codeOfSize(9));
  CHECK(client.indexed().snapshot->replacedTexts().empty());
}

TEST_CASE("the edited file is previewed, and marked stale, while the indexer is busy") {
  const SmallProject project;
  Workspace workspace({.root = project.root()});
  TestClient client(workspace);
  client.indexed();
  // A callback that does not return holds the indexer up.
  const auto stage = std::make_shared<std::atomic<int>>(0);
  workspace.whenIndexed(workspace.join([] {}), [stage](const View&) {
    ++*stage;
    stage->notify_all();
    stage->wait(1);
  });
  stage->wait(0);

  const std::string text = "#include \"b.h\"\n#include \"lib/a.h\"\n";
  client.type(project.path("b.h"), codeOfSize(7));
  client.type(project.path("main.cpp"), text);
  client.awaitView([&](const View& view) { return view.preview && view.preview->find(project.path("b.h")); });
  const Document document{.path = project.path("main.cpp"), .text = std::make_shared<std::string>(text)};
  const DocumentFigures early = figuresOf({}, document, client.view());
  ++*stage;
  stage->notify_all();

  CHECK(early.stale);
  CHECK(early.lines.at(0).scanned.value().pulls.codeBytes == 7);
  CHECK(!early.lines.at(0).scanned.value().saves);
  CHECK(early.lines.at(1).scanned.value().saves.value().codeBytes == 1);
  client.awaitView([](const View& view) { return !view.stale && buildSize(view) == 8; });
}

/// Reading a file named `unbuilt.h` waits until the gate is opened.
class GatedDisk final : public FileSystem {
public:
  void open() {
    isOpen_ = true;
    isOpen_.notify_all();
  }

  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override {
    if (path.ends_with("unbuilt.h")) isOpen_.wait(false);
    return disk_.readFileInto(path, maxBytes, bytes);
  }
  FileStatus statusOf(const std::string& path) const override { return disk_.statusOf(path); }
  FileKind ownKindOf(const std::string& path) const override { return disk_.ownKindOf(path); }
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override {
    return disk_.listFolder(path);
  }
  std::string realPath(const std::string& path) const override { return disk_.realPath(path); }

private:
  const FileSystem& disk_ = realFileSystem();
  std::atomic<bool> isOpen_ = false;
};

TEST_CASE("a large build's figures come before the unbuilt files, and its includers are not called whole") {
  const std::string text = "#include \"b.h\"\n";
  const test::ScratchFolder project(
      {{"a.h", text}, {"b.h", codeOfSize(7)}, {"unbuilt.h", "#include \"a.h\"\n"}});
  std::string entries;
  for (int unit = 0; unit < 100; ++unit) {
    const std::string name = "u" + std::to_string(unit) + ".cpp";
    project.write(name, "#include \"a.h\"\n");
    entries +=
        fmt::format(R"({0}{{"directory": "{1}", "file": "{2}", "command": "g++ -ffreestanding -c {2}"}})",
                    unit == 0 ? '[' : ',', project.root(), name);
  }
  project.write("compile_commands.json", entries + "]");
  GatedDisk disk;
  Workspace workspace({.root = project.root(), .disk = &disk});
  TestClient client(workspace);
  client.awaitView([](const View& view) { return view.buildAlone != nullptr; });
  const Document document{.path = project.path("a.h"), .text = std::make_shared<std::string>(text)};
  const DocumentFigures early = figuresOf({}, document, client.view());
  disk.open();

  CHECK(!early.stale);
  CHECK(early.lines.at(0).scanned.value().saves.value().codeBytes == 700);
  CHECK(early.includers.direct.size() == 100);
  CHECK(!early.includers.complete);
  const DocumentFigures whole = figuresOf({}, document, client.indexed());
  CHECK(whole.includers.direct.size() == 101);
  CHECK(whole.includers.complete);
}

TEST_CASE("without watches, changes are found by polling and a warning says so") {
  const SmallProject project;
  SUBCASE("unasked") {
    Workspace workspace({.root = project.root()}, {.maxWatches = 0, .pollInterval = 10ms});
    TestClient client(workspace);
    client.awaitView([](const View& view) { return view.warning.ends_with(platform::Watcher::remedy()); });
    project.write("lib/a.h", codeOfSize(2));
    client.awaitView([](const View& view) { return buildSize(view) == 2; });
  }
  SUBCASE("at once for whoever waits") {
    Workspace workspace({.root = project.root()}, {.maxWatches = 0, .pollInterval = 1h});
    TestClient client(workspace);
    for (const int size : {2, 3, 4, 5}) {
      project.write("lib/a.h", codeOfSize(size));
      CHECK(buildSize(client.indexed()) == size);
    }
  }
}

TEST_CASE("a watcher forgets a folder that has moved away") {
  const test::ScratchFolder folder({{"a/sub/x.h", ""}, {"a-b/y.h", ""}});
  const std::set<std::string> folders{folder.root(), folder.path("a"), folder.path("a/sub"),
                                      folder.path("a-b")};
  platform::Watcher watcher;
  CHECK(watcher.watch(folders).size() == folders.size());
  CHECK(watcher.watch(folders).empty());

  REQUIRE(std::rename(folder.path("a").c_str(), folder.path("b").c_str()) == 0);
  folder.write("b/sub/x.h", "moved");
  folder.write("a-b/y.h", "stayed");
  const std::set expected{folder.path("a"), folder.path("b"), folder.path("a-b/y.h")};
  std::set<std::string> paths = watcher.drain().paths;
  if (watcher.reportsLate()) {
    for (int tries = 0; tries < 100 && !std::ranges::includes(paths, expected); ++tries) {
      watcher.wait(100ms);
      paths.merge(watcher.drain().paths);
    }
    // The move is not known in time to stop this.
    paths.erase(folder.path("a/sub/x.h"));
  }
  CHECK(paths == expected);
  folder.write("a/sub/x.h", "made again");
  CHECK(!watcher.watch(folders).empty());
}

}  // namespace
}  // namespace includelens
