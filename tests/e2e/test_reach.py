"""The command lines of who, why and deps."""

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


@pytest.mark.parametrize("command, method, params", [
    ("who base.h --direct", "whoIncludes", {"file": "base.h", "directOnly": True}),
    ("who base.h --unit main.cpp", "whoIncludes", {"file": "base.h", "unit": "main.cpp"}),
    ("includes switch.h --unit tool.cpp", "includes", {"file": "switch.h", "unit": "tool.cpp"}),
    ("why switch.h fancy.h --unit main.cpp", "why", {"from": "switch.h", "to": "fancy.h", "unit": "main.cpp"}),
])
def test_options_become_params(built, command, method, params):
    assert built.json(*command.split()) == built.query(method, **params)


def test_a_file_can_be_named_by_its_path_or_from_the_current_folder(built):
    for name in (built.root / "src/base.h", (built.root / "src/base.h").as_uri()):
        assert built.json("who", name)["file"] == "src/base.h"
    assert built.json("who", "./base.h", "--root", "..", cwd=built.root / "src")["file"] == "src/base.h"


def test_an_inexact_unit_is_noted_on_stderr(project):
    assert "inexact" in project.write({"a.cpp": '#include "generated.h"\n'}).database().run("deps").stderr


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
