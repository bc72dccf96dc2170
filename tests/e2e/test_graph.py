"""`graph`: as data, and as DOT, Mermaid and SVG."""

import re
from xml.etree import ElementTree

import pytest
from conftest import require

FILES = {
    "app/main.cpp": '#include "lib/a.h"\n#include "lib/b.h"\n#include <outer.h>\n',
    "app/other.cpp": '#include "lib/b.h"\n',
    "lib/a.h": '#pragma once\n#include "deep/c.h"\nint a;\n',
    "lib/b.h": '#pragma once\n#include "deep/c.h"\nint bb;\n',
    "lib/deep/c.h": "#pragma once\nint ccccc;\n",
    "../system/outer.h": "#include <inner.h>\nint o;\n",
    "../system/inner.h": "int i;\n",
}
EDGELESS_MAP = """<map id="src/a.h" name="src/a.h">
<area shape="rect" id="node1" coords="5,5,90,32"/>
<area shape="rect" id="node2" href="$b_8h.html" coords="5,80,90,107"/>
<area shape="rect" id="node3" href="$c_8h.html" coords="5,155,90,181"/>
</map>"""
HOSTILE = '"]; x -> y [<b>&lt;\\N `a` __b__ #35;\x1b.h'


@pytest.fixture
def shop(project):
    return project.write(FILES).database(flags=["-I.", "-nostdinc", "-isystem", "../system"])


def names(graph):
    return [node["path"].split("/")[-1] for node in graph["nodes"]]


def arrows(graph):
    return {f"{names(graph)[edge['from']]}>{names(graph)[edge['to']]}": edge for edge in graph["edges"]}


def test_a_file_has_weights_and_folds_system_headers(shop):
    graph = shop.query("graph", file="main.cpp")
    assert names(graph) == ["main.cpp", "a.h", "b.h", "outer.h", "c.h"]
    assert {name: (edge["line"], edge["saves"]) for name, edge in arrows(graph).items()} == {
        "main.cpp>a.h": (1, 5), "main.cpp>b.h": (2, 6), "main.cpp>outer.h": (3, 10),
        "a.h>c.h": (2, 0), "b.h>c.h": (2, 0)}
    assert [node["pulls"]["codeBytes"] for node in graph["nodes"]] == [30, 14, 15, 10, 9]
    assert [(node["external"], node["folded"]) for node in graph["nodes"][2:4]] == [(False, 0), (True, 1)]


@pytest.mark.parametrize("params, expected, omitted", [
    ({"system": "show"}, "main.cpp a.h b.h outer.h c.h inner.h", 0),
    ({"system": "hide"}, "main.cpp a.h b.h c.h", 0),
    ({"depth": 1}, "main.cpp a.h b.h outer.h", 1),
    ({"limit": 2}, "main.cpp a.h", 3),
    ({"file": "outer.h"}, "outer.h inner.h", 0),
    ({"file": "c.h", "direction": "includers"}, "c.h a.h b.h main.cpp other.cpp", 0),
    ({"file": "c.h", "direction": "includers", "unit": "other.cpp"}, "c.h b.h other.cpp", 0),
    ({"to": "c.h"}, "main.cpp a.h b.h c.h", 0),
    ({"to": "c.h", "limit": 3}, "main.cpp a.h c.h", 1),
    ({"to": "inner.h"}, "main.cpp outer.h inner.h", 0),
])
def test_what_is_drawn(shop, params, expected, omitted):
    graph = shop.query("graph", **{"file": "main.cpp", **params})
    assert (" ".join(names(graph)), graph["omitted"]) == (expected, omitted)


def test_no_route_is_said_and_not_drawn(shop):
    graph = shop.query("graph", file="other.cpp", to="a.h", format="dot")
    assert (graph["reaches"], names(graph), graph["edges"]) == (False, ["other.cpp", "a.h"], [])
    assert "app/other.cpp does not pull in lib/a.h" in graph["text"]


def test_folders(shop):
    def counts(**params):
        graph = shop.query("graph", folders=True, **params)
        return {name: edge["count"] for name, edge in arrows(graph).items()}

    assert counts() == {"app>lib": 3, "lib>deep": 2}
    assert counts(depth=1, system="fold") == {"app>lib": 3, "app>(system)": 1}
    assert counts(file="other.cpp") == {"app>lib": 1, "lib>deep": 1}


def test_large_folders_are_split_and_small_ones_are_not(project):
    files = {f"src/{part}/f{index}.h": '#include "tools/x/y.h"\n' for part in "ab" for index in range(20)}
    graph = project.write({**files, "tools/x/y.h": ""}).query("graph", folders=True)
    assert [(node["path"], node["folded"]) for node in graph["nodes"]] == [
        ("src/a", 20), ("src/b", 20), ("tools", 1)]


def test_the_output_file_implies_the_format(shop):
    shop.run("graph", "a.h", "-o", "a.mmd")
    assert (shop.root / "a.mmd").read_text().startswith("flowchart")
    assert shop.run("graph", "a.h").stdout.startswith("digraph")


def test_from_text_alone(project):
    graph = project.write(FILES).query("graph", file="main.cpp")
    assert graph["origin"] == "text"
    assert set(arrows(graph)) == {"main.cpp>a.h", "main.cpp>b.h", "main.cpp>outer.h", "a.h>c.h", "b.h>c.h"}
    assert [node["path"] for node in graph["nodes"] if node["external"]] == ["outer.h"]


def test_maps_draw_an_unknown_route_as_such(project):
    project.write({"pasted.txt": EDGELESS_MAP})
    graph = project.json("graph", "a.h", "--maps", "pasted.txt")
    assert (graph["origin"], graph["complete"]) == ("map", False)
    assert arrows(graph) == {"a.h>b.h": {"from": 0, "to": 1},
                             "a.h>c.h": {"from": 0, "to": 2, "indirect": True}}
    why = project.run("graph", "a.h", "--to", "c.h", "--maps", "pasted.txt", "--format", "mermaid").stdout
    assert 'n0 -.->|"route unknown"| n1' in why


def test_file_names_stay_text(project):
    require("dot")
    project.write({"a.cpp": "", HOSTILE: ""}).database(flags=["-nostdinc", "-include", HOSTILE])
    project.run("graph", "a.cpp", "--format", "svg", "-o", "a.svg")
    svg = ElementTree.parse(project.root / "a.svg")
    titles = [node.find("{*}text").text for node in svg.findall(".//{*}g[@class='node']")]
    assert titles[0] == "a.cpp" and len(titles) == 2
    assert titles[1].startswith(HOSTILE.split("\x1b")[0])

    label = re.search(r'n1\["(.*)<br>', project.run("graph", "a.cpp", "--format", "mermaid").stdout)[1]
    assert re.fullmatch(r"([a-zA-Z0-9 .-]|#\d+;)+", label)
    assert re.sub(r"#(\d+);", lambda entity: chr(int(entity[1])), label) == titles[1]


def test_names_open_no_formula_or_icon_in_mermaid(project):
    name = "$$fa:fa-x.cpp"
    text = project.write({name: ""}).run("graph", name, "--format", "mermaid").stdout
    assert '"#36;#8203;#36;fa#58;#8203;fa-x.cpp"' in text


def test_the_projects_own_dot_is_never_run(shop):
    shop.write({"bin/dot": f"#!/bin/sh\n: > {shop.root}/ran\n"})
    (shop.root / "bin/dot").chmod(0o755)
    done = shop.run("graph", "a.h", "--format", "svg", env={"PATH": f"{shop.root}/bin:bin"}, status=None)
    assert "</svg>" in done.stdout or "Graphviz" in done.stderr
    assert not (shop.root / "ran").exists()


@pytest.mark.parametrize("arguments, cause", [
    ([], "name a file"),
    (["a.h", "--to", "c.h", "--folders"], "choose one"),
])
def test_bad_usage(shop, arguments, cause):
    assert cause in shop.run("graph", *arguments, status=2).stderr
