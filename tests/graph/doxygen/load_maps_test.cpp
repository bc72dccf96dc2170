#include <fmt/format.h>

#include "graph/doxygen/page_names.hpp"
#include "graph/support/platform/host.hpp"
#include "tests/graph/doxygen/loaded.hpp"

namespace includelens::test {
namespace {

/// `root` includes `first`, which includes `second`. Whether `root` does too, one map cannot tell.
std::string chainMap(const std::string& root, const std::string& first, const std::string& second) {
  return fmt::format(R"(<map id="{0}" name="{0}">
<area shape="rect" id="node1" title="a > b" alt="" coords="5,5,90,32"/>
<area shape="rect" id="node2" href="${1}.html" title=" " alt="" coords="5,80,90,107"/>
<area shape="rect" id="node3" href="${2}_source.html" title=" " alt="" coords="5,155,90,181"/>
<area shape="rect" id="node4" title=" " alt="" coords="105,155,190,181"/>
</map>
)",
                     root, first, second);
}

const std::string plainMap = chainMap("src/a.h", "b_8h", "c_8h");

std::string replaceAll(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_CASE("page names are decoded under either case setting") {
  const std::map<std::string, std::string> cases = {{"_x86_cpu_8h", "X86Cpu.h"},
                                                    {"X86Cpu_8h", "X86Cpu.h"},
                                                    {"gr_xC3_xB6_xC3_x9Fe_8h", "größe.h"},
                                                    {"a_2b__c_8h", "a/b_c.h"},
                                                    {"c_09_09_01_0A_0l_8h", "c++ =`.h"},
                                                    {"a00012", ""},
                                                    {"bad_", ""},
                                                    {"bad_0", ""}};
  for (const auto& [page, path] : cases) CHECK(doxygen::pathSuffixOfPage(page) == path);
  CHECK(doxygen::parseLink("../../d1/d2f/open__source.html#l1").page == "open__source");
  CHECK(doxygen::parseLink("/docs/lib.tag$d1/d2f/a_8h_source.xhtml").page == "a_8h");
  CHECK(doxygen::parseLink("lib.tag$a_8h.html").tag == "lib.tag");
  CHECK(doxygen::parseLink("https://example.org/lib/a_8h.html").tag == "https://example.org/lib");
}

TEST_CASE("a map loads however it was saved or pasted") {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plainMap) utf16 += {letter, '\0'};
  for (const std::string& text :
       {plainMap, utf16, "\xEF\xBB\xBF" + plainMap, replaceAll(plainMap, "\n", "\r\n"),
        replaceAll(plainMap, "\n", "\r"), "| " + replaceAll(plainMap, "\n", " |\n| "),
        "1\n2\n3\n|\n" + plainMap, replaceAll(plainMap, "\n<", "\n 12: <"),
        "latest/a_8h__incl.map\n\n" + plainMap, "#include <map>\n```html\n" + plainMap + "```"}) {
    INFO(text);
    const ScratchFolder folder;
    const Loaded loaded(folder.write("pasted.txt", text));
    CHECK(loaded.problems() == "");
    CHECK(describeEdges(loaded.edges()) == "src/a.h>b.h");
    CHECK(loaded.direct("a.h", "c.h") == "unknown");
    CHECK(loaded.file("a.h").includes.reach.size() == 2);
    CHECK(loaded.file("a.h").includes.unnamed == 1);
  }
}

TEST_CASE("a name on top of a pasted map gives its direction") {
  const ScratchFolder folder;
  const std::string text = "html/a_8h__dep__incl.map\n" + plainMap + chainMap("src/x.h", "y_8h", "z_8h");
  CHECK(describeEdges(Loaded(folder.write("two.txt", text)).edges()) == "b.h>src/a.h src/x.h>y.h");
}

TEST_CASE("a map copied out of a page is named by its mangled path") {
  const ScratchFolder folder;
  const std::string text = chainMap("asrc_2io_2a_8hdep", "b_8h", "c_8h") +
                           chainMap("src_2x_8h", "y_8h", "z_8h") +
                           chainMap("aa_8h_a0123_cgraph", "p_8h", "q_8h");
  CHECK(describeEdges(Loaded(folder.write("copied.txt", text)).edges()) == "b.h>io/a.h src/x.h>y.h");
}

TEST_CASE("maps prove more together only within one run") {
  // a.h's own map leaves open whether it includes c.h, but c.h's lacks a.h.
  const std::string includers = R"(<map id="src/c.h"><area id="node1" coords="5,5,90,32"/>
      <area id="node2" href="$b_8h.html" coords="5,80,90,107"/></map>)";
  const ScratchFolder folder({{"one/a_8h__incl.map", plainMap},
                              {"one/c_8h__dep__incl.map", includers},
                              {"two/v1/a_8h__incl.map", plainMap},
                              {"two/v2/c_8h__dep__incl.map", includers}});
  CHECK(Loaded(folder.path("one")).direct("a.h", "c.h") == "no");
  CHECK(Loaded(folder.path("two")).direct("a.h", "c.h") == "unknown");
  const Loaded apart(std::vector{folder.path("one/a_8h__incl.map"), folder.path("one/c_8h__dep__incl.map")});
  CHECK(apart.direct("a.h", "c.h") == "unknown");
  CHECK(apart.file("c.h").path == "src/c.h");
}

TEST_CASE("a suffix that two files share joins neither") {
  const ScratchFolder folder({{"1.txt", plainMap},
                              {"2.txt", chainMap("x/b.h", "p_8h", "q_8h")},
                              {"3.txt", chainMap("y/b.h", "p_8h", "q_8h")}});
  CHECK(describeEdges(Loaded(folder.root()).edges()) == "src/a.h>b.h x/b.h>p.h y/b.h>p.h");
}

TEST_CASE("one bad file is one problem, and the rest loads") {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "is empty"},
      {"not a map", "holds no graph"},
      {plainMap.substr(0, 150), "is cut short"},
      {replaceAll(chainMap("src/x.h", "y_8h", "z_8h"), "node2", "node4"), "proves no include"},
      {replaceAll(plainMap, "id=\"node4\"", "id=\"edge1_Node000001_Node000009\""), "missing node 9"},
      {"digraph \"x.h\" {\n Node1 [label=\"x.h", "is cut short"},
      {"<html><div class=\"textblock\"><code>#include &lt;vec", "is cut short"},
      {"<svg><g><title>Node1</title>", "not well-formed XML"},
      {"<doxygen>" + repeated("<a>", 100'000) + repeated("</a>", 100'000) + "</doxygen>", "limit of 256"},
      {"<map id=\"x.h\">" + repeated("<area>", 100'001) + "</map>", "limit of 100000 nodes"},
      {std::string((64 << 20) + 1, ' '), "limit of 64 MiB"}};
  for (const auto& [text, cause] : faults) {
    const ScratchFolder folder(
        {{"a_8h__incl.map", plainMap}, {"notes.txt", "std::map <int>"}, {"menu.js.map", "{}"}});
    folder.write("x_8h__incl.map", text);
    const Loaded loaded(folder.root());
    INFO(loaded.problems());
    REQUIRE(loaded->problems.size() == 1);
    CHECK(loaded->problems[0].path == folder.path("x_8h__incl.map"));
    CHECK(loaded->problems[0].message.find(cause) != std::string::npos);
    CHECK(describeEdges(loaded.edges()) == "src/a.h>b.h");
  }
}

TEST_CASE("an argument that gives nothing is a problem") {
  const ScratchFolder folder;
  folder.write("class.txt", chainMap("shop::Item", "classA", "classB"));
  if (platform::hasSymbolicLinks) folder.link("loop", ".");
  for (const char* argument : {"missing", "class.txt", ""}) {
    const Loaded loaded(folder.path(argument));
    CHECK(loaded->maps == 0);
    CHECK(loaded->problems.size() == 1);
  }
}

TEST_CASE("changes to maps are noticed, and others are not") {
  const ScratchFolder folder;
  folder.write("docs/html/a_8h__incl.map", plainMap);
  const Loaded loaded(doxygen::discoverMaps(realFileSystem(), folder.root()));
  CHECK(loaded->watchedFolders == std::vector{folder.path("docs"), folder.path("docs/html")});
  CHECK(loaded->isAffectedBy(folder.path("docs/html/b_8h__incl.map")));
  CHECK(loaded->isAffectedBy(folder.path("docs/html")));
  CHECK_FALSE(loaded->isAffectedBy(folder.path("docs/index.md")));
  CHECK_FALSE(loaded->isAffectedBy(folder.write("docs/html/a_8h__incl.png", "")));
  CHECK_FALSE(loaded->hasChangedOnDisk(realFileSystem()));
  folder.write("docs/html/a_8h__incl.map", plainMap + "\n");
  CHECK(loaded->hasChangedOnDisk(realFileSystem()));
}

}  // namespace
}  // namespace includelens::test
