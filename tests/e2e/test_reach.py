"""who, includes, why, edges, deps, units and files on a scanned project."""

import json
import subprocess

import pytest
from conftest import require

FILES = {
    "src/main.cpp": '#include "app.h"\n#include "util.h"\n',
    "src/tool.cpp": '#define FANCY\n#include "switch.h"\n',
    "src/app.h": '#pragma once\n#include "util.h"\n#include "switch.h"\n',
    "src/util.h": '#pragma once\n\n#include "base.h"\n',
    "src/switch.h": '#pragma once\n#ifdef FANCY\n#include "fancy.h"\n#endif\n',
    "src/base.h": "#pragma once\nint base;\n",
    "src/fancy.h": "#pragma once\nint fancy;\n",
    "unbuilt/old.cpp": '#include "old.h"\n',
    "unbuilt/old.h": '#include "util.h"\n',
}


@pytest.fixture
def built(project):
    return project.write(FILES).database(["src/main.cpp", "src/tool.cpp"], flags=["-nostdinc"])


def relatives(result):
    return [(file["path"], file["direct"], file["origin"], file.get("line")) for file in result["files"]]


def chains(result):
    return [[(step["path"], step.get("line")) for step in chain] for chain in result["chains"]]


def test_who_lists_scanned_and_unbuilt_files_nearest_first(built):
    result = built.json("who", "base.h")
    assert (result["file"], result["complete"]) == ("src/base.h", True)
    assert relatives(result) == [
        ("src/util.h", True, "scan", 3),
        ("src/app.h", False, "scan", 2),
        ("src/main.cpp", False, "scan", 2),
        ("unbuilt/old.h", False, "text", 1),
        ("unbuilt/old.cpp", False, "text", 1),
    ]
    assert relatives(built.json("who", "base.h", "--direct")) == relatives(result)[:1]
    assert relatives(built.json("who", "base.h", "--limit", 2)) == relatives(result)[:2]
    assert relatives(built.json("who", "base.h", "--unit", "main.cpp")) == relatives(result)[:3]


def test_who_prints_a_tree(built):
    assert built.run("who", "base.h").stdout.splitlines()[:6] == [
        "src/base.h",
        "└─ src/util.h:3",
        "   ├─ src/app.h:2",
        "   ├─ src/main.cpp:2",
        "   └─ unbuilt/old.h:1  [text]",
        "      └─ unbuilt/old.cpp:1  [text]",
    ]


def test_no_route_is_made_from_two_units(built):
    assert [file["path"] for file in built.json("who", "fancy.h")["files"]] == [
        "src/switch.h",
        "src/tool.cpp",
    ]
    assert built.json("why", "app.h", "fancy.h")["reaches"] is False


def test_a_header_is_answered_within_a_named_unit(built):
    off = built.json("includes", "switch.h", "--unit", "main.cpp")
    assert (off["unitFile"], off["files"]) == ("src/main.cpp", [])
    assert off["inactive"] == [{"line": 3, "name": "fancy.h", "condition": "#ifdef FANCY"}]
    units = built.json("units", "switch.h")["units"]
    assert [(unit["file"], unit["default"]) for unit in units] == [
        ("src/main.cpp", True),
        ("src/tool.cpp", False),
    ]
    assert relatives(built.json("includes", "switch.h", "--unit", units[1]["id"])) == [
        ("src/fancy.h", True, "scan", 3)
    ]
    assert (
        "does not read src/base.h" in built.run("includes", "base.h", "--unit", "tool.cpp", status=2).stderr
    )
    for header, unit in [("fancy.h", units[0]["id"]), ("base.h", "tool.cpp")]:
        unread = built.json("who", header, "--unit", unit)
        assert (unread["files"], unread["complete"]) == ([], True)


def test_why_finds_a_unit_in_which_there_is_a_route(built):
    result = built.json("why", "switch.h", "fancy.h")
    assert (result["reaches"], result["unitFile"]) == (True, "src/tool.cpp")
    assert built.json("why", "switch.h", "fancy.h", "--unit", "main.cpp")["reaches"] is False


def test_why_gives_one_chain_for_each_direct_includer(built):
    assert chains(built.json("why", "main.cpp", "util.h")) == [
        [("src/main.cpp", 2), ("src/util.h", None)],
        [("src/main.cpp", 1), ("src/app.h", 2), ("src/util.h", None)],
    ]
    assert len(built.query("why", **{"from": "main.cpp", "to": "util.h", "limit": 1})["chains"]) == 1


def test_an_unbuilt_file_leads_into_the_scan(built):
    result = built.json("why", "old.cpp", "base.h")
    assert result["origin"] == "text"
    assert chains(result) == [
        [("unbuilt/old.cpp", 1), ("unbuilt/old.h", 1), ("src/util.h", 3), ("src/base.h", None)]
    ]
    assert [file["path"] for file in built.json("includes", "old.cpp")["files"]] == [
        "unbuilt/old.h",
        "src/util.h",
        "src/base.h",
    ]
    assert built.json("why", "old.cpp", "fancy.h")["reaches"] is None


def test_a_forced_include_is_marked(project):
    project.write({"a.cpp": "", "pch.h": ""}).database(flags=["-include", "pch.h"])
    assert project.json("why", "a.cpp", "pch.h")["chains"] == [
        [{"path": "a.cpp", "forced": True}, {"path": "pch.h"}]
    ]


def test_a_cycle_gives_no_chain_through_the_target(project):
    project.write(
        {
            "a.cpp": '#include "x.h"\n',
            "x.h": '#pragma once\n#include "y.h"\n',
            "y.h": '#pragma once\n#include "x.h"\n',
        }
    ).database()
    assert chains(project.json("why", "a.cpp", "x.h")) == [[("a.cpp", 1), ("x.h", None)]]
    assert [file["path"] for file in project.json("who", "x.h")["files"]] == ["a.cpp", "y.h"]


def test_an_inexact_unit_cannot_say_no(project):
    project.write({"a.cpp": '#include "generated.h"\n', "b.h": ""}).database()
    assert project.json("why", "a.cpp", "b.h")["reaches"] is None
    assert project.json("includes", "a.cpp")["complete"] is False
    assert "inexact" in project.run("deps").stderr


def test_edges_and_status_agree(built):
    edges = built.json("edges")["edges"]
    assert {"from": "src/switch.h", "to": "src/fancy.h", "line": 3, "origin": "scan"} in edges
    assert {"from": "unbuilt/old.h", "to": "src/util.h", "line": 1, "origin": "text"} in edges
    status = built.json("status")
    assert [status[key] for key in ("maps", "units", "files", "edges", "problems")] == [0, 2, 9, 9, []]
    assert len(edges) == 9


def test_files_puts_the_best_match_first(built):
    assert built.json("files", "OL")["files"] == ["unbuilt/old.h", "unbuilt/old.cpp", "src/tool.cpp"]


def test_a_file_can_be_named_in_several_ways(built):
    for name in (built.root / "src/base.h", (built.root / "src/base.h").as_uri(), "src/base.h", "base.h"):
        assert built.json("who", name)["file"] == "src/base.h"
    assert built.json("who", "./base.h", "--root", "..", cwd=built.root / "src")["file"] == "src/base.h"


def test_unknown_and_ambiguous_files_are_refused_with_candidates(built):
    assert "did you mean src/base.h?" in built.run("who", "bsae.h", status=2).stderr
    built.write({"unbuilt/base.h": ""})
    assert "src/base.h, unbuilt/base.h" in built.run("who", "base.h", status=2).stderr


def test_a_standard_header_goes_by_its_name(project):
    project.write({"a.cpp": "#include <vector>\n"}).database()
    assert project.json("why", "a.cpp", "vector")["to"].endswith("/vector")


def test_deps_is_the_same_from_a_daemon(built):
    built.daemon()
    for form in ([], ["--json"], ["base.h"]):
        here, there = (
            built.run("deps", *form, *where).stdout for where in ([], ["--socket", built.socket_path()])
        )
        assert json.loads(here) == json.loads(there) if "--json" in form else here == there
    assert [unit["files"] for unit in built.json("deps", "tool.cpp")["units"]] == [
        ["src/tool.cpp", "src/switch.h", "src/fancy.h"]
    ]


def test_make_reads_the_rules_of_deps(project):
    name = "größe $1 #2.h"
    project.write({"a b.cpp": f'#include "{name}"\n', name: ""}).database(flags=["-nostdinc"])
    project.write({"Makefile": project.run("deps").stdout + "\t@echo '$^'\n"})
    made = subprocess.run(
        [require("make"), "-s", "unit0.o"], cwd=project.root, capture_output=True, encoding="utf-8"
    )
    assert made.stdout == f"a b.cpp {name}\n"
