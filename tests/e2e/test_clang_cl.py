"""Commands in the style of cl, against clang-cl."""

import json
import os
import re
import subprocess

import pytest
from conftest import require
from directive_programs import MicrosoftProgram
from test_same_program import HIDEABLE, verdicts, write_trap
from test_scanner import SEEDS, inside
from traps import HIDE, padding

MINGW_HEADERS = "/usr/share/mingw-w64/include"


def write_commands(project, *commands):
    """Each is the text of a command, less the compiler, that ends in its source."""
    entries = [{"directory": str(project.root), "file": command.split()[-1],
                "command": f"{os.path.basename(require('clang-cl-19'))} /nologo /c {command}"} for command in commands]
    return project.write({"compile_commands.json": json.dumps(entries)})


def verified_reads(project, **options):
    """The project's files that each unit reads, once the compiler has agreed."""
    result = project.json("verify", status=None, **options)
    assert (result["differences"], result["skipped"]) == ([], [])
    units = project.json("deps", **options)["units"]
    assert all(unit["exact"] for unit in units)
    return [[path for path in unit["files"][1:] if not os.path.isabs(path)] for unit in units]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_directive_programs_read_what_the_compiler_reads(project, seed):
    program = MicrosoftProgram(seed)
    units = [(source, program.flags()) for source in program.sources]
    project.write(program.files).database(units, compiler=require("clang-cl-19"))
    scanned = {unit["file"]: unit for unit in project.json("deps")["units"]}
    for source, flags in units:
        real = subprocess.run(["clang-cl-19", "/w", "/E", *flags, source], cwd=project.root,
                              capture_output=True, text=True)
        assert real.returncode == 0, real.stderr[:600]
        entered = re.findall(r'^# \d+ "([^<].*)" 1', real.stdout, re.MULTILINE)
        assert inside(scanned[source]["files"]) == inside(map(os.path.normpath, [source, *entered]))
        assert scanned[source]["exact"]


@pytest.mark.parametrize("flags, found", [
    ("/imsvc ms /external:I ext /I inc", "inc"),
    ("/imsvc ms /external:I ext", "ext"),
    ("/imsvc ms", "ms"),
    ("/external:env:LISTED", "ms"),
    ("", "env"),
    ("/X /clang:-idirafter /clang:ext", "ext"),
    ("/winsysroot sdk", "sdk/VC/Tools/MSVC/14.40.1/include"),
    ('"/I.\\my dir"', "my dir"),
    ("@wide.rsp", "my dir"),
])
def test_the_search_order(project, flags, found):
    folders = ["inc", "ext", "ms", "env", "my dir", "sdk/VC/Tools/MSVC/14.40.1/include"]
    project.write({f"{folder}/x.h": "" for folder in folders})
    project.write({"a.cpp": "#include <x.h>\n", "wide.rsp": '/I"my dir"\r\n'.encode("utf-16")})
    environment = {**os.environ, "INCLUDE": f"absent;{project.root}/env;", "LISTED": "ms"}
    assert verified_reads(write_commands(project, f"{flags} a.cpp"), env=environment) == [[f"{found}/x.h"]]
    if "\\" not in flags:  # That would need Windows.
        real = subprocess.run(f"clang-cl-19 /E {flags} a.cpp", shell=True, cwd=project.root, env=environment,
                              capture_output=True, text=True)
        assert f'{found}/x.h" 1' in real.stdout


def test_the_variables_that_add_flags(project):
    project.write({"a.cpp": "#if A == 1 && B == 3\n#include <x.h>\n#endif\n", "inc/x.h": ""})
    environment = {**os.environ, "CL": "/DA#2 /Iinc", "_CL_": "/DB#3"}
    assert verified_reads(write_commands(project, "/DA=1 /DB=1 a.cpp"), env=environment) == [["inc/x.h"]]


def test_windows_h_verifies(project):
    require("x86_64-w64-mingw32-g++-posix")
    project.write({"a.c": "#include <windows.h>\n#include <stdio.h>\n"})
    verified_reads(write_commands(project, f"/imsvc {MINGW_HEADERS} /D__GNUC__=4 /D__GNUC_MINOR__=9 a.c"))
    assert len(project.json("deps")["units"][0]["files"]) > 100


@pytest.mark.parametrize("flags", ["-Xclang -load -Xclang ./evil.so", "/clang:-fplugin=./evil.so", "/B1./evil",
                                   "-G /clang:-fplugin=./evil.so", "-working-directory=sub", "/analyze:plugin evil"])
def test_a_flag_that_could_run_something_is_never_passed(project, flags):
    write_commands(project.write({"a.cpp": ""}), f"{flags} a.cpp")
    assert "not known to be safe" in project.run("verify", status=2).stderr


PRECOMPILED = {"common.h": '#pragma once\n#ifdef EARLY\n#include "early.h"\n#endif\n' + padding("common"),
               "common.cpp": '#include "common.h"\n', "early.h": "", "skipped.h": "", "late.h": ""}


def test_a_precompiled_header_skips_what_is_before_it(project):
    project.write({**PRECOMPILED, "a.cpp": '#include "skipped.h"\n#define EARLY\n#include "common.h"\n'
                                           '#ifdef EARLY\n#include "late.h"\n#endif\n'})
    write_commands(project, "/Yccommon.h common.cpp", "/Yucommon.h a.cpp")
    for command in ("/Yccommon.h common.cpp", "/Yucommon.h /showIncludes a.cpp"):
        shown = subprocess.run(["clang-cl-19", "/c", *command.split()], cwd=project.root, check=True,
                               capture_output=True, text=True).stdout
    assert set(re.findall(r"\w+\.h", shown)) - {"common.h"} == {"late.h"}
    assert project.json("deps")["units"][1]["files"] == ["a.cpp", "common.h", "late.h"]
    assert "/Yu skips" in project.json("verify")["skipped"][0]["reason"]


def test_advice_keeps_the_include_that_a_precompiled_header_requires(project):
    project.write({**PRECOMPILED, "spare.h": padding("spare"), "a.cpp": '#include "common.h"\n#include "spare.h"\n'})
    write_commands(project, "/Yccommon.h common.cpp", "/Yucommon.h a.cpp").apply_patch("--verify")
    assert [(project.root / name).read_text() for name in ("common.cpp", "a.cpp")] == ['#include "common.h"\n'] * 2


def test_a_precompiled_header_with_more_than_the_header_is_inexact(project):
    project.write({**PRECOMPILED, "common.cpp": '#define EARLY\n#include "common.h"\n',
                   "a.cpp": '#include "common.h"\n'})
    write_commands(project, "/Yccommon.h common.cpp", "/Yucommon.h a.cpp")
    assert [unit["exact"] for unit in project.json("deps")["units"]] == [True, False]


@pytest.mark.parametrize("compiler", ["clang-cl-19", "x86_64-w64-mingw32-g++-posix"])
@pytest.mark.parametrize("name", HIDEABLE)
def test_verification_catches_the_trap_in_code_for_windows(project, name, compiler):
    flags = ["/std:c++17", "/O2", "/EHsc"] if "clang" in compiler else ["-std=c++17", "-O2"]
    write_trap(project, name, hidden=True).database(flags=[*flags, *HIDE], compiler=require(compiler))
    found = verdicts(project, "main.cpp")
    assert found["main.cpp:3"] == (True, "")
    assert found["main.cpp:2"][0] is False and "different code" in found["main.cpp:2"][1]


def test_a_library_that_a_pragma_links_is_kept(project):
    project.write({"a.cpp": '#include "link.h"\n',
                   "link.h": padding("link") + 'hide(pragma("comment(lib, \\"ws2_32\\")"))\n'})
    project.database(flags=HIDE, compiler=require("clang-cl-19"))
    assert verdicts(project, "a.cpp")["a.cpp:1"][0] is False


def test_a_cmake_project_verifies_and_builds_with_its_advice(cmake):
    cmake.write({"src/main.cpp": '#include "api.h"\n#include "spare.h"\nint main() { return NAME[0] + api(); }\n',
                 "src/api.cpp": '#include "api.h"\nint api() { return VENDOR; }\n',
                 "inc/api.h": '#pragma once\n#include "spare.h"\n#include <vendor.h>\nint api();\n',
                 "inc/spare.h": "#pragma once\n" + padding("spare"), "inc/pch.h": "#include <stddef.h>\n",
                 "third party/vendor.h": "#define VENDOR _MSC_VER\n"})
    cmake.configure("""
        add_library(sample OBJECT src/main.cpp src/api.cpp)
        target_include_directories(sample PRIVATE inc)
        target_include_directories(sample SYSTEM PRIVATE "third party")
        target_compile_definitions(sample PRIVATE NAME="a b")
        target_precompile_headers(sample PRIVATE inc/pch.h)
        """, "-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_CXX_COMPILER_WORKS=1", "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
                    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF",
                    compiler="clang-cl-19")
    assert "/Yu" in (cmake.root / "build/compile_commands.json").read_text()
    assert all("third party/vendor.h" in files for files in verified_reads(cmake)[1:])
    cmake.apply_patch("--verify", "--public")
    assert "spare.h" not in (cmake.root / "src/main.cpp").read_text() + (cmake.root / "inc/api.h").read_text()
    assert "src/main.cpp" in cmake.tool("ninja", "-C", "build")


def test_a_module_is_verified(project):
    project.write({"m.ixx": 'module;\n#include "n.h"\nexport module m;\nexport int one() { return N; }\n',
                   "n.h": '#pragma once\n#include "spare.h"\n#define N 101\n', "spare.h": padding("spare"),
                   "use.cpp": "import m;\nint two() { return one(); }\n"})
    write_commands(project, "-TP -std:c++20 m.ixx", "-TP -std:c++20 use.cpp")
    assert project.json("verify")["equal"] == 2
    result = project.json("advise", "--verify")
    assert [advice["verified"] for advice in result["advice"]] == [True]
