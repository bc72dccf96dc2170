"""`precompile`. What it prints is given to real CMake and Meson, and the program is built and run."""

import subprocess

import pytest
from conftest import require
from test_diff import git
from traps import padding

ONCE = "#pragma once\n"
LIBRARY = {"../library/Widget": '#include "inner/widget.h"\n',
           "../library/inner/widget.h": ONCE + "#ifdef WIDGET_MAIN\nint main() {}\n#endif\n" + padding("widget") * 9,
           "../library/rare.h": ONCE + padding("rare") * 9}
USERS = {f"user{number}.cpp": f"#include <Widget>\nint user{number};\n" for number in range(6)}
FLAGS = ["-nostdinc", "-I.", "-isystem", "../library"]


def headers(project):
    return {target["target"]: target["headers"] for target in project.json("precompile")["targets"]}


def test_a_header_is_named_as_the_project_includes_it(project):
    project.write({**LIBRARY, **USERS, "moc_user.cpp": "#include <inner/widget.h>\n"}).database(flags=FLAGS)
    assert headers(project) == {".": ["<Widget>"]}
    assert [header["include"] for header in project.json("advise")["precompile"]] == ["<Widget>"]


def test_a_header_must_pay_for_being_built_and_loaded(project):
    project.write({**LIBRARY, **USERS, **{f"rare{number}.cpp": "#include <rare.h>\n" for number in range(3)}})
    assert headers(project.database(flags=FLAGS)) == {".": ["<Widget>"]}
    assert "No header is worth" in project.database(["user0.cpp", "user1.cpp"], FLAGS).run("precompile").stdout


def test_own_headers_qualify_only_if_they_seldom_change(project):
    project.write({"calm.h": ONCE + padding("calm"), "busy.h": ONCE + padding("busy"),
                   **{name: '#include "calm.h"\n#include "busy.h"\n' for name in USERS}}).database(flags=FLAGS)
    assert headers(project) == {}
    git(project, "init")
    git(project, "add", ".")
    for number in range(100):
        if number % 10 == 0:
            project.write({"busy.h": ONCE + padding("busy") + f"// {number}\n"})
        git(project, "commit", "-a", "--allow-empty", "-m", "A change")
    assert headers(project) == {".": ['"calm.h"']}


@pytest.mark.parametrize("other_sources", [{}, {"plain.c": "int plain;\n"}], ids=["C++", "with C"])
def test_the_lines_for_cmake_build(cmake, other_sources):
    sources = {**USERS, **other_sources, "main.cpp": "#define WIDGET_MAIN\n#include <Widget>\n"}
    lists = ("cmake_minimum_required(VERSION 3.22)\nproject(app C CXX)\nset(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
             f"include_directories(SYSTEM ../library)\nadd_executable(app {' '.join(sources)})\n"
             "add_library(lone lone.cpp)\n")
    configure = [require("cmake"), "-S.", "-Bbuild", "-GNinja"]
    cmake.write({**LIBRARY, **sources, "lone.cpp": "#include <Widget>\n", "CMakeLists.txt": lists}).tool(*configure)
    [target] = cmake.json("precompile")["targets"]
    assert (target["target"], target["skippedSources"], target["saves"]["units"]) == ("app", ["main.cpp"], 6)
    assert "did you mean 'app'" in cmake.run("precompile", "--target", "ap", status=2).stderr.replace("Did", "did")

    cmake.write({"CMakeLists.txt": lists + target["cmake"]}).tool(*configure)
    cmake.tool("ninja", "-Cbuild")
    subprocess.run([cmake.root / "build/app"], check=True)
    assert list(cmake.root.glob("build/**/*.gch"))
    assert cmake.json("precompile") == {"targets": [], "alreadyPrecompiled": ["app"]}


CONFIGURED = "#ifndef __WIDE\n#define __WIDE\n#endif\n#include <trap.h>\nint trapped() { return width; }\n"


@pytest.mark.parametrize("source, rules", [
    (CONFIGURED, ""),
    ("#include <trap.h>\nint trapped() { return width; }\n",
     "set_source_files_properties(trapped.cpp PROPERTIES COMPILE_DEFINITIONS __WIDE)\n"),
    ('extern "C" {\n#include <trap.h>\n}\nint inC() { return 3; }\nint trapped() { return inC(); }\n', ""),
    ("enum Border { None = 5 };\nint trapped() { return None; }\n", ""),
], ids=["guarded define", "flags of its own", "extern C", "macro clash"])
def test_a_source_that_the_header_would_change_goes_without(cmake, source, rules):
    header = (ONCE + "#define None 0L\nint inC();\n#ifdef __WIDE\nconst int width = 8;\n#else\nconst int width = 4;\n"
              "#endif\n" + padding("trap") * 9)
    users = {f"app/{name}": text.replace("Widget", "trap.h") for name, text in USERS.items()}
    lists = f"project(nested CXX)\nfile(GLOB sources *.cpp)\nadd_executable(app ${{sources}})\n{rules}"
    cmake.write({**users, "../library/trap.h": header, "app/trapped.cpp": source, "app/CMakeLists.txt": lists,
                 "app/main.cpp": "int trapped();\nint main() { return trapped(); }\n"})
    cmake.configure("include_directories(SYSTEM ../library)\nadd_subdirectory(app)\n").build()
    before = subprocess.run([cmake.root / "build/app/app"]).returncode
    [target] = cmake.json("precompile")["targets"]
    assert target["skippedSources"] == ["app/trapped.cpp"]
    cmake.write({"app/CMakeLists.txt": lists + target["cmake"]}).build()
    assert list(cmake.root.glob("build/**/*.gch"))
    assert subprocess.run([cmake.root / "build/app/app"]).returncode == before


def test_the_lines_for_make_build(project):
    project.write({**LIBRARY, **USERS, "main.cpp": "int main() {}\n"}).database(flags=FLAGS)
    [target] = project.json("precompile", "--verify")["targets"]
    assert target["cmake"] == ""
    makefile = (f"CXXFLAGS = {' '.join(FLAGS)} -H\nOBJECTS = $(patsubst %.cpp,%.o,$(wildcard *.cpp))\n"
                "app: $(OBJECTS)\n\t$(CXX) $^ -o $@\n")
    project.write({"Makefile": makefile + target["make"], target["headerPath"]: target["header"]})
    done = subprocess.run([require("make")], cwd=project.root, check=True, capture_output=True, text=True)
    assert done.stderr.count(f"! ./{target['headerPath']}.gch") == len(USERS) + 1
    subprocess.run([project.root / "app"], check=True)


def test_the_argument_for_meson_builds(project):
    sources = {**USERS, "main.cpp": "int main() {}\n"}
    build = f"project('app', 'cpp')\nexecutable('app', {list(sources)}, cpp_args: '-I{project.root}/../library'"
    project.write({**LIBRARY, **sources, "meson.build": build + ")\n"})
    subprocess.run([require("meson"), "setup", "build"], cwd=project.root, check=True, capture_output=True)
    [target] = project.json("precompile")["targets"]
    argument = target["meson"].replace(target["headerPath"], "pre/stdafx.h")
    project.write({"meson.build": f"{build}, {argument})\n", "pre/stdafx.h": target["header"]})
    subprocess.run(["ninja", "-Cbuild"], cwd=project.root, check=True, capture_output=True)
    subprocess.run([project.root / "build/app"], check=True)
    assert project.json("precompile")["alreadyPrecompiled"] == ["app"]
