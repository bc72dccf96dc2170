"""`cut`: the fewest lines that free a file, or the build, of a header."""

import pytest


def header(*includes, code=""):
    return "#pragma once\n" + "".join(f'#include "{name}"\n' for name in includes) + code


@pytest.fixture
def diamond(project):
    return project.write({
        "big.h": header(code="int big[1000];\n"),
        "left.h": header("big.h", code="int left;\n"),
        "right.h": header("big.h", code="int right;\n"),
        "both.h": header("left.h", "right.h"),
        "one.cpp": '#include "left.h"\n',
        "two.cpp": '#include "left.h"\n#include "right.h"\n',
        "three.cpp": '#include "both.h"\n',
        "direct.cpp": '#include "big.h"\n',
        "free.cpp": "int free;\n",
    }).database()


def lines_of(cut):
    return [f"{line['file']}:{line['line']}" for line in cut["remove"]]


def test_a_file_is_freed_by_the_fewest_lines(diamond):
    [cut] = diamond.json("cut", "big.h", "--from", "three.cpp")["cuts"]
    assert lines_of(cut) == ["three.cpp:1"]
    cuts = diamond.json("cut", "big.h", "--from", "both.h")["cuts"]
    assert [lines_of(cut) for cut in cuts] == [["left.h:2", "right.h:2"], ["both.h:2", "both.h:3"]]
    for cut in cuts:
        assert cut["saves"] == diamond.query("whatIf", remove=cut["remove"])["saves"]


def test_the_build_gets_the_best_one_two_and_three_lines(diamond):
    cuts = diamond.json("cut", "big.h")["cuts"]
    assert [(len(cut["remove"]), cut["unitsFreed"]) for cut in cuts] == [(1, 1), (2, 3), (3, 4)]
    assert lines_of(cuts[2]) == ["direct.cpp:1", "left.h:2", "right.h:2"]
    assert cuts[2]["saves"]["codeBytes"] == 4 * len("intbig[1000];")
    assert "frees 4 units" in diamond.run("cut", "big.h").stdout


def test_no_cut_says_why(diamond):
    assert "free.cpp does not see big.h" in diamond.run("cut", "big.h", "--from", "free.cpp").stdout
    diamond.database(flags=["-include", "big.h"])
    result = diamond.json("cut", "big.h", "--from", "one.cpp")
    assert (result["cuts"], result["reaches"]) == ([], True)
    assert diamond.json("cut", "big.h")["cuts"] == []


def test_bad_arguments_are_refused(diamond):
    assert "big.h" in diamond.run("cut", "bigg.h", status=2).stderr
    assert "the same" in diamond.run("cut", "big.h", "--from", "big.h", status=2).stderr
