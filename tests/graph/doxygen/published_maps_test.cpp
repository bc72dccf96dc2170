// Against maps with known edges, from the optional data folder.
#include "graph/doxygen/page_names.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/platform/files.hpp"
#include "tests/graph/doxygen/loaded.hpp"

namespace includelens::test {
namespace {

std::vector<std::vector<std::string>> readTable(const std::string& path) {
  std::vector<std::vector<std::string>> rows{{""}};
  for (const char letter : realFileSystem().readText(path, 1 << 20)) {
    if (letter == '\n') {
      rows.push_back({""});
    } else if (letter == '\t') {
      rows.back().emplace_back();
    } else {
      rows.back().back() += letter;
    }
  }
  rows.pop_back();
  return rows;
}

NamedEdges readTruth(const std::string& folder) {
  NamedEdges truth;
  for (const auto& row : readTable(sharedData(folder + "/truth.tsv"))) truth.emplace(row[0], row[1]);
  return truth;
}

const bool lacksData = sharedData("doxygen").empty();

TEST_CASE("Arm NN's edgeless maps give exactly its edges" * doctest::skip(lacksData)) {
  const Loaded loaded(sharedData("doxygen/armnn-edgeless"));
  CHECK(loaded.problems() == "");
  CHECK(loaded->maps == 456);
  CHECK(loaded.edges().size() == 784);
  CHECK(loaded.edges() == readTruth("doxygen/armnn-edgeless"));
}

TEST_CASE("no dialect gives a wrong edge" * doctest::skip(lacksData)) {
  const std::map<std::string, std::size_t> fewerThanAll = {{"tagfile-1.9.4", 20}};
  const NamedEdges truth = readTruth("doxygen/tiny");
  const auto dialects = platform::listFolder(sharedData("doxygen/tiny")).value();
  CHECK(dialects.size() > 20);
  for (const platform::FolderItem& dialect : dialects) {
    if (dialect.kind != platform::FileKind::folder) continue;
    INFO(dialect.name);
    const Loaded loaded(sharedData("doxygen/tiny/" + dialect.name));
    const auto pinned = fewerThanAll.find(dialect.name);
    CHECK(loaded.problems() == "");
    CHECK(loaded->maps == (dialect.name.starts_with("tagfile") ? 16 : 25));
    CHECK(loaded.checkAgainst(truth) == (pinned == fewerThanAll.end() ? 23 : pinned->second));
    if (pinned == fewerThanAll.end() && !dialect.name.starts_with("no-full")) CHECK(loaded.edges() == truth);
  }
}

TEST_CASE("pasted maps prove what each can alone" * doctest::skip(lacksData)) {
  const Loaded loaded(sharedData("seeds"));
  CHECK(loaded.problems() == "");
  CHECK(loaded->maps == 5);
  CHECK(loaded.file("Types.hpp").includers.reach.size() >= 5);
  for (const char* root : {"ISerializer.hpp", "TfLiteParser.hpp", "ModelAccuracyChecker.hpp"}) {
    CHECK(loaded.direct(root, "Types.hpp") == "yes");
  }
  for (const char* root : {"FillLayer.hpp", "GatherNdLayer.hpp"})
    CHECK(loaded.direct(root, "Types.hpp") == "unknown");

  NamedEdges proved;
  for (const auto& [from, to] : loaded.edges()) proved.emplace(baseNameOf(from), baseNameOf(to));
  NamedEdges provable;
  for (const auto& row : readTable(sharedData("doxygen/seeds-truth.tsv"))) {
    if (!row[7].starts_with('P') || !row[6].ends_with("pp") || !row[5].ends_with("pp")) continue;
    provable.emplace(baseNameOf(doxygen::pathSuffixOfPage(row[5])),
                     baseNameOf(doxygen::pathSuffixOfPage(row[6])));
  }
  CHECK(provable.size() == 25);
  CHECK(describeEdges(proved) == describeEdges(provable));
}

}  // namespace
}  // namespace includelens::test
