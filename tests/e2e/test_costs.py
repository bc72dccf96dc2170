"""cost, top, what-if and affected."""

import pytest

FILES = {
    "one.cpp": '#include "left.h"\n#include "right.h"\n',
    "two.cpp": '#include "left.h"\n#ifdef NEVER\n#include "right.h"\n#endif\n',
    "left.h": '#pragma once\n#include "big.h"\n' + "l" * 10 + "\n",
    "right.h": '#pragma once\n#include "big.h"\n' + "r" * 20 + "\n",
    "big.h": "#pragma once\n// A comment is no code.\n" + "b" * 1000 + "\n",
    "unbuilt.h": '#include "big.h"\n',
    "README.md": "",
}


@pytest.fixture
def built(project):
    return project.write(FILES).database(flags=["-nostdinc"])


def saving(result):
    return result["saves"]["units"], result["saves"]["codeBytes"]


def test_cost_gives_what_each_line_pulls_and_saves(built):
    result = built.json("cost", "left.h")
    [line] = result["includes"]
    assert (result["units"], line["line"], line["path"], line["active"]) == (2, 2, "big.h", True)
    assert line["pulls"] == {"files": 1, "codeBytes": 1000, "diskBytes": len(FILES["big.h"])}
    assert saving(line) == (1, 1000)


def test_cost_names_the_other_route_and_the_condition(built):
    assert "also through left.h:2" in built.run("cost", "right.h").stdout
    line = built.json("cost", "two.cpp")["includes"][1]
    assert (line["active"], line["path"], line["condition"], saving(line)) == (
        False,
        "right.h",
        "#ifdef NEVER",
        (0, 0),
    )


def test_an_unbuilt_file_costs_nothing(built):
    assert built.json("cost", "unbuilt.h") == {"file": "unbuilt.h", "units": 0, "includes": []}


def test_top_ranks_lines_and_headers(built):
    result = built.json("top", "--limit", 2)
    assert [(line["file"], line["line"], line["path"], saving(line)) for line in result["includes"]] == [
        ("two.cpp", 1, "left.h", (1, 1010)),
        ("left.h", 2, "big.h", (1, 1000)),
    ]
    assert [(header["path"], header["units"], saving(header)) for header in result["headers"]] == [
        ("big.h", 2, (2, 2000)),
        ("left.h", 2, (2, 1020)),
    ]


def test_top_can_keep_to_one_header(built):
    lines = built.json("top", "--header", "big.h")["includes"]
    assert [(line["file"], saving(line)) for line in lines] == [("left.h", (1, 1000)), ("right.h", (0, 0))]


def test_what_if_measures_lines_together_and_writes_nothing(built):
    assert saving(built.json("what-if", "right.h:2")) == (0, 0)
    assert saving(built.json("what-if", "right.h:2", "left.h:2", "left.h:2")) == (2, 2000)
    assert (built.root / "left.h").read_text() == FILES["left.h"]


def test_what_if_equals_deleting_the_line(built):
    saves, before = built.json("what-if", "left.h:2")["saves"], built.json("top")["build"]
    after = built.write({"left.h": FILES["left.h"].replace('#include "big.h"\n', "")}).json("top")["build"]
    assert all(saves[size] == before[size] - after[size] for size in ("codeBytes", "diskBytes"))


def test_what_if_can_be_negative(project):
    project.write(
        {
            "a.cpp": '#include "lean.h"\n#ifndef LEAN\n#include "big.h"\n#endif\n',
            "lean.h": "#define LEAN\n",
            "big.h": FILES["big.h"],
        }
    ).database()
    assert saving(project.json("what-if", "a.cpp:1"))[1] == -1000
    assert "adds 1.0 kB" in project.run("what-if", "a.cpp:1").stdout


@pytest.mark.parametrize(
    "place, message",
    [
        ("left.h", "not FILE:LINE"),
        ("left.h:0", "not FILE:LINE"),
        ("left.h:3", "left.h: "),
        ("lfet.h:2", "did you mean left.h"),
    ],
)
def test_what_if_refuses_a_bad_place(built, place, message):
    assert message in built.run("what-if", place, status=2).stderr


def test_affected_passes_over_files_that_nothing_reads(built):
    result = built.json("affected", "right.h", "README.md", "gone.txt", "unbuilt.h")
    assert (result["units"], result["unread"]) == (["one.cpp"], ["README.md", "gone.txt", "unbuilt.h"])


@pytest.mark.parametrize(
    "names, units",
    [
        ("", ""),
        ("big.h\r\nREADME.md\r\n", "one.cpp\ntwo.cpp\n"),
        ("README.md\0two.cpp\0", "two.cpp\n"),
        ('"\\162ight.h"\n', "one.cpp\n"),
    ],
)
def test_affected_reads_what_git_prints(built, names, units):
    assert built.run("affected", input=names).stdout == units


def test_a_deleted_header_affects_the_units_that_still_include_it(built):
    (built.root / "right.h").unlink()
    assert built.json("affected", "right.h")["units"] == ["one.cpp"]


def test_affected_can_name_one_unit_for_each_header(built):
    assert built.json("affected", "big.h", "--one-per-header")["units"] == ["one.cpp"]
    assert built.json("affected", "big.h", "two.cpp", "--one-per-header")["units"] == ["two.cpp"]


def test_affected_gives_the_recorded_build_time(built):
    built.write({".ninja_log": "# ninja log v5\n0\t1500\t0\tunit0.o\t1\n100\t2100\t0\tunit1.o\t2\n"})
    assert built.json("affected", "big.h")["rebuild"] == {"milliseconds": 3500, "units": 2}
    assert "3.5 s" in built.run("affected", "big.h").stderr


@pytest.mark.parametrize(
    "command", [["cost", "left.h"], ["top"], ["deps"], ["what-if", "left.h:2"], ["affected", "big.h"]]
)
def test_costs_say_how_to_get_a_database(project, command):
    assert "CMAKE_EXPORT_COMPILE_COMMANDS" in project.write(FILES).run(*command, status=2).stderr
