"""`diff --base`, against real git."""

import os
import subprocess

import pytest
from conftest import Project, require


def code(size):
    """A line of that many code bytes."""
    return "x" * (size - 1) + ";\n"


BASE = {
    "a.cpp": '#include "common.h"\n' + code(10),
    "b.cpp": '#include "common.h"\n#include "old.h"\n' + code(10),
    "common.h": "#pragma once\n" + code(100),
    "old.h": '#pragma once\n#include "inner.def"\n' + code(200),
    "inner.def": code(30),
    "big.h": "#pragma once\n#ifdef MORE\n" + code(7) + "#endif\n" + code(1000),
    ".gitignore": "generated.h\n",
}
BASE_BYTES = 450


def git(project, *arguments, **variables):
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **variables}
    command = [require("git"), "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, cwd=project.root, env=environment, check=True, capture_output=True,
                          text=True).stdout.strip()


def commit(project, files, *init):
    project.write(files)
    git(project, "init", *init)
    git(project, "add", ".")
    git(project, "commit", "-m", "A revision")
    return project.database()


def causes(project, before=BASE_BYTES):
    result = project.json("diff", "--base", "HEAD")
    assert result["codeBytes"]["before"] == before
    assert result["codeBytes"]["after"] == before + sum(cause["codeBytes"] for cause in result["causes"])
    return [(c["kind"], f"{c['file']}:{c['line']}", c["path"], c["codeBytes"]) for c in result["causes"]]


@pytest.mark.parametrize("changes, expected", [
    ({}, []),
    ({"common.h": "// A comment\r\n#pragma once\r\n" + code(100)}, []),
    ({"common.h": BASE["common.h"] + code(5)}, [("edited", "common.h:3", "common.h", 10)]),
    ({"a.cpp": '#include "new.h"\n' + BASE["a.cpp"], "new.h": '#include "big.h"\n' + code(3)},
     [("added", "a.cpp:1", "new.h", 1003)]),
    ({"c.cpp": '#include "big.h"\n' + code(4)},
     [("added", "c.cpp:1", "big.h", 1000), ("newUnit", "c.cpp:1", "c.cpp", 4)]),
    ({"b.cpp": BASE["a.cpp"], "old.h": None, "inner.def": None}, [("removed", "b.cpp:2", "old.h", -230)]),
    ({"b.cpp": BASE["a.cpp"], "old.h": code(9), "inner.def": code(9)},
     [("removed", "b.cpp:2", "old.h", -230)]),
])
def test_causes_add_up_to_the_change(project, changes, expected):
    commit(project, BASE).write({name: text for name, text in changes.items() if text is not None}).database()
    for name in [name for name, text in changes.items() if text is None]:
        (project.root / name).unlink()
    assert causes(project) == expected


def test_a_macro_that_selects_other_code(project):
    commit(project, {**BASE, "a.cpp": '#include "big.h"\n'}, "--object-format=sha256")
    project.write({"a.cpp": '#define MORE\n#include "big.h"\n'})
    assert causes(project, before=1340) == [("branches", "big.h:1", "big.h", 7)]


def test_generated_files_are_the_same_on_both_sides(project):
    commit(project, {"sub/a.cpp": '#include "generated.h"\n', "sub/generated.h": code(5),
                     ".gitignore": "generated.h"})
    assert causes(Project(project.root / "sub").database(), before=5) == []


@pytest.mark.parametrize("limit, status", [("0", 1), ("9%", 1), ("10%", 0), ("10", 0), ("44B", 1),
                                           ("1 kB", 0), ("much", 2), ("nan", 2)])
def test_max_growth(project, limit, status):
    commit(project, BASE).write({"a.cpp": BASE["a.cpp"] + code(45)})
    project.run("diff", "--base", "HEAD", "--max-growth", limit, status=status)


def test_the_format_can_be_markdown(project):
    assert commit(project, BASE).run("diff", "--base", "HEAD", "--format", "markdown").stdout.startswith("### ")


def test_bad_revisions(project):
    assert "git repository" in project.write(BASE).database().run("diff", "--base", "HEAD", status=2).stderr
    commit(project, {})
    for base in ["absent", "--output=x", "HEAD:a.cpp", "^HEAD"]:
        assert "names no commit" in project.run("diff", f"--base={base}", status=2).stderr


def test_no_git_configuration_runs_anything(project):
    commit(project, {**BASE, ".gitattributes": "* filter=own diff=own\n"})
    ran = project.root / "ran"
    for name in ["trap", "git", ".git/hooks/post-index-change", ".git/hooks/reference-transaction"]:
        project.write({name: f"#!/bin/sh\ntouch {ran}\nexit 1\n"})
        (project.root / name).chmod(0o755)
    trap = project.root / "trap"
    blob = git(project, "rev-parse", "HEAD:common.h")
    project.write({".git/config": f"""
[core]
repositoryFormatVersion = 1
fsmonitor = {trap}
pager = {trap}
sshCommand = {trap}
[filter "own"]
clean = {trap}
smudge = {trap}
[diff "own"]
textconv = {trap}
command = {trap}
[extensions]
partialClone = origin
[protocol "ext"]
allow = always
[remote "origin"]
url = ext::{trap}
promisor = true
""", "common.h": code(101), "a.cpp": '#include "new.h"\n' + BASE["a.cpp"], "new.h": ""})
    environment = {**os.environ, "PATH": f"{project.root}:{os.environ['PATH']}"}
    assert project.json("diff", "--base", "HEAD", env=environment)["codeBytes"]["after"] == BASE_BYTES + 2
    project.run("diff", "--base", ":a.cpp", status=2)

    (project.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert "partial clone" in project.run("diff", "--base", "HEAD", status=2).stderr
    assert not ran.exists()

    # The traps are live: git itself falls into them.
    with pytest.raises(subprocess.CalledProcessError):
        git(project, "diff", "HEAD")
    assert ran.exists()
