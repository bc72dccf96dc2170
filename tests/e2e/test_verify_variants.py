"""`--verify` also compiles the builds that are not loaded, and says what it left."""

import subprocess

import pytest
from conftest import require
from traps import padding

ONCE = "#pragma once\n"
HOLDER = '#include "holder.h"\nint (*held)() = hold;\n'
FILES = {"big.h": ONCE + "int bulk(int);\n" + padding("big") + padding("bigger"),
         "holder.h": ONCE + '#include "big.h"\nint hold();\n', "a.cpp": HOLDER, "b.cpp": HOLDER}
# No text names what it needs, so only a compiler can see that.
HIDE = ["-DHIDDEN=bulk"]
USE = "int use() { return HIDDEN(1); }\n"


def tried(result):
    return {one["what"]: one["units"] for one in result["verification"]["alsoTried"]}


def left(result):
    return [(one["what"], one["units"], one["reason"]) for one in result["verification"]["leftUnchecked"]]


def assert_repaired(project, source, command, *flags):
    project.apply_patch("--verify", *flags)
    assert "big.h" not in (project.root / "holder.h").read_text()
    subprocess.run([*command, *HIDE, "-fsyntax-only", source], cwd=project.root, check=True)


@pytest.mark.parametrize("loaded, test, other, what", [("-DNDEBUG", "ifndef", "-UNDEBUG", "without NDEBUG"),
                                                       ("-O0", "ifdef", "-DNDEBUG", "with NDEBUG")])
def test_code_for_the_other_ndebug_is_repaired_despite_its_warnings(project, loaded, test, other, what):
    project.write({**FILES, "b.cpp": f"{HOLDER}#{test} NDEBUG\n{USE}static int unused;\n#endif\n"})
    project.database(flags=[*HIDE, loaded, "-Werror", "-Werror=unused-variable"])
    assert tried(project.json("advise", "--verify"))[what] == 1, "NDEBUG means nothing to a.cpp"
    assert_repaired(project, "b.cpp", ["g++", other])


def test_debug_code_must_stay_the_same_and_the_reason_comes_with_the_patch(project):
    debug = "int HIDDEN(long);\n#ifndef NDEBUG\n__attribute__((used)) static " + USE + "#endif\n"
    project.write({**FILES, "holder.h": FILES["holder.h"] + debug}).database(["a.cpp"], [*HIDE, "-DNDEBUG"])
    project.write({".includelens.toml": '[advise]\nignore = ["a.cpp"]\n'})
    for form in ["--diff", "--series"]:
        done = project.run("advise", "holder.h", "--verify", form)
        assert done.stdout == ""
        assert "failed verification: a.cpp compiles to different code without NDEBUG" in done.stderr


def test_a_way_that_is_loaded_is_not_tried_again(project):
    project.write({**FILES, "a.cpp": "#include <assert.h>\n" + HOLDER})
    result = project.database(["a.cpp", ("a.cpp", ["-DNDEBUG"]), "b.cpp"]).json("advise", "holder.h", "--verify")
    assert result["verification"]["unitsPassed"] == 3
    assert not any("NDEBUG" in what for what in tried(result))


def test_unbuilt_files_get_a_neighbours_command_and_the_folders_that_it_lacks(project):
    project.write({**FILES, "tests/t.cpp": '#include "fixture.h"\n' + USE,
                   "tests/fixture.h": ONCE + '#include "holder.h"\n', "tests/api.h": ONCE + '#include "holder.h"\n',
                   "tests/lacking.cpp": HOLDER + "#include <absent.h>\n", "tests/broken.cpp": HOLDER + "broken\n"})
    result = project.database(["a.cpp", "b.cpp"], HIDE).json("advise", "holder.h", "--verify")
    assert tried(result)["unbuilt, with a neighbour's command"] == 2
    assert ("unbuilt, with a neighbour's command", 2, "uncompilable") in left(result)
    assert result["unbuiltAtRisk"] == result["advice"][0]["unbuiltAtRisk"] == ["tests/broken.cpp", "tests/lacking.cpp"]
    [line] = [line for line in project.run("advise", "holder.h", "--verify").stdout.splitlines() if "Left:" in line]
    assert line.startswith("Also tried: 2 unbuilt files")
    assert "2 unbuilt files could not be checked: tests/broken.cpp, tests/lacking.cpp (configure with the tests" in line
    assert_repaired(project, "tests/t.cpp", ["g++", "-I."], "holder.h")


def test_the_build_without_its_precompiled_header_keeps_other_forced_includes(project):
    project.write({**FILES, "b.cpp": HOLDER + USE + "Forced forced;\n", "cmake_pch.hxx": "int bulk(int);\n",
                   "forced.h": "struct Forced {};\n"})
    project.database(flags=[*HIDE, "-include", "cmake_pch.hxx", "-include", "forced.h"])
    assert tried(project.json("advise", "holder.h", "--verify"))["without the precompiled header"] == 2
    assert_repaired(project, "b.cpp", ["g++", "-include", "forced.h"], "holder.h")


@pytest.mark.parametrize("loaded, test, other", [
    (["g++", "-Werror", "-Wlogical-op", "-fconserve-stack", "-fno-weak"], "ifdef", "clang++-19"),
    (["clang++-19", "-stdlib=libc++", "-Werror", "-Wthread-safety", "-fno-limit-debug-info"], "ifndef", "g++")])
def test_a_second_compiler_is_tried_without_the_flags_of_the_first(project, loaded, test, other):
    require("clang++-19")
    project.write({**FILES, "b.cpp": f"{HOLDER}#{test} __clang__\n{USE}#endif\n",
                   "c.cpp": f"{HOLDER}#{test} __clang__\nbroken\n#endif\n"})
    result = project.database(flags=[*HIDE, *loaded[1:]], compiler=loaded[0]).json("advise", "holder.h", "--verify")
    [(what, units)] = tried(result).items()
    assert what.startswith("under " + other.removesuffix("-19")) and units == 2
    assert left(result) == [(what, 1, "uncompilable")]
    assert_repaired(project, "b.cpp", [other], "holder.h")


def test_a_second_compiler_in_the_project_is_never_run(project, monkeypatch):
    project.write({**FILES, "bin/clang++-99": f"#!/bin/sh\n: >{project.root}/ran\n"}).database()
    (project.root / "bin/clang++-99").chmod(0o755)
    monkeypatch.setenv("PATH", str(project.root / "bin"), prepend=":")
    assert project.json("advise", "--verify")["advice"][0]["verified"]
    assert not (project.root / "ran").exists()
