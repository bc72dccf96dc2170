"""`uses` and `provides`, with real compilers and their standard libraries."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cmake_projects import compiler_path
from conftest import REPOSITORY, require

ONCE = "#pragma once\n"


def uses(project, file="a.cpp"):
    """Returns the names by include, and the header of each name that is used without one."""
    answer = project.json("uses", file)
    return ({Path(include["path"]).name: [name["name"] for name in include["names"]] for include in answer["includes"]},
            {use["name"]: Path(use["path"]).name for use in answer["indirect"]})


def includes_for(project, *arguments):
    return [header["include"] for header in project.json("provides", *arguments)["headers"]]


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_a_standard_name_is_credited_to_the_standards_header(project, compiler):
    project.write({"a.cpp": "#include <iosfwd>\n#include <algorithm>\n#include <cstring>\n#include <sstream>\n"
                            "std::string text;\nint most = std::max(1, 2) + int(strlen(\"\"));\nstd::ostream* out;\n"})
    assert uses(project.database(compiler=require(compiler))) == (
        {"iosfwd": ["std::ostream"], "algorithm": ["std::max"], "cstring": ["strlen"], "sstream": []},
        {"std::string": "string"})


def test_each_name_has_the_line_of_its_first_use(project):
    project.write({"b.h": ONCE + "struct B {};\n#define LIMIT 4\n",
                   "a.cpp": '#include "b.h"\n// LIMIT\nB one;\nB two[LIMIT];\n'}).database()
    [include] = project.json("uses", "a.cpp")["includes"]
    assert include["names"] == [{"name": "B", "line": 3}, {"name": "LIMIT", "line": 4}]
    assert "estimate" in project.run("uses", "a.cpp").stdout


OWNERS = {
    "a local of the same name": ("int count();", "int f(int count) { return count; }", []),
    "a member of a standard class": ("struct Row { void push_back(int); };",
                                     "#include <vector>\nvoid f(std::vector<int>& v) { v.push_back(1); }", []),
    "another namespace": ("namespace b { struct Pipe {}; }", "namespace a { struct Pipe {}; }\na::Pipe pipe;", []),
    "a function that is named like a namespace": ("int pipe(int*);", "namespace pipe { int x; }\nint y = pipe::x;", []),
    "a template parameter": ("struct Key {};", "template <class Key> Key same(Key key) { return key; }", []),
    "a pack of them": ("struct Keys {};", "template <class... Keys> void take(Keys... keys);", []),
    "one after braces": ("struct Key {};", "template <class Key> int f(int a = {}) { return a + Key(); }", []),
    "a class after a template's end": ("struct Key {};", "template <class Key> void f(Key) {}\nKey key;", ["Key"]),
    "a class before a template": ("struct Key {};", "struct A { Key key; template <class Key> Key f(); };", ["Key"]),
    "a string or a comment": ("struct Key {};", 'auto* text = "Key";  // Key', []),
    "a namespace alias": ("namespace longer { struct Key {}; }", "namespace l = longer;\nl::Key key;", ["l::Key"]),
    "a using-directive": ("namespace b { struct Key {}; }", "using namespace b;\nKey key;", ["Key"]),
    "an inactive branch": ("struct Key {};", "#ifdef _WIN32\nKey key;\n#endif", ["Key"]),
    "a macro's body": ("int next();", "#define NEXT next()", ["next"]),
    "an enumerator": ("enum Colour { red };", "int colour = red;", ["red"]),
}


@pytest.mark.parametrize("header, code, names", OWNERS.values(), ids=OWNERS)
def test_a_mention_is_a_use_only_if_it_means_that_header(project, header, code, names):
    project.write({"b.h": ONCE + header + "\n", "a.cpp": f'#include "b.h"\n{code}\n'}).database()
    assert uses(project)[0]["b.h"] == names


def test_a_header_that_only_defines_a_called_member_is_used(project):
    project.write({"box.h": ONCE + "struct Box { template <class T> T as(); };\n",
                   "box-inl.h": ONCE + '#include "box.h"\ntemplate <class T> T Box::as() { return T(); }\n',
                   "a.cpp": '#include "box.h"\n#include "box-inl.h"\nint f(Box box) { return box.as<int>(); }\n',
                   "b.cpp": '#include "box.h"\n#include "box-inl.h"\nBox box;\n'}).database()
    assert uses(project)[0] == {"box.h": ["Box"], "box-inl.h": ["as"]}
    assert uses(project, "b.cpp")[0] == {"box.h": ["Box"], "box-inl.h": []}


def test_a_header_stands_for_what_it_exports_and_for_its_private_headers(project):
    project.write({"lib/api.h": ONCE + '#include "open.h"  // IWYU pragma: export\n#include "detail/core.h"\n'
                                       '#include "hidden.h"\n#include "other.h"\nint api();\n',
                   "lib/open.h": "struct Open {};\n", "lib/detail/core.h": "struct Core {};\n",
                   "lib/hidden.h": '// IWYU pragma: private, include "lib/api.h"\nstruct Hidden {};\n',
                   "lib/other.h": "struct Other {};\n",
                   "a.cpp": '#include "lib/api.h"\nOpen o; Core c; Hidden h; Other x;\n'}).database(flags=["-I."])
    assert uses(project) == ({"api.h": ["Open", "Core", "Hidden"]}, {"Other": "other.h"})
    assert includes_for(project, "Core") == includes_for(project, "Hidden") == ['"lib/api.h"']


def test_provides_ranks_and_spells_for_the_asking_file(project):
    project.write({"include/ui/widget.h": ONCE + "namespace ui {\nclass Widget { void draw(); };\n}\n",
                   "include/ui/ui_fwd.h": ONCE + "namespace ui { class Widget; }\n",
                   "src/user.h": ONCE + "namespace ui { class Widget; }\n",
                   "tools/widget.h": "namespace tools { struct Widget {}; }\n",
                   "src/a.cpp": '#include <ui/ui_fwd.h>\n#include <ui/widget.h>\n#include "user.h"\n'})
    project.database(flags=["-Iinclude"])
    assert project.json("provides", "ui::Widget", "--from", "a.cpp")["headers"] == [
        {"path": "include/ui/widget.h", "include": "<ui/widget.h>", "line": 3},
        {"path": "include/ui/ui_fwd.h", "include": "<ui/ui_fwd.h>", "line": 2, "onlyDeclares": True}]
    assert includes_for(project, "Widget::draw") == ["<ui/widget.h>"]
    assert includes_for(project, "tools::Widget", "--from", "a.cpp") == ['"../tools/widget.h"']
    assert includes_for(project, "std::max") == ["<algorithm>"]
    assert includes_for(project, "memcpy") == ["<cstring>", "<string.h>"]
    assert "No header was found" in project.run("provides", "Absent").stdout
    assert "is not a name" in project.run("provides", "a + b", status=2).stderr


def test_the_names_follow_buffers_and_the_disk(project):
    project.write({"b.h": "struct Old {};\n", "a.cpp": '#include "b.h"\nOld one;\nNew two;\n'}).database()
    editing, other = project.editor("a.cpp", "b.h"), project.editor("a.cpp")

    def names(client):
        return [(name["name"], name["line"]) for name in client.ask("uses", file="a.cpp")["includes"][0]["names"]]

    assert names(editing) == names(other) == [("Old", 2)]
    editing.replace_lines("b.h", 1, 1, "struct New {};\n")
    editing.replace_lines("a.cpp", 2, 0, "\n")
    assert names(editing) == [("New", 4)]
    project.write({"b.h": "struct Old {};\nstruct New {};\n"})
    assert names(other) == [("Old", 2), ("New", 3)]
    [include] = other.request("includelens/document", other.document("a.cpp"))["includes"]
    assert (include["names"], include["needed"]) == (["Old", "New"], True)


def test_a_click_on_a_lens_explains_what_the_lens_says(project):
    bulk = "void filler(int, int, int, int, int, int, int, int);\n" * 1000
    project.write({"all.h": '#include "b.h"\n#include "c.h"\n', "b.h": "#pragma once\nstruct B {};\n" + bulk,
                   "c.h": "#pragma once\n" + bulk,
                   "a.cpp": '#include "all.h"\n#include "b.h"\n#include "c.h"\nB b;\n'}).database()
    needed, spare = [lens["command"] for lens in project.editor("a.cpp").lenses("a.cpp")[-2:]]
    assert needed["title"].endswith("needed for B") and "includes" in needed["command"]
    assert spare["title"].endswith("also included through all.h") and "why" in spare["command"]


def test_a_hover_gets_its_names_later_if_they_take_long_to_index(project):
    project.write({"b.h": "struct B {};\n" + "void filler(int, int, int, int, int, int, int, int);\n" * 90_000,
                   "a.cpp": '#include "b.h"\nB b;\n'}).database()
    client = project.editor("a.cpp")
    while "This file uses `B`" not in client.hover("a.cpp", 1):
        client.expect("workspace/codeLens/refresh")


def test_each_standard_header_has_the_names_that_are_credited_to_it(tmp_path):
    table = (REPOSITORY / "graph/names/text/standard_headers.cpp").read_text()
    entries = re.findall(r'\{"(\w+)",((?:\s*"[\w ]+")+)\}', table)
    assert len(entries) == table.count('{"')

    def names_lacking(entry):
        header, names = entry[0], re.findall(r"\w+", entry[1])
        # Some names are macros, and the compiler says of a namespace that it is one.
        code = f"#include <{header}>\n" + "".join(f"#ifndef {name}\nusing std::{name};\n#endif\n" for name in names)
        errors = subprocess.run([compiler, "-std=c++23", "-fsyntax-only", "-xc++", "-"], input=code, text=True,
                                capture_output=True, env={**os.environ, "LC_ALL": "C"}).stderr
        return [f"<{header}>: {error}" for error in re.findall(r"error: (.*)", errors) if "namespace" not in error]

    compiler = compiler_path("new g++")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        assert sum(pool.map(names_lacking, entries), []) == []
