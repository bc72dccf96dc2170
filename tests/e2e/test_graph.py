"""`graph`: its command line, and drawing with Graphviz."""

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
HOSTILE = '"]; x -> y [<b>&lt;\\N `a` __b__ #35;\x1b.h'


@pytest.fixture
def shop(project):
    return project.write(FILES).database(flags=["-I.", "-nostdinc", "-isystem", "../system"])


def test_the_output_file_implies_the_format(shop):
    shop.run("graph", "a.h", "-o", "a.mmd")
    assert (shop.root / "a.mmd").read_text().startswith("flowchart")
    assert shop.run("graph", "a.h").stdout.startswith("digraph")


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


def test_the_projects_own_dot_is_never_run(shop):
    shop.write({"bin/dot": f"#!/bin/sh\n: > {shop.root}/ran\n"})
    (shop.root / "bin/dot").chmod(0o755)
    done = shop.run("graph", "a.h", "--format", "svg", env={"PATH": f"{shop.root}/bin:bin"}, status=None)
    assert "</svg>" in done.stdout or "Graphviz" in done.stderr
    assert not (shop.root / "ran").exists()


@pytest.mark.parametrize("arguments, params", [
    ("main.cpp --to c.h", {"file": "main.cpp", "to": "c.h"}),
    ("--folders --depth 1 --system fold", {"folders": True, "depth": 1, "system": "fold"}),
])
def test_options_become_params(shop, arguments, params):
    assert shop.json("graph", *arguments.split()) == shop.query("graph", **params)
