"""The command lines of top, what-if, affected and cut."""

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


def test_what_if_measures_lines_together_and_writes_nothing(built):
    assert saving(built.json("what-if", "right.h:2")) == (0, 0)
    assert saving(built.json("what-if", "right.h:2", "left.h:2", "left.h:2")) == (2, 2000)
    assert (built.root / "left.h").read_text() == FILES["left.h"]


@pytest.mark.parametrize("place", ["left.h", "left.h:0"])
def test_what_if_refuses_a_bad_place(built, place):
    assert "not FILE:LINE" in built.run("what-if", place, status=2).stderr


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


@pytest.mark.parametrize("command, method, params", [
    ("top --header big.h --limit 1", "top", {"header": "big.h", "limit": 1}),
    ("affected big.h --one-per-header", "affected", {"files": ["big.h"], "onePerHeader": True}),
    ("cut big.h --from two.cpp", "cut", {"header": "big.h", "from": "two.cpp"}),
])
def test_options_become_params(built, command, method, params):
    assert built.json(*command.split()) == built.query(method, **params)
