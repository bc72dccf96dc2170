"""The rules `missing-include` and `unused-include`. The oracle is a build that leaks nothing."""

import json
import subprocess

import pytest
from client import EDITOR
from conftest import require
from test_diff import commit
from traps import padding

ONCE = "#pragma once\n"
BOTH = '[check]\nenable = ["missing-include", "unused-include"]\n'
WIDGET = {"widget.h": ONCE + "struct Widget { int size; };\n"}
STRICT = ["-std=c++17", "-stdlib=libc++", "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES", "-fsyntax-only", "-w", "-xc++"]


def findings(project, *flags):
    return [(one["rule"], f"{one['file']}:{one['line']}", one["message"])
            for one in project.json("check", *flags, status=None)["findings"]]


def compiles_strictly(project, name):
    done = subprocess.run([require("clang++-19"), *STRICT, name], cwd=project.root, capture_output=True)
    return done.returncode == 0


def mend(project):
    patch = project.run("check", "--diff", status=1).stdout
    subprocess.run([require("git"), "apply"], cwd=project.root, input=patch.encode(), check=True)


FRAGILE = {
    "a leak": ({"a.cpp": "#include <iomanip>\nstd::ostringstream out; auto width = std::setw(2);\n"}, ["a.cpp"], [],
               "a.cpp:2", "`std::ostringstream` needs <sstream>, which only a library's header happens to bring"),
    "a forced header": ({"pch.h": ONCE + '#include "widget.h"  // IWYU pragma: keep\n', "a.cpp": "Widget w;\n"},
                        ["a.cpp"], ["-include", "pch.h"],
                        "a.cpp:1", "`Widget` needs widget.h, which only a precompiled or forced header brings"),
    "a unity neighbour": ({"a.cpp": '#include "widget.h"\nWidget one;\n', "b.cpp": "Widget other;\n",
                           "all.cpp": '#include "a.cpp"\n#include "b.cpp"\n'}, ["all.cpp"], [],
                          "b.cpp:1", "`Widget` needs widget.h, which only what was read before this file brings"),
    "an order": ({"box.h": ONCE + "struct Box { Widget widget; };\n",
                  "a.cpp": '#include "widget.h"\n#include "box.h"\nBox box; Widget widget;\n'}, ["a.cpp"], [],
                 "box.h:2", "`Widget` needs widget.h, which only what was read before this file brings"),
}


@pytest.mark.parametrize("files, units, flags, place, message", FRAGILE.values(), ids=FRAGILE)
def test_a_fragile_include_is_found_and_mended(project, files, units, flags, place, message):
    project.write({**WIDGET, **files}).database(units, ["-std=c++17", *flags])
    name = place.split(":")[0]
    assert findings(project) == [] and not compiles_strictly(project, name)
    assert findings(project.write({".includelens.toml": BOTH})) == [("missing-include", place, message)]
    mend(project)
    assert findings(project) == [] and compiles_strictly(project, name)


SOUND = {
    "through an own header": {"a.cpp": '#include "box.h"\nBox box; Widget w; std::set<int> s;\n',
                              "box.h": ONCE + '#include <set>\n#include "widget.h"\n'
                                              "struct Box { Widget w; std::set<int> s; };\n"},
    "declared before its definition was read": {"a.cpp": '#include "widget.h"\n#include "box.h"\nBox b; Widget w;\n',
                                                "box.h": ONCE + "struct Widget;\nstruct Box { Widget make(); };\n"},
    "in a skipped branch": {"a.cpp": "#ifdef _WIN32\n#include <set>\nstd::set<int> s;\n#endif\n"},
    "a table": {"a.cpp": '#include "widget.h"\nWidget all[] = {\n#include "rows.inc"\n};\n',
                "rows.inc": "Widget{1},\n"},
    "an inline part": {"a.cpp": '#include "box.h"\nBox box;\n',
                       "box-inl.h": ONCE + "inline int Box::f() { return 1; }\n",
                       "box.h": ONCE + 'struct Box { int f(); };\n#include "box-inl.h"  // IWYU pragma: keep\n'},
    "a macro that the includer may set": {"a.cpp": '#define FAST\n#include "mode.h"\nint m = mode;\n',
                                          "mode.h": ONCE + "#ifdef FAST\nenum { mode };\n#endif\n"},
    "forbidden by a pragma": {"a.cpp": "// IWYU pragma: no_include <sstream>\n#include <iomanip>\n"
                                       "std::ostringstream out; auto width = std::setw(2);\n"},
    "used only in another configuration": {"a.cpp": '#include "widget.h"\n#ifdef DEBUG\nWidget w;\n#endif\n'},
    "handled only in another configuration": {
        "a.cpp": '#include "make.h"\n#include "widget.h"\nauto* made = make();\n'
                 "#ifdef DEBUG\nauto copy = *made;\n#endif\n",
        "make.h": ONCE + "struct Widget;\nWidget* make();\n"},
    "for a member of an object whose class is not named": {
        "a.cpp": '#include "a.h"\n#include "job.h"\n'
                 "void Pool::run() { for (auto& job : jobs) job.second->startNow(); }\n",
        "a.h": ONCE + '#include <map>\n#include "shop.h"\n'
                      "class Pool { void run(); std::map<int, Shop::JobPointer> jobs; };\n",
        "shop.h": ONCE + '#include "job.h"\nstruct Shop { using JobPointer = Job*; };\n',
        "job.h": ONCE + "struct Job { void startNow(); };\n"},
    "with an operator that is not named": {
        "a.cpp": '#include "print.h"\n#include "widget.h"\nint shown = 1 << Widget{};\n',
        "print.h": ONCE + '#include "widget.h"\nint operator<<(int, Widget);\n'},
    "bringing a registration to its includers": {
        "a.cpp": '#include "api.h"\nint a = api();\n', "api.h": ONCE + '#include "all.h"\nint api();\n',
        "all.h": ONCE + '#include "enrol.h"\nstruct All {};\n', "enrol.h": ONCE + "int f();\nstatic int on = f();\n"},
    "for a later header's other configuration": {
        "a.cpp": '#include "widget.h"\n#include "box.h"\nBox box;\n',
        "box.h": ONCE + "struct Box {\n#ifdef DEBUG\n  Widget widget;\n#endif\n};\n"},
    "setting a macro in time, in a header": {
        "a.cpp": '#include "api.h"\nint a = api;\n', "options.h": ONCE + "#define FAST\n",
        "api.h": ONCE + '#include "options.h"\n#include "mode.h"\n#include "late.h"\nenum { api = mode + late };\n',
        "mode.h": ONCE + "#ifdef FAST\nenum { mode };\n#endif\n",
        "late.h": ONCE + '#include "options.h"\n#ifdef FAST\nenum { late };\n#endif\n'},
    "setting a macro for a later header": {"a.cpp": '#include "options.h"\n#include "mode.h"\nint m = mode;\n',
                                           "options.h": ONCE + "#define FAST\n",
                                           "mode.h": ONCE + "#ifdef FAST\nenum { mode };\n#endif\n"},
}


@pytest.mark.parametrize("files", SOUND.values(), ids=SOUND)
def test_sound_code_has_no_finding(project, files):
    assert findings(project.write({**WIDGET, **files, ".includelens.toml": BOTH}).database(["a.cpp"])) == []


@pytest.mark.parametrize("header", ["slice.h", "parts.h"])
def test_a_name_that_a_librarys_macro_declares_is_a_use(project, header):
    project.write({f"../lib/{header}": ONCE + "#define NAME slice\nnamespace lib { int NAME(int); }\n",
                   "a.cpp": f"#include <{header}>\nint a = lib::slice(1);\n", ".includelens.toml": BOTH})
    assert findings(project.database(["a.cpp"], ["-isystem", "../lib"])) == []


def test_a_setting_asks_for_direct_includes(project):
    project.write({**WIDGET, **SOUND["through an own header"], ".includelens.toml": BOTH + "directIncludes = true\n"})
    assert [message for _, _, message in findings(project.database())] == [
        "`Widget` needs widget.h, which this file does not include itself",
        "`std::set` needs <set>, which this file does not include itself"]
    mend(project)
    assert findings(project) == []


def test_an_unused_include_goes_and_its_users_get_it(project):
    project.write({**WIDGET, "api.h": ONCE + '#include "widget.h"\nint api();\n', ".includelens.toml": BOTH,
                   "a.cpp": '#include "api.h"\nWidget w{api()};\n'}).database()
    assert findings(project) == [("unused-include", "api.h:2", 'this file uses nothing from "widget.h"')]
    rules = json.loads(project.run("check", "--format", "sarif", status=1).stdout)["runs"][0]["results"]
    assert [result["ruleId"] for result in rules] == ["unused-include"]
    mend(project)
    assert findings(project) == [] and compiles_strictly(project, "a.cpp")


@pytest.mark.parametrize("mark, end", [("", "\n"), ("\ufeff", "\r\n")])
def test_the_patch_has_only_the_lines_that_change(project, mark, end):
    lines = ["// A part.", "", "#include <set>", "", '#include "widget.h"', "", '#include "box.h"', "", "Box b;", "",
             "Widget w;", ""]
    project.write({**WIDGET, "box.h": ONCE + "struct Box {};\n", ".includelens.toml": BOTH,
                   "a.cpp": (mark + end.join(lines)).encode()}).database()
    patch = project.run("check", "--diff", status=1).stdout.splitlines()[2:]
    assert [line for line in patch if line.startswith(("+", "-"))] == ["-#include <set>", "-"]


def test_one_patch_mends_what_it_leaves_unused(project):
    project.write({**WIDGET, "box.h": ONCE + "struct Box { Widget widget; };\n", ".includelens.toml": BOTH,
                   "a.cpp": '#include "widget.h"\n#include "box.h"\nBox box;\n'}).database()
    assert [rule for rule, _, _ in findings(project)] == ["missing-include"]
    mend(project)
    assert findings(project) == [] and (project.root / "a.cpp").read_text() == '#include "box.h"\nBox box;\n'


def test_the_patch_keeps_a_line_that_an_includer_may_rely_on(project):
    project.write({**WIDGET, "api.h": ONCE + '#include "widget.h"\nint api();\n', ".includelens.toml": BOTH,
                   "make.h": ONCE + "struct Widget;\nWidget* make();\n",
                   "a.cpp": '#include "api.h"\n#include "make.h"\nint a = api();\n'
                            "#ifdef DEBUG\nauto copy = *make();\n#endif\n"}).database()
    assert [place for _, place, _ in findings(project)] == ["api.h:2"]
    assert project.run("check", "--diff", status=1).stdout == ""


def test_only_new_findings_count_against_a_base(project):
    old = '#include <iomanip>\n#include "spare.h"\nstd::ostringstream out; auto width = std::setw(2);\n'
    commit(project, {"a.cpp": old, "spare.h": ONCE + padding("spare"), ".includelens.toml": BOTH})
    assert len(findings(project)) == 2 and findings(project, "--base", "HEAD") == []
    project.write({"a.cpp": "\n" + old + "std::locale here;\n"})
    assert [message[:13] for _, _, message in findings(project, "--base", "HEAD")] == ["`std::locale`"]


@pytest.mark.parametrize("rule, new_text", [("missing-include", "#include <sstream>\n"), ("unused-include", "")])
def test_the_editor_has_a_quick_fix(project, rule, new_text):
    project.write({**WIDGET, ".includelens.toml": BOTH, "a.cpp":
                   '#include <iomanip>\n#include "widget.h"\nstd::ostringstream out; auto width = std::setw(2);\n'})
    editor = project.database().editor("a.cpp", capabilities=EDITOR)
    published = editor.expect("textDocument/publishDiagnostics", lambda params: len(params["diagnostics"]) == 2)
    [found] = [one for one in published["diagnostics"] if one["code"] == rule]
    [action] = editor.request("textDocument/codeAction", {
        **editor.document("a.cpp"), "range": found["range"], "context": {"diagnostics": [found], "only": ["quickfix"]}})
    editor.execute(action["command"])
    [edits] = editor.expect("workspace/applyEdit")["edit"]["changes"].values()
    assert [edit["newText"] for edit in edits] == [new_text]
