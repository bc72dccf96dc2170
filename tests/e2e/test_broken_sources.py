"""Broken and runaway sources are problems with a file and a line; the scan goes on."""

import os

import pytest
from conftest import cap_resources

DOUBLING = "#define L0 1+\n" + "".join(f"#define L{n + 1} L{n} L{n}\n" for n in range(40))
BROKEN = {
    "missing header": ('\n#include "generated.h"\n', 2, '"generated.h" was not found'),
    "error directive": ("#error not for this target\n", 1, "#error not for this target"),
    "unclosed if": ("\n#if 1\n", 2, "#if without #endif"),
    "stray endif": ("#endif\n", 1, "#endif without #if"),
    "unclosed comment": ("int a;\n/* \n", 2, "never closed"),
    "bad condition": ("#if 1 +\n#endif\n", 1, "incomplete"),
    "division by zero": ("#if 1 / 0\n#endif\n", 1, "divides by zero"),
    "bad computed include": ("#include NOTHING\n", 1, "expects"),
    "counter": ("#if __COUNTER__ == 2\n#endif\n", 1, "__COUNTER__"),
    "line in a long directive": ("#if 1 && \\\n __LINE__ == 2\n#endif\n", 1, "__LINE__"),
    "fifo": ('#include "pipe.h"\n', 1, "is not a regular file"),
    "device": ('#include "/dev/zero"\n', 1, "is not a regular file"),
    "link loop": ('#include "loop.h"\n', 1, "was not found"),
    "huge file": ('#include "huge.h"\n', 1, "limit of 256 MiB"),
    "expansion bomb": (DOUBLING + "#if L40 1\n#endif\n", 42, "limit of 2000000 tokens"),
    "deep brackets": ("#if " + "(" * 100_000 + "\n#endif\n", 1, "limit of 512 levels"),
    "deep arguments": ("#define F(x) x\n#if " + "F(" * 600 + "1" + ")" * 600 + "\n#endif\n", 2, "limit of 512 levels"),
}
RUNAWAY = {
    "recursion": ('#include "bad.h"\n#include "bad.h"\n', "limit of 200 nested includes"),
    "doubling": ('#if __INCLUDE_LEVEL__ < 60\n#include "bad.h"\n#include "bad.h"\n#endif\n', "limit of 500000 files"),
    "many directives": ("#if 0\n" + "#undef A\n" * 10_000 + "#elif __INCLUDE_LEVEL__ < 60\n"
                        '#include "bad.h"\n#include "bad.h"\n#endif\n', "limit of 100000000 directives"),
    "many expansions": ("#define LONG y ## " + "x" * 1_000_000 + "\n" + "#if LONG\n#endif\n" * 200,
                        "limit of 100000000 expanded tokens"),
}


def scan_with(project, header):
    project.write({"main.cpp": '#include "bad.h"\n#include "after.h"\n', "good.cpp": '#include "after.h"\n',
                   "after.h": "", "bad.h": header, "huge.h": ""}).database()
    os.mkfifo(project.root / "pipe.h")
    os.symlink("loop.h", project.root / "loop.h")
    os.truncate(project.root / "huge.h", 300 << 20)
    units = {unit["file"]: unit for unit in project.json("deps", preexec_fn=cap_resources)["units"]}
    assert units["good.cpp"]["exact"] and not units["main.cpp"]["exact"]
    problems = project.json("status", preexec_fn=cap_resources)["problems"]
    return units["main.cpp"], [problem for problem in problems if problem["path"] == "bad.h"]


@pytest.mark.parametrize("name", BROKEN)
def test_a_fault_is_a_problem_and_the_unit_goes_on(project, name):
    header, line, message = BROKEN[name]
    unit, [problem] = scan_with(project, header)
    assert "after.h" in unit["files"]
    assert problem["line"] == line and message in problem["message"]


@pytest.mark.parametrize("name", RUNAWAY)
def test_a_runaway_unit_stops_at_a_stated_limit(project, name):
    header, message = RUNAWAY[name]
    _, [problem] = scan_with(project, header)
    assert message in problem["message"]


@pytest.mark.parametrize("save", [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.replace("\n", "\r").encode(),
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    lambda text: text.encode("latin-1"),
    lambda text: text.rstrip().encode(),
], ids=["crlf", "cr", "bom", "utf-16le", "utf-16be", "latin-1", "no final newline"])
def test_sources_as_people_save_them_give_the_same_answers(project, save):
    files = {"main.cpp": '#include "a.h" // größe\n#if 0\n#include "no.h"\n#endif\n#include "b.h"\n',
             "a.h": "#pragma once\n/* é */ int a;\n#define \\\n B\n",
             "b.h": '#ifdef B\n#include "a.h"\nint b;\n#endif\n'}

    def answers():
        return [(row["line"], row["active"], row["pulls"]["codeBytes"], row["saves"]["codeBytes"])
                for row in project.json("cost", "main.cpp")["includes"]]

    project.write({name: save(text) for name, text in files.items()}).database()
    assert answers() == [(1, True, 5, 0), (3, False, 0, 0), (5, True, 10, 5)]
