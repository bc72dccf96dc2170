"""No gate passes what it did not check. The oracle is what Ninja rebuilds."""

import os
import random

import pytest
from conftest import Project
from test_diff import code, commit, git

ONCE = "#pragma once\n"
RULES = """\
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS VERSION)
file(STRINGS VERSION version)
file(CONFIGURE OUTPUT version.h CONTENT "#define VERSION ${version}\\n")
add_executable(maker maker.cpp)
add_custom_command(OUTPUT made.h COMMAND maker > made.h DEPENDS maker)
add_custom_command(OUTPUT fields.h DEPENDS "my fields.txt" VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy "${CMAKE_SOURCE_DIR}/my fields.txt" fields.h)
include_directories(${CMAKE_BINARY_DIR})
add_library(plain versioned.cpp made.cpp fields.cpp borrowed.cpp alone.cpp made.h fields.h)
set_target_properties(plain maker PROPERTIES CXX_SCAN_FOR_MODULES OFF)
add_library(precompiled first.cpp second.cpp)
target_precompile_headers(precompiled PRIVATE stable.h)
set_target_properties(precompiled PROPERTIES CXX_SCAN_FOR_MODULES OFF)
add_library(modular importer.cpp)
target_sources(modular PUBLIC FILE_SET CXX_MODULES FILES geometry.cppm)
"""
FILES = {
    ".gitignore": "/build*\n", "README.md": "", "VERSION": "1", "my fields.txt": "", "stable.h": ONCE, "step.h": ONCE,
    "maker.cpp": '#include "step.h"\nextern "C" int puts(const char*);\nint main() { puts("// Made."); }\n',
    "versioned.cpp": '#include "version.h"\n', "made.cpp": '#include "made.h"\n', "fields.cpp": '#include "fields.h"\n',
    "borrowed.cpp": '#include "library/x.h"\n', "alone.cpp": "", "first.cpp": "", "second.cpp": "",
    "geometry.cppm": "export module geometry;\n", "importer.cpp": "import geometry;\n",
}
EDITABLE = ["README.md", "VERSION", "my fields.txt", "stable.h", "step.h", "library/x.h", "geometry.cppm", "alone.cpp"]


def commit_all(project):
    for folder in ("library", "."):
        git(project, "-C", folder, "add", ".")
        git(project, "-C", folder, "commit", "--allow-empty", "-m", "A change")


def test_every_unit_that_ninja_rebuilds_is_affected(cmake):
    commit(Project(cmake.root / "library"), {"x.h": ""})
    cmake.write(FILES).configure(RULES, compiler="new clang++").build()
    git(cmake, "init")
    commit_all(cmake)
    choices = random.Random(1)
    changes = [[], *([name] for name in EDITABLE), *(choices.sample(EDITABLE, 3) for _ in range(2))]
    for number, names in enumerate(changes):
        for name in names:
            added = "1" if name == "VERSION" else f"extern int added{number};\n"
            cmake.write({name: (cmake.root / name).read_text() + added})
        affected = set(cmake.json("affected", "--base", "HEAD")["units"])
        rebuilt = set(cmake.build())
        assert affected >= rebuilt and ("alone.cpp" in affected) == ("alone.cpp" in names), names
        assert bool(affected) == bool(set(names) - {"README.md"})
        commit_all(cmake)


GENERATED = ("add_custom_command(OUTPUT fields.h DEPENDS fields.txt\n"
             "  COMMAND cp ${CMAKE_SOURCE_DIR}/fields.txt fields.h)\n"
             "add_library(core a.cpp fields.h)\ninclude_directories(${CMAKE_BINARY_DIR})\n")


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_the_growth_gate_cannot_pass_a_generators_input(cmake, generator):
    cmake.write({"a.cpp": '#include "fields.h"\n', "fields.txt": "int one;\n", ".gitignore": "/build\n"})
    cmake.configure(GENERATED, generator=generator).tool(cmake.program(), "--build", "build")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "The base"], ["worktree", "add", "--detach", "../base"]):
        git(cmake, *arguments)
    gate = ["diff", "--base", "HEAD", "--max-growth", "1%"]
    cmake.write({"README.md": "More words."}).run(*gate)
    cmake.write({"fields.txt": "int one, two, three;\n"}).tool(cmake.program(), "--build", "build")
    done = cmake.run(*gate, status=2)
    assert "fields.txt" in done.stderr and "--base-compile-commands" in done.stdout
    base = type(cmake)(cmake.root.parent / "base").configure(GENERATED, generator=generator)
    base.tool(base.program(), "--build", "build")
    cmake.run(*gate, "--base-compile-commands", "../base/build", status=1)


@pytest.mark.parametrize("name", ["CMakeLists.txt", "flags.rsp"])
def test_changed_flags_leave_every_unit_in_doubt(project, name):
    commit(project, {"a.cpp": code(9), "b.cpp": "", "CMakeLists.txt": "", "flags.rsp": "-DA"})
    project.database(flags=["@flags.rsp"]).write({name: "-DB"})
    assert project.json("affected", "--base", "HEAD")["units"] == ["a.cpp", "b.cpp"]
    assert project.json("diff", "--base", "HEAD", "--max-growth", "1%", status=2)["uncompared"] == [name]
    project.write({"a.cpp": code(99)}).run("diff", "--base", "HEAD", "--max-growth", "1%", status=1)


def test_a_submodule_is_compared_like_the_project(project):
    library = commit(Project(project.root / "library"), {"x.h": code(5)})
    commit(project, {"a.cpp": '#include "library/x.h"\n', "b.cpp": ""}).database(["a.cpp", "b.cpp"])
    for change in (lambda: library.write({"x.h": code(50)}), lambda: git(library, "commit", "-am", "More")):
        change()
        assert project.json("affected", "--base", "HEAD")["units"] == ["a.cpp"]
        answer = project.json("diff", "--base", "HEAD", "--max-growth", "1%", status=1)
        assert (answer["codeBytes"], answer["caveats"]) == ({"before": 5, "after": 50}, [])


def test_the_growth_gate_judges_every_configuration(project):
    commit(project, {"a.cpp": code(100), "big.h": code(50), ".includelens.toml": 'compileCommands = ["one", "two"]\n'})
    for name, flags in (("one", []), ("two", ["-DMORE"])):
        project.write({f"{name}/compile_commands.json": project.database(flags=flags).root.joinpath(
            "compile_commands.json").read_text()})
    project.write({"a.cpp": code(100) + '#ifdef MORE\n#include "big.h"\n#endif\n'})
    gate = ["diff", "--base", "HEAD", "--max-growth", "2%"]
    assert project.json(*gate, status=1)["configuration"] == "two"
    project.run(*gate, "--configuration", "one")


def test_an_old_finding_hides_no_new_forbidden_header(project):
    rule = '[[rule]]\nfrom = "core"\ndeny = ["ui"]\ntransitive = true\n'
    commit(project, {"core/a.cpp": '#include "../util.h"\n', "util.h": ONCE + '#include "ui/old.h"\n',
                     "ui/old.h": code(3), "ui/new.h": code(4), ".includelens.toml": rule})
    project.run("check", "--base", "HEAD")
    project.write({"util.h": ONCE + '#include "ui/old.h"\n#include "ui/new.h"\n'})
    [finding] = project.json("check", "--base", "HEAD", status=1)["findings"]
    assert finding["chain"][-1]["path"] == "ui/new.h" and len(project.json("check", status=1)["findings"]) == 1


def test_a_deleted_file_affects_the_units_that_test_for_it(project):
    commit(project, {"a.cpp": '#if __has_include("option.h")\n#define HAVE 1\n#endif\n', "b.cpp": "", "option.h": ""})
    os.remove(project.root / "option.h")
    assert project.json("affected", "--base", "HEAD")["units"] == ["a.cpp"]


def test_a_renamed_module_affects_its_importers(project):
    commit(project, {"geo.cpp": "export module geo;\n", "main.cpp": "import geo;\n", "other.cpp": ""})
    project.database(flags=["-std=c++20", "-fmodules-ts"]).write({"geo.cpp": "export module geometry;\n"})
    assert project.json("affected", "--base", "HEAD")["units"] == ["geo.cpp", "main.cpp"]


def test_an_unchanged_tree_affects_nothing_beside_a_worktree(cmake):
    rules = ("add_library(m a.cpp)\ntarget_precompile_headers(m PRIVATE p.h)\n"
             "add_library(u b.cpp c.cpp)\nset_target_properties(u PROPERTIES UNITY_BUILD ON)\n")
    cmake.write({"a.cpp": "", "b.cpp": "", "c.cpp": "", "p.h": "", ".gitignore": "/build\n"}).configure(rules)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "The base"], ["worktree", "add", "--detach", "../base"]):
        git(cmake, *arguments)
    type(cmake)(cmake.root.parent / "base").configure(rules)
    assert cmake.json("affected", "--base", "HEAD", "--base-compile-commands", "../base/build")["units"] == []
