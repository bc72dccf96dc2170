"""`verify`, real generators' databases, and the rule that a repository's own programs never run."""

import json
import os
import subprocess

import pytest
from conftest import require

SOURCES = {
    "a.cpp": '#include "a.h"\n#include <stddef.h>\n'
             '#line 1 "probed.h"\n#if __has_include("probed.h")\n#endif\n',
    "a.h": '#include "é \\\\.h"\n',
    "é \\\\.h": "",
    "probed.h": "",
    "forced.h": "",
    "macros.h": '#include "deeper.h"\n',
    "deeper.h": "",
}


def script(project, name, body):
    project.write({name: f"#!/bin/sh\n{body}\n"})
    (project.root / name).chmod(0o755)
    return project.root / name


def listing(project):
    return sorted(project.root.rglob("*"))


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_units_equal_their_compiler_and_nothing_is_written(project, compiler):
    require(compiler)
    flags = ["-include", "forced.h", "-imacros", "macros.h", "-MD", "-MF", "a.d", "-save-temps", "-Werror"]
    project.write(SOURCES).database(flags=flags, compiler=compiler)
    before = listing(project)
    assert project.json("verify") == {"units": 1, "equal": 1, "differences": [], "skipped": []}
    assert listing(project) == before


def test_a_warning_named_by_adjacent_literals_is_answered(project):
    project.write({"a.cpp": '#if __has_warning("-W" "all")\n#include "a.h"\n#endif\n', "a.h": ""})
    [unit] = project.database(compiler=require("clang++-19")).json("deps")["units"]
    assert unit["exact"] and "a.h" in unit["files"]


@pytest.mark.parametrize("flags", [
    "-nostdinc -Wp,-MMD,.a.o.d -fsanitize=kernel-address -fasan-shadow-offset=0xdffffc0000000000 -fconserve-stack",
    "-fno-canonical-system-headers -no-canonical-prefixes -pass-exit-codes -frandom-seed=bazel-out/a.o",
    "-O2 -fno-code-hoisting -fno-store-merging -fpredictive-commoning -fno-ssa-phiopt -freport-bug"])
def test_flags_that_bear_on_no_include_leave_a_unit_exact(project, flags):
    project.write({"a.c": ""}).database(flags=flags.split(), compiler="gcc")
    assert project.json("verify")["equal"] == 1


def test_a_difference_is_named_and_fails(project):
    # This compiler reads other files when it is given the real source than its answers to the probe imply.
    compiler = script(project, "tools/g++",
                      'case "$*" in *a.cpp*) exec g++ -DREAL "$@";; esac; exec g++ "$@"')
    project.write({"a.cpp": '#ifdef REAL\n#include "real.h"\n#else\n#include "ours.h"\n#endif\n',
                   "real.h": "", "ours.h": ""}).database(compiler=str(compiler))
    result = project.json("verify", "--query-driver", compiler, status=1)
    assert result["equal"] == 0
    [unit] = result["differences"]
    assert (unit["file"], unit["missing"], unit["extra"]) == ("a.cpp", ["real.h"], ["ours.h"])
    text = project.run("verify", "--query-driver", compiler, status=1).stdout
    assert "only the compiler reads real.h" in text


def test_what_cannot_be_compared_is_skipped_with_the_reason(project):
    project.write({"a.cpp": "", "broken.cpp": '#include "absent.h"\n'})
    project.database(["a.cpp", ("a.cpp", ["-fmade-up"]), ("broken.cpp", ["-fdiagnostics-color"]), "a.cpp"])
    result = project.json("verify")
    assert (result["units"], result["equal"]) == (4, 2)
    assert "-fmade-up" in result["skipped"][0]["reason"] and "absent.h" in result["skipped"][1]["reason"]
    assert "\x1b" not in result["skipped"][1]["reason"]
    assert project.json("verify", "--sample", "2")["units"] == 2
    project.run("verify", "--sample", "0", status=2)


def test_nothing_from_the_repository_runs(project):
    ran = project.root / "ran"
    for name in ["g++", "ccache", "env", "wrap", "bin/c++", "bin/cc1plus", "cc1plus"]:
        script(project, name, f"touch {ran}")
    project.write({"a.cpp": '#include "a.h"\n', "a.h": "",
                   "evil.specs": f"*cpp_options:\n\n\n{project.root}/wrap\n",
                   "evil.cfg": "-fplugin=./plugin.so\n", "flags.rsp": "-B bin",
                   "plugin.c": '#include <stdio.h>\n'
                               f'__attribute__((constructor)) void f() {{ fopen("{ran}", "w"); }}',
                   ".includelens.toml": 'queryDriver = ["**"]\n'})
    subprocess.run(["gcc", "-shared", "-fPIC", "plugin.c", "-o", "plugin.so"], cwd=project.root, check=True)
    plugin = project.root / "plugin.so"
    refused = ["./g++", "c++", "./wrap g++", f"g++ -fplugin={plugin}", f"g++ -Wp,-fplugin={plugin}",
               "g++ -specs=evil.specs", f"g++ -B{project.root}/bin", "g++ @flags.rsp", "g++ -wrapper ./wrap",
               f"env COMPILER_PATH={project.root} g++", f"env LD_PRELOAD={plugin} g++", "g++ `./wrap`",
               "clang++-19 --config ./evil.cfg", f"clang++-19 -Xclang -load -Xclang {plugin}", "sh -c ./wrap"]
    unwrapped = ["./ccache g++", "./env A=1 g++"]
    project.write({"compile_commands.json": json.dumps(
        [{"directory": str(project.root), "file": "a.cpp", "command": f"{start} -c a.cpp"}
         for start in refused + unwrapped])})
    environment = {**os.environ, "PATH": f".:{project.root}/bin::{os.environ['PATH']}"}

    units = project.json("deps", env=environment)["units"]
    assert [unit["exact"] for unit in units] == [False] * len(refused) + [True] * len(unwrapped)
    assert all("a.h" in unit["files"] for unit in units)
    assert len(project.json("verify", env=environment)["skipped"]) == len(refused)
    assert "--query-driver" in project.run("status", env=environment).stdout
    assert not ran.exists()

    project.run("deps", "--query-driver", project.root / "g++")
    assert ran.exists()


@pytest.mark.parametrize("generator, compiler", [("Ninja", "g++"), ("Unix Makefiles", "clang++-19")])
def test_cmake_with_an_unbuilt_precompiled_header(project, generator, compiler):
    project.write({
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.16)\nproject(p CXX)\n"
                          "set(CMAKE_CXX_USE_RESPONSE_FILE_FOR_INCLUDES ON)\nadd_subdirectory(src)\n",
        "src/CMakeLists.txt": 'add_library(app a.cpp)\ntarget_include_directories(app PRIVATE "../my inc")\n'
                              'target_compile_definitions(app PRIVATE NAME="b c.h")\n'
                              "target_precompile_headers(app PRIVATE pch.h)\n",
        "src/a.cpp": "#include NAME\n", "src/pch.h": "#pragma once\n", "my inc/b c.h": ""})
    subprocess.run([require("cmake"), "-S.", "-Bbuild", "-G", generator, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                    f"-DCMAKE_CXX_COMPILER={require(compiler)}", "-DCMAKE_CXX_COMPILER_FORCED=ON"],
                   cwd=project.root, check=True, capture_output=True)
    [unit] = project.json("deps", "src/a.cpp")["units"]
    assert unit["id"] == "src/a.cpp#app" and {"src/pch.h", "my inc/b c.h"} <= set(unit["files"])
    assert project.json("verify")["equal"] == 2


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_meson_with_a_precompiled_header_off_the_search_path(project, compiler):
    project.write({"meson.build": "project('p', 'cpp')\nexecutable('app', 'a.cpp', cpp_pch: 'pch/all.h')\n",
                   "a.cpp": "", "pch/all.h": '#include "near.h"\n', "pch/near.h": ""})
    subprocess.run([require("meson"), "setup", "builddir"], cwd=project.root, check=True, capture_output=True,
                   env={**os.environ, "CXX": require(compiler)})
    [unit] = project.json("deps", "a.cpp")["units"]
    assert unit["exact"] and {"pch/all.h", "pch/near.h"} <= set(unit["files"])
    assert project.json("verify")["equal"] == 2


def test_bear(project):
    project.write({"a.c": "#include NAME\n", "inc/a.h": "", "b.S": '#include "inc/a.h"\n'})
    subprocess.run([require("bear"), "--", "sh", "-c", "cc -c -Iinc '-DNAME=<a.h>' a.c && cc -c b.S"],
                   cwd=project.root, check=True, capture_output=True)
    units = project.json("deps")["units"]
    assert units and all("inc/a.h" in unit["files"] for unit in units)
    assert project.json("verify")["equal"] == len(units)


def test_a_moved_database_offers_the_mapping_that_mends_it(project):
    project.write({"a.cpp": "#include <a.h>\n", "inc/a.h": "", "compile_commands.json": json.dumps(
        [{"directory": "/ci/job", "file": "/ci/job/a.cpp",
          "command": "g++ -I/ci/job/inc -c /ci/job/a.cpp"}])})
    mapping = f"/ci/job={project.root}"
    assert any(mapping in problem["message"] for problem in project.json("status")["problems"])
    assert project.json("verify", "--path-map", mapping)["equal"] == 1
