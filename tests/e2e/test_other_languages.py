"""Entries that are not C or C++ are no units, but the headers that they include must go on serving them."""

import json
import subprocess

import pytest
from conftest import require
from traps import padding

FILES = {"main.cpp": '#include "version.h"\nint main() { return MAJOR; }\n',
         "version.h": '#pragma once\n#include "spare.h"\n#include "ids.h"\n#define MAJOR 1\n',
         "spare.h": padding("spare"), "ids.h": padding("ids") + "#define IDI_APP 101\n"}
SCRIPT = '#include <windows.h>\n#include "version.h"\nIDI_APP RCDATA { "x" }\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_resource_script_of_cmake_s(project, encoding):
    project.write({**FILES, "app.rc": SCRIPT.encode(encoding), "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(app CXX RC)
        add_executable(app main.cpp app.rc)"""})
    subprocess.run([require("cmake"), "-B", "build", "-GNinja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                    "-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_CXX_COMPILER={require('x86_64-w64-mingw32-g++-posix')}",
                    "-DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres"], cwd=project.root, check=True)
    status = project.json("status")
    assert (status["units"], status["inexactUnits"], status["foreignSources"]) == (1, 0, ["app.rc"])
    assert project.json("check")["findings"] == []
    assert "app.rc" in [file["path"] for file in project.json("who", "ids.h")["files"]]
    assert "app.rc" in project.json("affected", "ids.h")["caveats"][0]

    project.apply_patch("--verify")
    assert (project.root / "version.h").read_text() == FILES["version.h"].replace('#include "spare.h"\n', "")
    assert (project.root / "app.rc").read_bytes() == SCRIPT.encode(encoding)


@pytest.mark.parametrize("file, text, command", [
    ("app.rc", SCRIPT, "cmake -E cmake_llvm_rc app.rc app.pp clang -DRC_INVOKED -x c -E -- app.rc ++ llvm-rc app.pp"),
    ("APP.RC", SCRIPT, "rc.exe /nologo /fo app.res APP.RC"),
    ("solve.F90", '#include "version.h"\nprogram solve\nprint *, IDI_APP\nend\n', "gfortran -c solve.F90"),
    ("kernel.cl", '#include "version.h"\nconstant int id = IDI_APP;\n', "clang -c kernel.cl"),
    (".generated/app.rc", SCRIPT, "windres .generated/app.rc app.res"),
    ("lib.rs", "fn main() {}\n", "rustc lib.rs"),
])
def test_other_tools(project, file, text, command):
    project.write({**FILES, file: text}).database()
    entries = json.loads((project.root / "compile_commands.json").read_text())
    entries.append({"directory": str(project.root), "file": file, "command": command})
    project.write({"compile_commands.json": json.dumps(entries)})
    assert project.json("verify") == {"units": 1, "equal": 1, "differences": [], "skipped": []}
    project.apply_patch("--verify")
    edited = (project.root / "version.h").read_text()
    assert "spare.h" not in edited and ("ids.h" in edited) == ("IDI_APP" in text)
    assert (project.root / file).read_text() == text
