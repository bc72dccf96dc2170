"""Advice adds no line that a reviewer would question, leads on where it has no patch, and applies with git."""

import json
import subprocess

import pytest
from conftest import PROGRAM, output_of, require
from test_diff import git
from test_measure import event
from test_split import BULK, HEAVY, INCLUDES, LIGHT, apply_split, write_program
from traps import padding

ONCE = "#pragma once\n"


def users_of(header, use="int used = api();", count=3):
    return {f"{header[:-2]}{number}.cpp": f'#include "{header}"\n{use}\n'.replace("used", f"used{number}")
            for number in range(count)}


def changed_lines(project, *flags):
    patch = project.json("advise", "--diff", *flags)["patch"]
    return [line for line in patch.splitlines() if line[:2] in ("+#", "-#")]


@pytest.mark.parametrize("between, used_under, added", [
    ("", "#if TRACING", []),
    ("", "#if VERBOSE", ["+#include <set>"]),
    ("#undef TRACING\n#define TRACING 1\n", "#if TRACING", ["+#include <set>"]),
], ids=["the same condition", "another", "a changed one"])
def test_a_name_beside_its_conditional_include(project, between, used_under, added):
    source = f'#include "api.h"\n#if TRACING\n#include <set>\n#endif\n{between}{used_under}\nstd::set<int> s;\n#endif\n'
    source += "int traced = api();\n"
    project.write({"api.h": ONCE + "#include <set>\nint api();\n", **users_of("api.h"), "trace.cpp": source})
    assert changed_lines(project.database()) == ["-#include <set>", *added]


def test_a_condition_around_a_whole_file_does_not_free_its_includes(project):
    source = "#ifndef LITE\n#include <iostream>\nvoid warn() { std::cerr << 1; }\n#endif\n"
    assert changed_lines(project.write({"a.cpp": source}).database(), "a.cpp") == []


def test_only_a_header_that_another_file_gains_is_said_to_move(project):
    project.write({"inner.h": ONCE + "struct Inner {};\n", "outer.h": ONCE + '#include "inner.h"\n' + padding("outer"),
                   "api.h": ONCE + '#include "outer.h"\nint api();\n', **users_of("api.h"),
                   "b.cpp": '#include "api.h"\nInner inner; int b = api();\n'}).database()
    assert [piece["summary"] for piece in project.json("advise", "api.h")["advice"]] == [
        'Remove "outer.h" from api.h:2; add includes or declarations to 1 file']


@pytest.mark.parametrize("definition, added", [
    ("constexpr int twice(int n) { return 2 * n; }\nstatic int four = twice(2);\n", 0),
    ("int enrol();\nstatic int enrolled = enrol();\n", 3),
], ids=["an unused variable", "a registration"])
def test_verifying_takes_back_an_include_that_nothing_asks_for(project, definition, added):
    project.write({"ids.h": ONCE + definition, "outer.h": ONCE + '#include "ids.h"\n' + padding("outer"),
                   "api.h": ONCE + '#include "outer.h"\nint api();\n', **users_of("api.h")}).database()
    assert changed_lines(project, "api.h").count('+#include "ids.h"') == 3
    assert changed_lines(project, "api.h", "--verify") == ['-#include "outer.h"'] + ['+#include "ids.h"'] * added


@pytest.mark.parametrize("user, changes", [("", ['-#include "colour.h"']), ("int RGB(int);\n", [])])
def test_an_undefined_macro_matters_only_to_files_that_write_it(project, user, changes):
    project.write({"colour.h": ONCE + "#ifdef RGB\n#undef RGB\n#endif\n" + padding("colour"),
                   "api.h": ONCE + '#include "colour.h"\nint api();\n',
                   "draw.cpp": '#include "api.h"\nint drawn = api();\n' + user})
    assert changed_lines(project.database()) == changes


@pytest.mark.parametrize("rest", ["", "#else\nint extra;\n"])
def test_a_source_within_a_condition_is_repaired_within_it(project, rest):
    write_program(project, f"{ONCE}{INCLUDES}{LIGHT}{HEAVY}", "Point().x", "Mesh().bulk.size")
    guarded = f'#ifndef LITE\n#include "shapes.h"\nint extra = sizeof(Mesh);\n{rest}#endif\n'
    project.write({"optional.cpp": guarded}).database()
    assert apply_split(project, "--verify")["verified"]
    lines = (project.root / "optional.cpp").read_text().splitlines()
    assert lines[0] == "#ifndef LITE" and '#include "shapes_mesh.h"' in lines[1:3]


def test_advice_is_chosen_by_seconds_once_they_are_measured(project):
    project.write({"slow.h": ONCE + padding("slow"), "large.h": ONCE + padding("large") * 9,
                   "a.cpp": '#include "large.h"\n', "b.cpp": '#include "slow.h"\n'}).database(flags=["-nostdinc"])
    assert changed_lines(project, "--limit", "1") == ['-#include "large.h"']
    traces = [[event("Source", 0, 10, "./large.h"), event("Frontend", 0, 20)],
              [event("Source", 0, 2000, "./slow.h"), event("Frontend", 0, 2010)]]
    project.write({f"unit{at}.json": json.dumps({"traceEvents": events}) for at, events in enumerate(traces)})
    project.run("measure")
    assert changed_lines(project, "--limit", "1") == ['-#include "slow.h"']


def test_a_header_that_changes_often_weighs_more(project):
    project.write({"busy.h": ONCE + padding("busy") * 4, "large.h": ONCE + padding("large") * 5,
                   "a.cpp": '#include "large.h"\n', "b.cpp": '#include "busy.h"\n'}).database(flags=["-nostdinc"])
    assert changed_lines(project, "--limit", "1") == ['-#include "large.h"']
    git(project, "init")
    git(project, "add", ".")
    for number in range(50):
        project.write({"busy.h": ONCE + padding("busy") * 4 + f"// {number}\n"})
        git(project, "commit", "-am", "A change")
    assert changed_lines(project, "--limit", "1") == ['-#include "busy.h"']


def test_what_verifying_refused_is_not_offered_again(project):
    """Nothing shows the need, and too many sources have it for each to be repaired."""
    counted = {f"user{number}.cpp": f'#include "api.h"\nint id{number} = api() + __COUNTER__;\n' for number in range(5)}
    api = ONCE + '#include "ids.h"\nint api();\n'
    project.write({"ids.h": ONCE + "enum { firstId = __COUNTER__ };\n" + padding("ids") * 99, "api.h": api, **counted,
                   **users_of("api.h", count=9)}).database()
    assert len(project.json("advise")["advice"]) == 1
    assert [piece["verified"] for piece in project.json("advise", "--verify")["advice"]] == [False]
    assert project.json("advise")["advice"] == []
    [kept] = project.json("advise", "api.h")["kept"]
    assert kept["reason"].startswith("verifying refused to remove it: user")
    project.write({name: "" for name in counted})
    assert [piece["verified"] for piece in project.json("advise", "--verify")["advice"]] == [True]
    assert len(project.json("advise")["advice"]) == 1


TIMER = ONCE + """#include "bulk.h"
class Timer {
public:
  int elapsed() const;
  @
private:
  Bulk start = {};
};
"""


@pytest.mark.parametrize("more, needed_by", [
    ("", [("start", 8, "privateMember")]),
    ("int zero() const { return Bulk().size; }", [("zero", 6, "functionBody"), ("start", 8, "privateMember")]),
    ("Bulk operator()(); Bulk last;", [("operator()", 6, "other"), ("last", 6, "member"),
                                       ("start", 8, "privateMember")]),
    ("Bulk a; Bulk b; Bulk c;", []),
])
def test_the_few_declarations_that_hold_an_include(project, more, needed_by):
    project.write({"bulk.h": BULK, "timer.h": TIMER.replace("@", more),
                   **users_of("timer.h", "Timer used;")}).database()
    [include] = project.json("uses", "timer.h")["includes"]
    assert [(one["declaration"], one["line"], one["kind"]) for one in include.get("neededBy", [])] == needed_by
    assert [one for lead in project.json("advise")["leads"] for one in lead["neededBy"]] == include.get("neededBy", [])
    if not more:
        lead = "needed only by the private member `start`"
        assert lead in project.run("uses", "timer.h").stdout and lead in project.run("advise").stdout
        assert lead in project.editor("timer.h").hover("timer.h", 2)


def test_a_lead_tells_namesakes_apart(project):
    project.write({"bulk.h": BULK, "timer.h": '#pragma once\n#include "bulk.h"\nvoid f(Bulk);\nvoid f(Bulk, int);\n',
                   **users_of("timer.h", "int used;")}).database()
    assert "needed only by `f` at line 3 and `f` at line 4" in project.run("uses", "timer.h").stdout


@pytest.mark.parametrize("name, before, after", [
    ("CMakeLists.txt", "add_library(a\n  main.cpp\n  shapes.h\n)\n",
     "add_library(a\n  main.cpp\n  shapes.h\n  shapes_mesh.h\n)\n"),
    ("CMakeLists.txt", 'set(ALL\r\n\tbulk.h\r\n\t"${TOP}/shapes.h")\r\n',
     'set(ALL\r\n\tbulk.h\r\n\t"${TOP}/shapes.h"\r\n\t"${TOP}/shapes_mesh.h")\r\n'),
    ("CMakeLists.txt", "install(FILES bulk.h shapes.h DESTINATION x)\n",
     "install(FILES bulk.h shapes.h shapes_mesh.h DESTINATION x)\n"),
    ("CMakeLists.txt", "set(MAIN shapes.h)\nconfigure_file(shapes.h copy.h)\n# add_library(a shapes.h)\n", None),
    ("meson.build", "all = files(\n  'shapes.h',\n)\n", "all = files(\n  'shapes.h',\n  'shapes_mesh.h',\n)\n"),
    ("meson.build", "all = ['main.cpp', 'shapes.h']\n", "all = ['main.cpp', 'shapes.h', 'shapes_mesh.h']\n"),
])
def test_a_new_header_joins_the_list_that_has_the_old_one(project, name, before, after):
    write_program(project, f"{ONCE}{INCLUDES}{LIGHT}{HEAVY}", "Point().x", "Mesh().bulk.size").write({name: before})
    patch = project.json("split", "shapes.h", "--public", "--diff")["patch"]
    subprocess.run([require("git"), "apply"], cwd=project.root, input=patch.encode(), check=True)
    assert (project.root / name).read_bytes().decode() == (after or before)


def test_a_stream_operator_that_many_use_stays_with_its_type(project):
    header = (f"{ONCE}#include <ostream>\n{INCLUDES}{LIGHT}{HEAVY}"
              "inline std::ostream& operator<<(std::ostream& out, Point point) { return out << point.x; }\n")
    show = ONCE + '#include <ostream>\n#include "shapes.h"\ninline void show(std::ostream& out) { out << Point(); }\n'
    project.write({"bulk.h": BULK + padding("more") * 400, "shapes.h": header, "show.h": show,
                   "heavy.cpp": '#include "shapes.h"\nMesh mesh;\n', **users_of("show.h", "auto used = show;", 6)})
    assert project.database().json("split", "shapes.h")["parts"][0]["names"] == ["Mesh"]


def test_a_dependent_lists_only_the_names_that_it_writes(project):
    project.write({"ui.h": ONCE + "#define API(part)\n\n// Widgets\nAPI(UI) int label();\nAPI(UI) int slider();\n",
                   "a.cpp": '#include "ui.h"\nint f() { return label(); }\n'}).database()
    assert project.json("split", "ui.h")["dependents"] == [{"path": "a.cpp", "names": ["label"]}]


@pytest.mark.parametrize("autocrlf", ["true", "false"])
@pytest.mark.parametrize("top", [".", ".."])
def test_a_series_applies_as_git_stores_the_files(project, top, autocrlf):
    files = {"bulk.h": BULK, "api.h": ONCE + '#include "bulk.h"\nint api();\n', **users_of("api.h"),
             "main.cpp": '#include "api.h"\nint api() { return 0; }\nint main() { return Bulk().size - 7; }\n'}
    project.write({name: text.replace("\n", "\r\n") for name, text in files.items()}).database()
    git(project, "init", top)
    git(project, "config", "core.autocrlf", autocrlf)
    git(project, "add", ".")
    git(project, "commit", "-m", "The start")
    series = subprocess.run([PROGRAM, "advise", "--series"], cwd=project.root, capture_output=True, check=True).stdout
    project.write({"../series": series})
    git(project, "am", "--keep-cr", str(project.root.parent / "series"))
    assert (project.root / "api.h").read_bytes() == b"#pragma once\r\nint api();\r\n"
    assert git(project, "status", "--porcelain", "--untracked-files=no") == "" and output_of(project) == ""
