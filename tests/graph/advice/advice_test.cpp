#include <random>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/advice/adviser.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens::advice {
namespace {

constexpr unsigned headerCount = 12;
constexpr unsigned sourceCount = 5;

/// Includes some later headers, and names the classes of some, whether or not it sees them.
std::string randomBody(std::mt19937& random, unsigned firstHeader, const std::string& name) {
  std::string text;
  const auto later = [&] { return firstHeader + random() % (headerCount - firstHeader); };
  for (auto lines = firstHeader < headerCount ? 1 + random() % 2 : 0; lines > 0; --lines)
    text += fmt::format("#include \"h{}.h\"\n", later());
  text += fmt::format("struct {} {{\n", name);
  for (auto uses = firstHeader < headerCount ? random() % 4 : 0; uses > 0; --uses) {
    const auto used = later();
    text += fmt::format("  H{}{} field{};\n", used, random() % 2 == 0 ? "*" : "", uses);
  }
  return text + "};\n";
}

void writeRandomProject(const test::ScratchFolder& folder, std::mt19937& random) {
  for (unsigned header = 0; header < headerCount; ++header) {
    folder.write(fmt::format("h{}.h", header),
                 "#pragma once\n" + randomBody(random, header + 1, fmt::format("H{}", header)));
  }
  std::vector<std::string> sources;
  for (unsigned source = 0; source < sourceCount; ++source)
    folder.write(sources.emplace_back(fmt::format("s{}.cpp", source)), randomBody(random, 0, "Source"));
  folder.write("compile_commands.json", databaseFor(folder, sources));
}

TEST_CASE("an index with a focus gives that file the advice that the whole index does") {
  std::size_t edits = 0;
  std::size_t filesLeftOut = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const test::ScratchFolder folder;
    writeRandomProject(folder, random);
    const auto snapshot = Snapshot::load({.root = folder.root()}, {}, {});
    const AdviceIndex whole(*snapshot, std::nullopt, {});
    for (const FileId file : snapshot->scan()->files()) {
      CAPTURE(snapshot->scan()->pathOf(file));
      const AdviceIndex focused(*snapshot, file, {});
      const AdviceReport expected = adviseWith(whole, *snapshot, {.file = file}, {});
      const AdviceReport found = adviseWith(focused, *snapshot, {.file = file}, {});
      CHECK(found.edits == expected.edits);
      CHECK(found.kept.size() == expected.kept.size());
      edits += expected.edits.size();
      for (const NodeId other : snapshot->scan()->files())
        filesLeftOut += focused.project.isIndexed(other) ? 0 : 1;
    }
  }
  CHECK(edits > 0);
  CHECK(filesLeftOut > 0);
}

TEST_CASE("advice does not depend on the number of threads") {
  std::size_t edits = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const test::ScratchFolder folder;
    writeRandomProject(folder, random);
    const auto editsWith = [&](unsigned jobs) {
      return advise(*Snapshot::load({.root = folder.root()}, {}, {.jobs = jobs}), {}, {.jobs = jobs}).edits;
    };
    const std::vector<LineEdit> expected = editsWith(1);
    CHECK(editsWith(4) == expected);
    edits += expected.size();
  }
  CHECK(edits > 0);
}

}  // namespace
}  // namespace includelens::advice
