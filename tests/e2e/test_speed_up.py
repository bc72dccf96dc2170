"""`speed-up`. Its patch is applied, and real CMake builds the program, which is then run."""

import json
import random
import subprocess

import pytest
from conftest import require
from test_diff import git
from unity_programs import LIBRARY, TRAPS, plain_sources, program

PLAN = "includelens-speed-up.cmake"
WITH_LIBRARY = "include_directories(SYSTEM ${CMAKE_CURRENT_SOURCE_DIR}/../library)\n"
APP = "add_executable(app main.cpp)\ntarget_link_libraries(app core)\n"


def lay_out(cmake, files, rules, *options, compiler="g++"):
    cmake.write({**files, "../library/library.h": LIBRARY, ".gitignore": "/build*\n"})
    return cmake.configure(WITH_LIBRARY + rules, *options, compiler=compiler)


def simple(cmake, traps=(), plain=8, **options):
    files, sources = program(traps, plain)
    return lay_out(cmake, files, f"add_library(core STATIC {' '.join(sources)})\n{APP}",
                   "-DCMAKE_BUILD_TYPE=Release", **options)


def reconfigure(cmake, *options):
    cmake.tool(cmake.program(), "-S.", "-Bbuild", *options)
    return cmake


def apply_plan(cmake, *flags):
    result = cmake.json("speed-up", "--diff", *flags)
    subprocess.run([require("git"), "apply"], cwd=cmake.root, input=result["patch"].encode(), check=True)
    reconfigure(cmake)
    return result


def output(cmake, *options):
    """What the program prints, or None if it does not build."""
    reconfigure(cmake, *options)
    if subprocess.run(["ninja", "-Cbuild"], cwd=cmake.root, capture_output=True).returncode != 0:
        return None
    return cmake.tool("build/app")


def compilations(cmake, folder="build"):
    return [line for line in cmake.tool("ninja", "-C", folder, "-t", "commands").splitlines() if " -c " in line
            and "p1689" not in line]  # Those only scan for modules.


def groups_of(result):
    return {target["target"]: target["groups"] for target in result["targets"] if target["groups"]}


def lone(result):
    return {one["source"]: one["reason"] for target in result["targets"] for one in target["alone"]}


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
@pytest.mark.parametrize("part", range(3))
def test_random_programs_do_the_same_with_the_plan(cmake, compiler, part):
    names = sorted(TRAPS)
    random.Random(compiler).shuffle(names)
    simple(cmake, [TRAPS[name] for name in names[part::3]], plain=4, compiler=compiler)
    not_loaded = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS=-DEXTRA"]
    before = len(compilations(cmake))
    apply_plan(cmake)
    assert len(compilations(cmake)) <= before - 4
    for options in ([], not_loaded):
        planned = output(cmake, "-DINCLUDELENS_SPEED_UP=ON", *options)
        assert planned is not None and planned == output(cmake, "-DINCLUDELENS_SPEED_UP=OFF"), names[part::3]
    one_batch = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF"]
    assert output(cmake, *one_batch) != planned, "the traps are harmless"
    reconfigure(cmake, "-DCMAKE_UNITY_BUILD=OFF", "-DINCLUDELENS_SPEED_UP=ON").run("check")


@pytest.mark.parametrize("name", TRAPS)
def test_the_sources_of_a_trap_are_never_joined(cmake, name):
    """With nothing else to join, the planner is bound to try them."""
    trap = TRAPS[name]
    result = simple(cmake, [trap], plain=0).json("speed-up", "--verify")
    assert groups_of(result) == ({"core": [["a0.cpp", "b0.cpp"]]} if trap.unlinked else {})
    assert not any(reason.startswith("no group with room") for reason in lone(result).values())


def test_the_steps_are_ranked_and_nothing_is_written(cmake):
    files = simple(cmake).listing()
    result = cmake.json("speed-up")
    assert [step["saves"]["seconds"] for step in result["steps"]] == sorted(
        (step["saves"]["seconds"] for step in result["steps"]), reverse=True)
    step = next(step for step in result["steps"] if step["kind"] == "unity")
    assert (step["target"], step["verified"], step["saves"]["units"]) == ("core", None, 8)
    assert step["command"] in cmake.run("speed-up").stdout
    assert lone(result) == {"main.cpp": "it is the only source of its target"}
    measured = cmake.json("speed-up", "--time")["measured"]
    assert measured["units"] == 9 and measured["before"] > 0 and measured["after"] > 0
    assert cmake.listing() == files
    assert "did you mean 'core'" in cmake.run("speed-up", "--target", "cor", status=2).stderr.replace("Did", "did")


def test_an_editor_gets_the_plan_as_edits_that_create_its_file(cmake):
    simple(cmake)
    client = cmake.editor()
    edits = client.ask("speedUp", edits=True)["edits"]
    assert [edit["file"] for edit in edits] == ["CMakeLists.txt", "includelens-speed-up.cmake"]
    changes = client.ask("workspaceEdit", edits=edits)["documentChanges"]
    assert changes[0] == {"kind": "create", "uri": client.uri(edits[1]["file"])} and len(changes) == 3
    apply_plan(cmake)
    assert cmake.json("speed-up")["inForce"]


def test_a_source_that_changes_often_stays_alone(cmake):
    git(simple(cmake), "init")
    git(cmake, "add", ".")
    for number in range(12):
        cmake.write({"plain3.cpp": plain_sources(4)["plain3.cpp"] + f"// {number}\n"})
        git(cmake, "commit", "-am", "A change")
    assert lone(cmake.json("speed-up"))["plain3.cpp"] == "it changes often: 12 of the last 12 commits"


def test_the_plan_has_no_effect_where_it_is_not_wanted(cmake):
    alone = len(compilations(simple(cmake)))
    apply_plan(cmake)
    assert len(compilations(cmake)) < alone
    assert len(compilations(reconfigure(cmake, "-DINCLUDELENS_SPEED_UP=OFF"))) == alone
    cmake.write({"../outer/CMakeLists.txt":
                 "cmake_minimum_required(VERSION 3.30)\nproject(outer CXX)\nadd_subdirectory(../project inner)\n"})
    cmake.tool(cmake.program(), "-S../outer", "-Bbuild-outer", "-GNinja")
    assert len(compilations(cmake, "build-outer")) == alone
    cmake.write({"old.cmake": "set(CMAKE_VERSION 3.17.5)\n"})
    cmake.tool(cmake.program(), "-S.", "-Bbuild-old", "-GNinja", "-DCMAKE_PROJECT_INCLUDE=old.cmake")
    assert len(compilations(cmake, "build-old")) == alone


def test_planning_again_changes_only_what_must(cmake):
    first = groups_of(apply_plan(simple(cmake)))
    assert cmake.run("speed-up", "--diff").stdout == ""
    lists = (cmake.root / "CMakeLists.txt").read_text()
    cmake.write({**plain_sources(2, "fresh"),
                 "CMakeLists.txt": lists.replace("STATIC", "STATIC fresh0.cpp fresh1.cpp")})
    assert sum("fresh" in line for line in compilations(reconfigure(cmake))) == 2
    assert groups_of(apply_plan(cmake))["core"] == [["fresh0.cpp", "fresh1.cpp"], *first["core"]]
    assert (cmake.root / "CMakeLists.txt").read_text().count(PLAN) == 1 and output(cmake)


def test_a_static_and_a_shared_library_of_the_same_sources_get_the_same_groups(cmake):
    files, sources = program([], 8)
    files["plain0.cpp"] += "#ifdef twin_EXPORTS\nstatic int hook;\n#endif\n"
    files["plain1.cpp"] += "#define PASTE(a, b) a##b\n#ifdef twin_EXPORTS\nstatic long PASTE(ho, ok);\n#endif\n"
    lay_out(cmake, files, f"add_library(core STATIC {' '.join(sources)})\n{APP}"
                          f"add_library(twin SHARED {' '.join(sources)})\n")
    before = output(cmake)
    groups = groups_of(apply_plan(cmake))
    assert groups["core"] == groups["twin"] and not any({"plain0.cpp", "plain1.cpp"} <= {*g} for g in groups["core"])
    assert before and output(cmake) == before


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_small_libraries_share_one_precompiled_header(cmake, compiler):
    files, sources = program([], 8)
    rules = "".join(f"add_library(part{at} STATIC {source})\n" for at, source in enumerate(sources))
    parts = " ".join(f"part{at}" for at in range(len(sources)))
    lay_out(cmake, files, rules + APP.replace("core", parts), compiler=compiler)
    before, size = output(cmake), cmake.json("top")["build"]["codeBytes"]
    apply_plan(cmake)
    assert before and output(cmake) == before
    assert len([*cmake.root.glob("build/**/*.[gp]ch")]) == 1
    assert sum("cmake_pch.hxx" in line for line in compilations(cmake)) >= len(sources)
    assert cmake.json("top")["build"]["codeBytes"] < size / 2
    assert cmake.json("advise")["precompile"] == []
    assert cmake.run("speed-up", "--diff").stdout == ""


def test_clangd_finds_the_flags_of_a_joined_source(cmake):
    files = {f"{name}/{source}": f"{text}static_assert(TARGET == {at});\n"
             for at, name in enumerate(["one", "two"]) for source, text in plain_sources(4, name).items()}
    lay_out(cmake, files, "".join(f"file(GLOB sources {name}/*.cpp)\nadd_library({name} ${{sources}})\n"
                                  f"target_compile_definitions({name} PRIVATE TARGET={at})\n"
                                  for at, name in enumerate(["one", "two"])))
    units = cmake.json("status")["units"]
    assert set(groups_of(apply_plan(cmake))) == {"one", "two"}
    for source in ("one/one1.cpp", "two/two2.cpp"):
        done = subprocess.run([require("clangd-19"), f"--check={source}", "--check-locations=0"], cwd=cmake.root,
                              capture_output=True, text=True)
        assert done.returncode == 0 and "Compile command from CDB" in done.stderr, done.stderr
    assert cmake.json("status")["units"] < units


@pytest.mark.parametrize("first, second, reason", [
    ("static int limit;\n", "static int limit;\n", "`limit` of"),
    ("#define TRACE 1\n", "#ifdef _WIN32\nint t = TRACE;\n#endif\n", "the macro `TRACE`"),
    ("", "int start(); static int begun = start();\n", "a new static initialiser"),
])
def test_a_change_that_spoils_a_group_is_reported(cmake, first, second, reason):
    [one, other, *_] = groups_of(apply_plan(simple(cmake)))["core"][0]
    cmake.run("check")
    cmake.write({one: (cmake.root / one).read_text() + first})
    editor = cmake.editor(one, other)
    editor.replace_lines(other, 2, 0, second)
    editor.expect("textDocument/publishDiagnostics", lambda params: any(
        found["code"] == "unity-clash" and reason in found["message"] for found in params["diagnostics"]))
    cmake.write({other: (cmake.root / other).read_text() + second})
    [finding] = cmake.json("check", status=1)["findings"]
    assert finding["rule"] == "unity-clash" and reason in finding["message"]
    apply_plan(cmake)
    cmake.run("check")


def test_an_everyday_change_spoils_no_group(cmake):
    [source, *_] = groups_of(apply_plan(simple(cmake)))["core"][0]
    cmake.write({source: (cmake.root / source).read_text() +
                 'static int count = 0;\nconst char* const names[] = {"a"};\nstruct Later;\nvoid log(int = 1);\n'
                 "namespace { struct Own { int part = 1; }; Own* current; int twice(int n) { return 2 * n; } }\n"})
    assert cmake.json("check")["findings"] == []


def test_meson_gets_a_header_and_no_line_for_cmake(project):
    files, sources = program([], 8)
    project.write({**files, "../library/library.h": LIBRARY, "meson.build":
                   f"project('app', 'cpp')\nexecutable('app', {[*sources, 'main.cpp']},"
                   f" cpp_args: '-isystem{project.root}/../library')\n"})
    subprocess.run([require("meson"), "setup", "build"], cwd=project.root, check=True, capture_output=True)
    result = project.json("speed-up", "--diff")
    assert groups_of(result) == {} and "+++ b/pch/app_pch.h" in result["patch"]
    assert "cmake" not in (json.dumps(result) + project.run("precompile").stdout).lower()


def test_what_cannot_matter_keeps_no_source_alone(cmake):
    """GCC emits the constructor differently once `none` has made it evaluate that."""
    start = "#include <memory>\n#ifdef _WIN32\n#undef max\n#endif\nstruct Part { ~Part(); int max; };\n"
    files = {"shared.h": "#pragma once\n" + start + "void take(std::unique_ptr<Part>*);\n",
             "a.cpp": '#include "shared.h"\nvoid none(std::unique_ptr<Part> part = nullptr);\nvoid a() { none(); }\n',
             "b.cpp": '#include "shared.h"\n#ifdef _WIN32\n#undef max\n#endif\n'
                      "void b() { std::unique_ptr<Part> part; take(&part); }\n",
             "main.cpp": '#include "shared.h"\nint main() {}\n'}
    lay_out(cmake, files, "set(CMAKE_CXX_STANDARD 17)\nadd_executable(app a.cpp b.cpp main.cpp)\n")
    assert groups_of(cmake.json("speed-up", "--verify")) == {"app": [["a.cpp", "b.cpp", "main.cpp"]]}


def test_a_source_that_is_yet_to_be_generated_stays_alone(cmake):
    files, sources = program((), 8)
    lay_out(cmake, files, "add_custom_command(OUTPUT made.cpp COMMAND ${CMAKE_COMMAND} -E touch made.cpp)\n"
                          f"add_library(core STATIC {' '.join(sources)} made.cpp)\n{APP}")
    result = apply_plan(cmake, "--verify")
    assert groups_of(result) and "inexact" in lone(result)["build/made.cpp"]
    assert output(cmake) == output(cmake, "-DINCLUDELENS_SPEED_UP=OFF") is not None
