"""Answers for projects that have no compile database."""

import subprocess

import pytest
from conftest import require


def edges(project):
    return [(edge["from"], edge["to"]) for edge in project.json("edges")["edges"]]


def test_answers_say_that_they_are_approximate(project):
    project.write(
        {
            "src/a.cpp": '#if 0\n#include "lib/b.h"\n#endif\n// #include "c.h"\n',
            "include/lib/b.h": "#include <vector>\n",
            "c.h": "",
        }
    )
    done = project.run("who", "vector")
    assert (
        "src/a.cpp:2" in done.stdout
        and "approximate" in done.stderr
        and "compile_commands.json" in done.stderr
    )
    assert project.json("edges")["edges"] == [
        {"from": "src/a.cpp", "to": "include/lib/b.h", "line": 2, "origin": "text"}
    ]
    assert project.json("who", "b.h")["complete"] is False
    assert project.json("why", "a.cpp", "c.h")["reaches"] is None


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_files_are_read_as_people_save_them(project, saved):
    project.write(
        {
            "a.cpp": saved('// größe\n#include "b.h"\n'),
            "b.h": "",
            "old.cpp": '#include "b.h"\n',
            ".gitignore": saved("# größe\nold.cpp\n"),
        }
    )
    edges = project.json("edges")["edges"]
    assert edges[0] == {"from": "a.cpp", "to": "b.h", "line": 2, "origin": "text"}
    # Git reads neither UTF-16 nor lone carriage returns, and then does not ignore the file.
    subprocess.run([require("git"), "init", "-q"], cwd=project.root, check=True)
    is_ignored = subprocess.run(["git", "check-ignore", "-q", "old.cpp"], cwd=project.root).returncode == 0
    assert len(edges) == (1 if is_ignored else 2)


def test_ignored_files_are_those_that_git_ignores(project):
    git = require("git")
    folders = [
        "",
        "build/",
        "src/",
        "src/build/",
        "src/gen/",
        "src/gen/deep/",
        "docs/a/b/",
        "out/",
        "keep/",
        "sp ace/",
    ]
    names = ["a.h", "b.gen.h", "x1.h", "#c.h", "!d.h", "local.h"]
    project.write({folder + name: "" for folder in folders for name in names})
    subprocess.run([git, "init", "-q"], cwd=project.root, check=True)
    project.write(
        {
            ".gitignore": "/build\n*.gen.h  \n!keep/*.gen.h\ndocs/**/b/\n"
            "out/**\n!out/a.h\n\\#c.h\n**/deep/x[0-9].h\na.h/\n",
            "src/.gitignore": "!b.gen.h\ngen/?.h\n/\\!d.h\nbuild/\n!build/a.h\n",
            ".git/info/exclude": "local.h\n",
        }
    )
    for root in (project.root, project.root / "src"):
        listed = subprocess.run(
            [git, "-c", "core.excludesFile=", "ls-files", "-oz", "--exclude-standard", "*.h"],
            cwd=root,
            check=True,
            capture_output=True,
            encoding="utf-8",
        ).stdout.split("\0")[:-1]
        assert project.json("files", "--root", root)["files"] == sorted(listed)
    assert len(project.json("files", "--root", "build")["files"]) == len(names)


def test_a_link_loop_is_not_followed(project):
    project.write({"src/a.cpp": '#include "b.h"\n', "src/b.h": ""})
    (project.root / "src/loop").symlink_to(project.root)
    assert edges(project) == [("src/a.cpp", "src/b.h")]
