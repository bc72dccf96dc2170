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
    titles = [node.find(".//{*}text").text for node in svg.findall(".//{*}g[@class='node']")]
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


@pytest.mark.parametrize("name, start", [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF"), ("a.gv", b"digraph")])
def test_a_file_holds_what_its_extension_says(shop, name, start):
    require("dot")
    shop.run("graph", "a.h", "-o", name)
    assert (shop.root / name).read_bytes().startswith(start)


def test_a_picture_that_cannot_be_written_is_refused(shop):
    assert ".png" in shop.run("graph", "a.h", "-o", "a.jpg", status=2).stderr
    assert not (shop.root / "a.jpg").exists()


def test_a_picture_has_whole_names_and_marks_what_is_missing(project):
    require("dot")
    headers = {f"deep/down/h{number}.h": "" for number in range(30)}
    project.write({"a.cpp": "".join(f'#include "{name}"\n' for name in [*headers, "gone.h"]), **headers})
    assert 'label="gone.h\\nunresolved"' in project.run("graph", "a.cpp").stdout

    project.database(["a.cpp", "a.cpp"], flags=["-nostdinc"])
    svg = ElementTree.fromstring(project.run("graph", "a.cpp", "--unit", "a.cpp#unit1.o", "--format", "svg").stdout)
    texts = [text.text for text in svg.findall(".//{*}text")]
    assert texts[0].endswith("in unit a.cpp#unit1.o") and "h7.h" in texts
    assert texts[texts.index("gone.h") + 1] == "not found"
    assert "deep/down/h7.h" in [link.get("{http://www.w3.org/1999/xlink}title") for link in svg.findall(".//{*}a")]
