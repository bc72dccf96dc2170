#include "graph/model/id_set.hpp"

#include <iterator>
#include <random>
#include <set>

#include <doctest/doctest.h>

namespace includelens {

TEST_CASE("a set of ids behaves as a std::set does, with low ids and high ones") {
  std::mt19937 random(5);
  const auto setOf = [](const std::set<FileId>& ids) {
    FileSet set;
    for (const FileId id : std::vector(ids.rbegin(), ids.rend())) set.add(id);
    return set;
  };
  const auto randomIds = [&] {
    std::set<FileId> ids;
    for (auto left = random() % 12; left > 0; --left)
      ids.insert(static_cast<FileId>(random() % 4 * (FileSet::denseIds - 2) + random() % 4));
    return ids;
  };
  for (int round = 0; round < 500; ++round) {
    const std::set<FileId> one = randomIds();
    const std::set<FileId> other = randomIds();
    std::vector<FileId> expected;
    std::vector<FileId> found;
    std::ranges::set_difference(one, other, std::back_inserter(expected));
    setOf(one).forEachNotIn(setOf(other), [&](FileId id) { found.push_back(id); });
    REQUIRE(found == expected);
    for (const FileId id : other) REQUIRE(setOf(one).has(id) == one.contains(id));

    std::set<FileId> ids = other;
    FileSet combined;
    for (const FileSet::Word word : setOf(other).words()) combined.add(word);
    REQUIRE((combined == setOf(ids)));
    combined.addAll(setOf(one));
    ids.insert(one.begin(), one.end());
    REQUIRE((combined == setOf(ids)));
    REQUIRE(combined.size() == ids.size());
  }
}

}  // namespace includelens
