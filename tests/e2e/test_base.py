"""What `diff`, `check` and `affected` take for the base: moves, links, its own commands and the user's git."""

import os
import shutil

import pytest
from conftest import Project
from test_diff import BASE, BASE_BYTES, causes, code, commit, git


def affected(project, *flags):
    return project.json("affected", "--base", "HEAD", *flags)["units"]


def new_findings(project, *flags):
    result = project.json("check", "--base", "HEAD", *flags, status=None)
    return [f"{finding['file']} {finding['rule']}" for finding in result["findings"]]


def relink(link, target):
    link.unlink()
    link.symlink_to(target)


def test_a_moved_source_and_header_are_no_growth(project):
    commit(project, BASE)
    git(project, "mv", "b.cpp", "renamed.cpp")
    git(project, "mv", "inner.def", "moved.def")
    project.write({"old.h": BASE["old.h"].replace("inner", "moved"), "renamed.cpp": BASE["b.cpp"] + code(4)}).database()
    assert causes(project) == [("edited", "renamed.cpp:4", "renamed.cpp", 4)]
    assert affected(project) == ["renamed.cpp"]


def test_todays_search_path_follows_a_moved_folder(project):
    commit(project, {"src/a.cpp": "#include <api/x.h>\n", "src/include/api/x.h": code(100)})
    git(project, "mv", "src", "lib")
    project.database(flags=["-Ilib/include"])
    assert causes(project, before=100) == []
    assert project.json("diff", "--base", "HEAD")["caveats"] == []


def test_a_deleted_source_is_counted_only_beside_a_unit_whose_command_suits_it(project):
    commit(project, {**BASE, "windows.cpp": "#include <windows.h>\n" + code(9), "examples/old.cpp": code(9)})
    for name in ["b.cpp", "windows.cpp", "examples/old.cpp"]:
        (project.root / name).unlink()
    assert causes(project.database()) == [("removed", "b.cpp:2", "old.h", -230),
                                          ("removed", "b.cpp:1", "common.h", -100),
                                          ("deletedUnit", "b.cpp:1", "b.cpp", -10)]
    counted, uncounted = project.json("diff", "--base", "HEAD")["caveats"]
    assert counted.endswith(": b.cpp.") and uncounted.endswith(": examples/old.cpp, windows.cpp.")


@pytest.mark.parametrize("link, old, new", [("api/x.h", "../small/x.h", "../big/x.h"), ("api", "small", "big")])
def test_a_link_that_leads_elsewhere(project, link, old, new):
    project.write({"a.cpp": '#include "api/x.h"\n', "b.cpp": "", "small/x.h": code(5), "big/x.h": code(500)})
    (project.root / link).parent.mkdir(exist_ok=True)
    (project.root / link).symlink_to(old)
    commit(project, {})
    assert (causes(project, before=5), affected(project)) == ([], [])
    relink(project.root / link, new)
    assert causes(project, before=5) == [("added", "a.cpp:1", "big/x.h", 500), ("removed", "a.cpp:1", "small/x.h", -5)]
    assert affected(project) == ["a.cpp"]


def test_a_link_that_replaces_a_folder(project):
    commit(project, {"a.cpp": '#include "api/x.h"\n#if __has_include("api/y.h")\n' + code(7) + "#endif\n",
                     "api/x.h": code(5), "big/x.h": code(500), "big/y.h": ""})
    shutil.rmtree(project.root / "api")
    (project.root / "api").symlink_to("big")
    assert project.json("diff", "--base", "HEAD")["codeBytes"] == {"before": 5, "after": 507}


def test_changed_build_files_are_named_by_every_gate(project):
    commit(project, {**BASE, "CMakeLists.txt": "add_library(a a.cpp)\n", "cmake/same.cmake": "a\n"})
    project.write({"CMakeLists.txt": "# More flags\n", "cmake/same.cmake": "a\r\n"})
    assert project.json("diff", "--base", "HEAD")["changedBuildFiles"] == ["CMakeLists.txt"]
    for gate in ["diff", "check", "affected"]:
        done = project.run(gate, "--base", "HEAD")
        assert "Build files changed (CMakeLists.txt)" in done.stdout + done.stderr


@pytest.mark.parametrize("checkout", [".", "../elsewhere", "nested"])
def test_the_bases_own_database(cmake, checkout):
    files = {"a.cpp": '#include "made.h"\n', "b.cpp": code(10), "gone.cpp": code(20), "big.h": code(1000),
             ".gitignore": "build*\n"}
    rules = ("file(WRITE ${CMAKE_BINARY_DIR}/made.h [[int m;]])\ninclude_directories(${CMAKE_BINARY_DIR})\n"
             "add_library(a a.cpp)\nadd_library(b b.cpp %s)\n")
    commit(cmake.write(files).configure(rules % "gone.cpp", folder="build-base"), {})
    (cmake.root / "compile_commands.json").unlink()
    if checkout != ".":
        git(cmake, "worktree", "add", "--detach", checkout)
        type(cmake)(cmake.root / checkout).configure(rules % "gone.cpp", folder="build-base")
    own = ["--base-compile-commands", f"{checkout}/build-base", "-p", "build"]
    cmake.configure(rules % "gone.cpp")
    assert affected(cmake, *own) == []

    cmake.configure(rules % "" + "target_compile_options(b PRIVATE -include ${CMAKE_SOURCE_DIR}/big.h)\n")
    result = cmake.json("diff", "--base", "HEAD", "--max-growth", "50%", *own, status=1)
    assert (result["codeBytes"], result["caveats"]) == ({"before": 35, "after": 1015}, [])
    assert [(cause["kind"], cause["file"], cause["path"]) for cause in result["causes"]] == [
        ("added", "build/compile_commands.json", "big.h"), ("deletedUnit", "gone.cpp", "gone.cpp")]
    assert affected(cmake, *own) == ["b.cpp"]


def test_a_tracked_database_is_read_from_the_base_and_a_useless_one_is_refused(project):
    commit(project, {"a.cpp": "#ifdef MORE\n" + code(7) + "#endif\n", "compile_flags.txt": "-Wall\n"})
    (project.root / "compile_commands.json").unlink()
    project.write({"compile_flags.txt": "-DMORE\n", "other/compile_commands.json": "[]"})
    flags = ["diff", "--base", "HEAD", "--base-compile-commands"]
    assert project.json(*flags, "compile_flags.txt")["codeBytes"] == {"before": 0, "after": 7}
    assert "names no source" in project.run(*flags, "other", status=2).stderr
    assert "absent" in project.run(*flags, "absent", status=2).stderr


def test_affected_takes_edits_and_headers_that_come_and_go(project):
    commit(project, {**BASE, "c.cpp": "#include <x.h>\n", "first/x.h": "", "second/x.h": ""})
    project.database(flags=["-Ifirst", "-Isecond"])
    assert affected(project.write({"common.h": BASE["common.h"].replace("\n", "\r\n")})) == []
    assert affected(project.write({"inner.def": "// A comment\n" + BASE["inner.def"]})) == ["b.cpp"]
    assert affected(project, "a.cpp") == ["a.cpp", "b.cpp"]
    (project.root / "first/x.h").unlink()
    assert affected(project) == ["b.cpp", "c.cpp"]


def test_a_submodule_without_its_earlier_commit_is_admitted(project):
    library = commit(Project(project.root / "library"), {"x.h": code(5)})
    commit(project, {"a.cpp": '#include "library/x.h"\n', "b.cpp": ""})
    assert affected(project) == []
    shutil.rmtree(library.root / ".git")
    commit(library, {"x.h": code(50)})
    assert affected(project) == ["a.cpp"]
    answer = project.json("diff", "--base", "HEAD", "--max-growth", "1%", status=2)
    assert answer["caveats"][0].startswith("Submodules changed (library)")


def test_a_sparse_checkout_has_deleted_nothing(project):
    commit(project, {**BASE, "far/c.cpp": code(5)})
    git(project, "sparse-checkout", "set", "near")
    result = project.database().json("diff", "--base", "HEAD")
    assert (result["causes"], result["caveats"]) == ([], [])


def test_the_users_git_configuration_holds(project, tmp_path):
    commit(project, BASE).write({"a.cpp": '#include "local.h"\n' + BASE["a.cpp"]})
    git(project, "commit", "--all", "-m", "Include a private header")
    project.write({"local.h": code(9), "../xdg/git/ignore": "local.h\n",
                   "../own.ini": f"[core]\nexcludesFile = {tmp_path}/xdg/git/ignore\n"})
    for variables, before in [
        ({}, BASE_BYTES),
        ({"XDG_CONFIG_HOME": f"{tmp_path}/xdg"}, BASE_BYTES + 9),
        ({"GIT_CONFIG_GLOBAL": f"{tmp_path}/own.ini"}, BASE_BYTES + 9),
        ({"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.excludesFile",
          "GIT_CONFIG_VALUE_0": f"{tmp_path}/xdg/git/ignore"}, BASE_BYTES + 9),
    ]:
        assert project.json("diff", "--base", "HEAD", env={**os.environ, **variables})["codeBytes"]["before"] == before


FAULTY = {
    "core/a.cpp": '#include "one.h"\n#include "gone.h"\n#include "../ui/window.h"\n',
    "core/one.h": '#pragma once\n#include "two.h"\n',
    "core/two.h": '#pragma once\n#include "one.h"\n',
    "ui/window.h": "struct Window;\n",
    "ui/button.h": "struct Button;\n",
}


def test_old_findings_do_not_fail_on_the_day_that_rules_arrive(project):
    commit(project, FAULTY).write({".includelens.toml": '[[rule]]\nfrom = "core"\ndeny = "ui"\n'})
    assert len(project.json("check", status=1)["findings"]) == 3
    assert "No new findings in 1 unit" in project.run("check", "--base", "HEAD").stdout

    git(project, "mv", "core/a.cpp", "core/b.cpp")
    project.write({"core/b.cpp": '\n#include "two.h"\n' + FAULTY["core/a.cpp"]}).database()
    assert project.json("check", "--base", "HEAD")["oldFindings"] == 3


def test_an_old_tangle_passes_and_lists_the_lines_that_break_it(project):
    commit(project, {"a.cpp": '#include "a.h"\n', "a.h": '#pragma once\n#include "b.h"\n#include "c.h"\n',
                     "b.h": '#pragma once\n#include "c.h"\n', "c.h": '#pragma once\n#include "a.h"\n'})
    [finding] = project.json("check", status=1)["findings"]
    assert finding["breakingLines"] == [{"file": "c.h", "line": 2}]
    assert new_findings(project.write({"a.cpp": '#include "c.h"\n'})) == []


@pytest.mark.parametrize("name, added, expected", [
    ("core/a.cpp", '#include "lost.h"\n', "core/a.cpp unresolved"),
    ("core/a.cpp", '#include "../ui/button.h"\n', "core/a.cpp forbidden-include"),
    ("core/two.h", '#include "three.h"\n', "core/two.h cycle"),
])
def test_a_new_finding_beside_an_old_one_of_its_kind_fails(project, name, added, expected):
    commit(project, {**FAULTY, "core/three.h": '#pragma once\n#include "one.h"\n',
                     ".includelens.toml": '[[rule]]\nfrom = "core"\ndeny = "ui"\n'})
    assert new_findings(project.write({name: FAULTY[name] + added})) == [expected]
    project.run("check", "--base", "HEAD", status=1)
