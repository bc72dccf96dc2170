#include "graph/advice/plan/draft.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "graph/advice/adviser.hpp"
#include "tests/support/fixture.hpp"

namespace includelens::advice {
namespace {

/// Any header may include any other, so the project has tangles. With `usesNames`, files name random classes.
std::string tangledProject(std::mt19937& random, bool usesNames) {
  constexpr unsigned headers = 14;
  std::string text;
  const auto addBody = [&](const std::string& name) {
    for (auto lines = random() % 4; lines > 0; --lines) {
      const std::string line = fmt::format("#include \"h{}.h\"\n", random() % headers);
      text += random() % 5 == 0 ? "#if 1\n" + line + "#endif\n" : line;
    }
    text += fmt::format("struct {} {{ {} field; }};\n", name,
                        usesNames ? fmt::format("H{}", random() % headers) : "int");
  };
  for (unsigned header = 0; header < headers; ++header) {
    text += fmt::format("//- h{}.h\n#pragma once\n", header);
    addBody(fmt::format("H{}", header));
  }
  for (int source = 0; source < 4; ++source) {
    text += fmt::format("//- s{}.cpp\n", source);
    addBody("Source");
  }
  return text;
}

struct EditedLinks {
  std::set<NodeLine> removed;

  std::set<NodeId> reachOf(const Project& project, NodeId file, bool unconditional) const {
    std::set<NodeId> reach{file};
    for (std::vector<NodeId> pending{file}; !pending.empty();) {
      const NodeId next = pending.back();
      pending.pop_back();
      for (const NodeLink& link : project[next].links) {
        if (removed.contains({next, link.line}) || (unconditional && link.conditional)) continue;
        if (reach.insert(link.target).second) pending.push_back(link.target);
      }
    }
    return reach;
  }

  std::int64_t buildBytes(const Project& project) const {
    std::int64_t bytes = 0;
    for (const NodeId file : project.files()) {
      for (const NodeId reached : reachOf(project, file, false))
        bytes += project[file].units * project[reached].ownBytes;
    }
    return bytes;
  }
};

std::vector<NodeLine> shuffledLinesOf(const Project& project, std::mt19937& random) {
  std::vector<NodeLine> lines;
  for (const NodeId file : project.files()) {
    for (const NodeLink& link : project[file].links) lines.push_back({file, link.line});
  }
  std::ranges::shuffle(lines, random);
  return lines;
}

TEST_CASE("a draft reaches and gains what a plain walk does, through tangles too") {
  std::size_t largestTangle = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const test::Fixture fixture(tangledProject(random, false));
    const Project project(*fixture.snapshot, {}, {});
    const Needs none(project.capacity());
    Draft draft(project, none);
    EditedLinks edited;
    for (const NodeId file : project.files()) {
      largestTangle = std::max(largestTangle, project[file].tangle.size());
      REQUIRE(project.unconditionalReachOf(file).size() == edited.reachOf(project, file, true).size());
    }
    const std::vector<NodeLine> lines = shuffledLinesOf(project, random);
    for (std::span<const NodeLine> rest = lines; rest.size() > 2; rest = rest.subspan(2)) {
      draft.tryRemoving(rest.last(2));
      const std::int64_t before = edited.buildBytes(project);
      edited.removed.insert(rest.begin(), rest.begin() + 2);
      REQUIRE(draft.remove(rest.first(2)).gain == before - edited.buildBytes(project));
      for (const NodeId file : project.files()) {
        const std::set<NodeId> reach = edited.reachOf(project, file, false);
        for (const NodeId other : project.files())
          REQUIRE(draft.sees(file, anyLine, {&other, 1}) == reach.contains(other));
      }
    }
  }
  CHECK(largestTangle > 5);
}

TEST_CASE("every need is still met after any removals, though a draft looks only at those in doubt") {
  std::size_t repairs = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const test::Fixture fixture(tangledProject(random, true));
    const AdviceIndex index(*fixture.snapshot, {}, {});
    Draft draft(index.project, index.needs);
    for (const NodeLine line : shuffledLinesOf(index.project, random)) {
      const Outcome outcome = draft.remove({&line, 1});
      repairs += outcome.impossible ? 0 : outcome.repairs.size();
      for (const NodeId holder : index.project.files()) {
        for (const Need& need : index.needs[holder]) {
          INFO(index.project.pathOf(holder), " for ", index.project.pathOf(need.user));
          if (draft.sees(holder, anyLine, {&need.user, 1}))
            REQUIRE(draft.sees(holder, need.beforeLine, need.providers));
        }
      }
    }
  }
  CHECK(repairs > 20);
}

}  // namespace
}  // namespace includelens::advice
