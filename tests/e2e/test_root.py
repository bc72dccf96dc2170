"""Which folder is the root when the command line names none."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import Project, require

SOURCES = {
    "src/main.cpp": '#include "big.h"\n#include "name.h"\n',
    "src/name.h": "",
    "tools/tool.cpp": '#include "name.h"\n',
    "tools/name.h": "",
    "name.h": "",
    "include/big.h": "extern int i;\n" * 100,
}


def write_database(project, folder, sources=("src/main.cpp", "tools/tool.cpp"), compiler="g++"):
    folder = (project.root / folder).resolve()
    entries = [{"directory": str(folder), "file": str(project.root / source),
                "arguments": [compiler, f"-I{project.root}/include", "-c", str(project.root / source), "-o", "a.o"]}
               for source in sources]
    Project(folder).write({"compile_commands.json": json.dumps(entries)})
    return folder


def root_from(project, folder, *words, **options):
    status = project.json("status", *words, cwd=project.root / folder, **options)
    # Git rightly refuses the empty `.git` that marks a root in these tests.
    assert [problem for problem in status["problems"] if "git's rules" not in problem["message"]] == []
    return status["root"]


@pytest.mark.parametrize("marker", [None, ".git/HEAD", ".includelens.toml", "Makefile"])
@pytest.mark.parametrize("build", [".", "build", "build/debug", "out/x64", "../elsewhere/objects"])
def test_the_root_is_the_same_from_everywhere(project, marker, build):
    folder = write_database(project.write({**SOURCES, **({marker: ""} if marker else {})}), build)
    (folder / "deep").mkdir()
    roots = [root_from(project, folder), root_from(project, folder / "deep"),
             root_from(project, "src", "-p", folder), root_from(project, "/", "-p", folder)]
    if not build.startswith(".."):
        roots.append(root_from(project, "src"))
    assert set(roots) == {str(project.root)}


def test_a_build_folder_answers_with_its_own_database(project):
    write_database(project.write(SOURCES), "build")
    release = write_database(project, "build-release", ["src/main.cpp"])
    assert project.json("status", cwd=release)["database"] == "build-release/compile_commands.json"
    done = project.run("top", cwd=release)
    assert "src/main.cpp:1" in done.stdout and f"root, {project.root}" in done.stderr


@pytest.mark.parametrize("unity", ["OFF", "ON"])
def test_cmake_says_where_the_sources_are(project, tmp_path, unity):
    project.write({"CMakeLists.txt": "project(p CXX)\nadd_library(p code/a.cpp)\n", "code/a.cpp": ""})
    subprocess.run([require("cmake"), "-S", project.root, "-B", tmp_path / "build", f"-DCMAKE_UNITY_BUILD={unity}",
                    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_COMPILER_WORKS=ON"],
                   check=True, capture_output=True)
    assert root_from(project, "../build") == str(project.root)
    assert "outside the root" in project.run("top", "--root", "../build").stderr


def test_a_root_that_is_given_stays_and_is_warned_of(project):
    build = write_database(project.write(SOURCES), "build")
    assert project.json("status", "--root", build)["root"] == str(build)
    assert f"lie outside the root {build}" in project.run("top", "--root", build).stderr
    opened = Project(build)
    try:
        status = opened.editor().request("includelens/status", {})
        assert status["root"] == str(build) and "outside the root" in status["problems"][0]["message"]
    finally:
        opened.close()


def test_names_typed_in_a_subfolder_start_there(project):
    write_database(project.write(SOURCES), "build")

    def ask(*words, **options):
        return project.json(*words, cwd=project.root / "src", **options)

    assert ask("affected", "name.h")["units"] == ask("affected", "./name.h")["units"] == ["src/main.cpp"]
    assert ask("affected", "../tools/name.h")["units"] == ask("affected", "tools/name.h")["units"] == ["tools/tool.cpp"]
    assert ask("what-if", "main.cpp:1")["saves"]["codeBytes"] > 0
    assert ask("who", "name.h", "--unit", "main.cpp#a.o")["files"][0]["path"] == "src/main.cpp"
    assert ask("query", "affected", '{"files": ["name.h"]}')["units"] == ["src/main.cpp"]
    # Git prints paths from the top, and `find` and `ls` print them from the current folder.
    assert ask("affected", input="name.h\n")["units"] == []
    assert ask("affected", input="./name.h\n")["units"] == ask("affected", input="main.cpp\n")["units"] != []


def test_the_search_stops_at_a_repository_and_below_the_home_folder(project):
    write_database(project.write({**SOURCES, "tools/.git": ""}), "build")
    assert root_from(project, "tools") == str(project.root / "tools")
    assert root_from(project, "src", env={**os.environ, "HOME": str(project.root)}) == str(project.root / "src")


def test_without_a_database_the_current_folder_is_the_root(project):
    assert root_from(project.write({**SOURCES, ".git/HEAD": ""}), "src") == str(project.root / "src")
    assert root_from(project.write({".includelens.toml": ""}), "src") == str(project.root)
    assert root_from(project.write({"src/Doxyfile": ""}), "src") == str(project.root / "src")


@pytest.mark.parametrize("build", [".", "build"])
def test_a_copy_does_not_answer_for_its_original(project, tmp_path, build):
    write_database(project.write(SOURCES), build)
    copy = shutil.copytree(project.root, tmp_path.resolve() / "copy")
    for folder in (copy, copy / "src", copy / build):
        status = project.json("status", cwd=folder)
        assert status["root"] == str(copy) and f"{project.root}={copy}" in status["problems"][0]["message"]


@pytest.mark.parametrize("compiler_folder, start", [("bin", "build"), ("../other/bin", "../other")])
def test_neither_the_root_nor_the_current_folder_supplies_a_compiler(project, compiler_folder, start):
    ran = project.root / "ran"
    project.write({**SOURCES, f"{compiler_folder}/g++": f"#!/bin/sh\ntouch {ran}\n"})
    programs = (project.root / compiler_folder).resolve()
    (programs / "g++").chmod(0o755)
    build = write_database(project, "build")
    status = project.json("status", "-p", build, cwd=project.root / start,
                          env={**os.environ, "PATH": f"{programs}:{os.environ['PATH']}"})
    assert status["root"] == str(project.root) and not ran.exists()
    assert "was not run" in status["problems"][0]["message"]


@pytest.mark.parametrize("broken, cause", [("absent", "No such file"), ("cut", "cut/compile_commands.json")])
def test_one_unreadable_database_among_several_is_an_error(project, broken, cause):
    write_database(project.write({**SOURCES, "cut/compile_commands.json": '[{"file": '}), "build")
    for first, second in (("build", broken), (broken, "build")):
        done = project.run("top", "-p", first, "-p", second, status=2)
        assert done.stdout == "" and broken in done.stderr and cause in done.stderr
    assert project.json("status", "-p", "build", "-p", broken, status=2)["units"] == 2
    assert project.json("status", "-p", "build", "-p", "build/compile_commands.json")["units"] == 2
    project.write({".includelens.toml": f'compileCommands = ["build", "{broken}"]'}).run("top", status=2)
