// The graph method, as data and as DOT and Mermaid.
#include <algorithm>

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "server/present/diagram/figure.hpp"
#include "tests/server/answers.hpp"

namespace includelens::test {
namespace {

const std::string shop = R"(
  //- app/main.cpp -I.
  #include "lib/a.h"
  #include "lib/b.h"
  #include <outer.h>
  //- app/other.cpp -I.
  #include "lib/b.h"
  //- lib/a.h
  #pragma once
  #include "deep/c.h"
  $bytes 5
  //- lib/b.h
  #pragma once
  #include "deep/c.h"
  $bytes 6
  //- lib/deep/c.h
  #pragma once
  $bytes 9
  //- /system/outer.h
  #include <inner.h>
  $bytes 5
  //- /system/inner.h
  $bytes 5
)";

std::string nodeName(const json& node) { return std::string(baseNameOf(pick(node, "path"))); }

std::string nodesOf(const json& graph) {
  std::string names;
  for (const json& node : graph.at("nodes")) names += (names.empty() ? "" : " ") + nodeName(node);
  return names;
}

/// Each arrow is "FROM>TO" and the named fields. They are sorted.
std::string arrowsOf(const json& graph, std::string_view fields = {}) {
  const auto nameAt = [&](const json& id) { return nodeName(graph.at("nodes").at(id.get<std::size_t>())); };
  std::vector<std::string> arrows;
  for (const json& edge : graph.at("edges"))
    arrows.push_back(nameAt(edge["from"]) + '>' + nameAt(edge["to"]) + (fields.empty() ? "" : " ") +
                     pick(edge, fields));
  std::ranges::sort(arrows);
  return listed(arrows);
}

TEST_CASE("the graph of a file has weights, and folds system headers") {
  const json graph = ask(Fixture(shop), "graph", {{"file", "main.cpp"}});
  CHECK(nodesOf(graph) == "main.cpp a.h b.h outer.h c.h");
  CHECK(arrowsOf(graph, "line saves") ==
        "a.h>c.h 2 0; b.h>c.h 2 0; main.cpp>a.h 1 5; main.cpp>b.h 2 6; main.cpp>outer.h 3 10");
  CHECK(pick(graph.at("nodes"), "pulls/codeBytes") == "30; 14; 15; 10; 9");
  CHECK(pick(graph.at("nodes"), "external folded") == "false 0; false 0; false 0; true 1; false 0");
}

TEST_CASE("params choose what is drawn") {
  const Fixture project(shop);
  const auto drawn = [&](json params) {
    params.emplace("file", "main.cpp");
    const json graph = ask(project, "graph", params);
    return nodesOf(graph) + " +" + pick(graph, "omitted");
  };
  CHECK(drawn({{"system", "show"}}) == "main.cpp a.h b.h outer.h c.h inner.h +0");
  CHECK(drawn({{"system", "hide"}}) == "main.cpp a.h b.h c.h +0");
  CHECK(drawn({{"depth", 1}}) == "main.cpp a.h b.h outer.h +1");
  CHECK(drawn({{"limit", 2}}) == "main.cpp a.h +3");
  CHECK(drawn({{"file", "outer.h"}}) == "outer.h inner.h +0");
  CHECK(drawn({{"file", "c.h"}, {"direction", "includers"}}) == "c.h a.h b.h main.cpp other.cpp +0");
  CHECK(drawn({{"file", "c.h"}, {"direction", "includers"}, {"unit", "other.cpp"}}) ==
        "c.h b.h other.cpp +0");
  CHECK(drawn({{"to", "c.h"}}) == "main.cpp a.h b.h c.h +0");
  CHECK(drawn({{"to", "c.h"}, {"limit", 3}}) == "main.cpp a.h c.h +1");
  CHECK(drawn({{"to", "inner.h"}}) == "main.cpp outer.h inner.h +0");
}

TEST_CASE("the lack of a route is said and not drawn") {
  const json graph = ask(Fixture(shop), "graph", {{"file", "other.cpp"}, {"to", "a.h"}, {"format", "dot"}});
  CHECK(pick(graph, "reaches edges") == "false []");
  CHECK(nodesOf(graph) == "other.cpp a.h");
  CHECK(pick(graph, "text") == Holding{"app/other.cpp does not pull in lib/a.h"});
}

TEST_CASE("the graph of folders counts includes") {
  const Fixture project(shop);
  const auto counts = [&](json params) {
    params["folders"] = true;
    return arrowsOf(ask(project, "graph", params), "count");
  };
  CHECK(counts({}) == "app>lib 3; lib>deep 2");
  CHECK(counts({{"depth", 1}, {"system", "fold"}}) == "app>(system) 1; app>lib 3");
  CHECK(counts({{"file", "other.cpp"}}) == "app>lib 1; lib>deep 1");
}

TEST_CASE("large folders are split and small ones are not") {
  std::string text = "//- tools/x/y.h\n";
  for (int index = 0; index < 40; ++index)
    text += fmt::format("//- src/{}/f{}.h\n#include \"tools/x/y.h\"\n", index < 20 ? 'a' : 'b', index);
  CHECK(pick(ask(Fixture(text), "graph", {{"folders", true}})["nodes"], "path folded") ==
        "src/a 20; src/b 20; tools 1");
}

TEST_CASE("a graph can be drawn from text alone") {
  const json graph = ask(Fixture(shop, "unbuilt"), "graph", {{"file", "main.cpp"}});
  CHECK(pick(graph, "origin") == "text");
  CHECK(arrowsOf(graph) == "a.h>c.h; b.h>c.h; main.cpp>a.h; main.cpp>b.h; main.cpp>outer.h");
  CHECK(pick(graph.at("nodes"), "path external") ==
        "app/main.cpp false; lib/a.h false; lib/b.h false; outer.h true; lib/deep/c.h false");
}

TEST_CASE("a route that a map does not give is drawn as unknown") {
  const Fixture project(R"(
    //- pasted.txt
    <map id="src/a.h" name="src/a.h">
    <area shape="rect" id="node1" coords="5,5,90,32"/>
    <area shape="rect" id="node2" href="$b_8h.html" coords="5,80,90,107"/>
    <area shape="rect" id="node3" href="$c_8h.html" coords="5,155,90,181"/>
    </map>
  )",
                        "", {"pasted.txt"});
  const json graph = ask(project, "graph", {{"file", "a.h"}});
  CHECK(pick(graph, "origin complete") == "map false");
  CHECK(arrowsOf(graph, "indirect line saves") == "a.h>b.h - - -; a.h>c.h true - -");
  CHECK(printed(project, "graph", {{"file", "a.h"}, {"to", "c.h"}, {"format", "mermaid"}}) ==
        Holding{R"(n0 -.->|"route unknown"| n1)"});
}

TEST_CASE("graph refuses no subject, or two") {
  const Fixture project(shop);
  CHECK(refusal(project, "graph") == Holding{"name a file"});
  CHECK(refusal(project, "graph", {{"file", "a.h"}, {"to", "c.h"}, {"folders", true}}) ==
        Holding{"choose one"});
}

TEST_CASE("a name opens no formula or icon in Mermaid") {
  CHECK(printed(Fixture("//- '$$fa:fa-x.cpp' unbuilt"), "graph",
                {{"file", "$$fa:fa-x.cpp"}, {"format", "mermaid"}}) ==
        Holding{R"("#36;#8203;#36;fa#58;#8203;fa-x.cpp")"});
}

TEST_CASE("a label stays text in DOT and Mermaid") {
  const Figure figure{.boxes = {{.title = R"("a"&\N)", .detail = "<b>"}, {.title = "b_c.h"}},
                      .arrows = {{.from = 0, .to = 1, .label = "|", .isDashed = true}}};
  CHECK(toDot(figure) == Holding{R"(n0 [label="\"a\"&amp;\\N\n<b>", tooltip=""];)"});
  CHECK(toDot(figure) == Holding{R"(n0 -> n1 [label="|", style=dashed, tooltip=" → "];)"});
  CHECK(toMermaid(figure) == Holding{R"(n0["#34;a#34;#38;#92;N<br>#60;b#62;"])"});
  CHECK(toMermaid(figure) == Holding{R"(n1["b_c.h"])"});
  CHECK(toMermaid(figure) == Holding{R"(n0 -.->|"#124;"| n1)"});
}

}  // namespace
}  // namespace includelens::test
