#include "tests/support/fixture.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"
#include "tests/support/invented_toolchain.hpp"

namespace includelens::test {
namespace {

constexpr std::string_view fixtureRoot = "/project";

struct FixtureFile {
  std::vector<std::string> flags;
  std::vector<std::string> lines;
  std::vector<Marker> markers;

  bool has(std::string_view flag) const { return std::ranges::count(flags, flag) != 0; }

  void addLine(const std::string& name, std::string_view line) {
    constexpr std::string_view filler = "$bytes ";
    if (const std::size_t marker = line.find(" $"); marker != std::string_view::npos) {
      markers.push_back(
          {name, static_cast<std::uint32_t>(lines.size() + 1), std::string(line.substr(marker + 2))});
      line = withoutBlanks(line.substr(0, marker));
    }
    lines.push_back(line.starts_with(filler)
                        ? std::string(std::stoul(std::string(line.substr(filler.size()))) - 1, 'x') + ';'
                        : std::string(line));
  }

  std::string text() const {
    std::size_t count = lines.size();
    while (count > 0 && lines[count - 1].empty()) --count;
    std::string joined;
    for (std::size_t index = 0; index < count; ++index) joined += lines[index] + '\n';
    return joined;
  }
};

std::map<std::string, FixtureFile> parseFixture(std::string_view text) {
  std::map<std::string, FixtureFile> files;
  std::string name;
  for (std::string_view line : splitLines(text)) {
    line = withoutBlanks(line.substr(0, line.find('\n')));
    if (line.starts_with("//- ")) {
      const std::vector<std::string> words = splitWords(line.substr(4), Quoting::shell).words;
      name = words.at(0);
      files[name] = {.flags = {words.begin() + 1, words.end()}};
    } else if (!name.empty()) {
      files[name].addLine(name, line);
    } else if (!line.empty()) {
      throw std::invalid_argument("a fixture starts with `//- NAME`");
    }
  }
  return files;
}

std::string jsonString(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char byte : text) {
    const bool isSpecial = byte < ' ' || byte == '"' || byte == '\\';
    quoted += isSpecial ? fmt::format("\\u{:04x}", byte) : std::string(1, static_cast<char>(byte));
  }
  return quoted + '"';
}

std::string databaseEntry(const std::string& source, const std::vector<std::string>& flags) {
  std::string arguments;
  for (const std::string& flag : flags) arguments += jsonString(flag) + ", ";
  return fmt::format(R"({{"directory": "{0}", "file": {1}, "arguments": ["c++", {2}"-c", {1}, "-o", {3}]}})",
                     fixtureRoot, jsonString(source), arguments, jsonString(source + ".o"));
}

}  // namespace

Fixture::Fixture(std::string_view text, std::string_view flags, std::vector<std::string> maps) {
  const std::vector<std::string> common = splitWords(flags, Quoting::shell).words;
  std::string entries;
  for (auto& [name, file] : parseFixture(text)) {
    file.flags.insert(file.flags.begin(), common.begin(), common.end());
    if (file.has("deleted")) continue;
    disk.write(path(name), file.text());
    append(markers, file.markers);
    if (hasSourceExtension(name) && !file.has("unbuilt"))
      entries += (entries.empty() ? "" : ",") + databaseEntry(name, file.flags);
  }
  if (!entries.empty()) disk.write(path("compile_commands.json"), '[' + entries + ']');
  for (std::string& map : maps) map = path(map);
  snapshot = Snapshot::load({.root = std::string(fixtureRoot),
                             .maps = std::move(maps),
                             .disk = &disk,
                             .setups = inventedCompiler()},
                            {}, {});
}

std::string Fixture::path(std::string_view name) { return joinPath(fixtureRoot, name); }

std::string listed(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) list += (list.empty() ? "" : "; ") + item;
  return list;
}

}  // namespace includelens::test
