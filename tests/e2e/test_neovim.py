"""Real Neovim, with and without the plugin. The scenarios are in editors/neovim/test."""

import json
import re
import shutil
import subprocess

import pytest
from conftest import PROGRAM, REPOSITORY, conda_folder, require, shared_data
from editors import private_environment
from test_edit_harm import ODD_SOURCES, renamed
from test_maps_in_editors import INCLUDERS, MAP

PLUGIN = REPOSITORY / "editors/neovim"
# Only the figures matter: each "extern int i;" is 11 code bytes.
SOURCES = {
    "src/main.cpp": '#include "shape.h"\n#include "small.h"\n\nShape shape;\n',
    "src/other.cpp": '#include "shape.h"\n',
    "src/shape.h": '#pragma once\n#include "heavy.h"\n#ifdef EXTRA\n#include "extra.h"\n#endif\n'
                   "struct Shape { int sides; };\n",
    "src/heavy.h": "#pragma once\n" + "extern int i;\n" * 1818,
    "src/extra.h": "#pragma once\n" + "extern int i;\n" * 1091,
    "src/small.h": "#pragma once\nstruct Small {};\n",
}
UNITS = ["src/main.cpp", ("src/other.cpp", ["-DEXTRA"])]


def minor_version(nvim):
    banner = subprocess.run([nvim, "--version"], capture_output=True, text=True).stdout
    return tuple(map(int, re.search(r"v(\d+)\.(\d+)", banner).groups()))


@pytest.fixture(scope="module", params=["newest", "oldest"])
def nvim(request):
    """The one on PATH if it is recent enough, and the oldest that is supported: their lenses differ."""
    if request.param == "oldest":
        return conda_folder("nvim=0.11") / "nvim"
    installed = shutil.which("nvim")
    if installed and minor_version(installed) >= (0, 11):
        return installed
    return conda_folder("nvim=0.12") / "nvim"


@pytest.fixture
def play(nvim, project, tmp_path):
    project.write(SOURCES).database(UNITS)

    def play(scenario, plugin=True, **variables):
        done = subprocess.run(
            [nvim, "--clean", "--headless", "-c", "lua dofile(vim.env.DRIVER).run(vim.env.SCENARIO)",
             *(["--cmd", "lua vim.opt.runtimepath:prepend(vim.env.PLUGIN)"] if plugin else [])],
            env=private_environment(tmp_path, [PROGRAM.parent], PLUGIN=PLUGIN,
                                    DRIVER=PLUGIN / "test/driver.lua",
                                    SCENARIO=PLUGIN / f"test/{scenario}.lua", **variables),
            cwd=project.root, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        # An error in a callback is only printed.
        assert done.stderr.strip() == ""

    return play


def test_hover_lens_and_action_need_no_plugin(play):
    require("clangd-19")
    play("no_plugin", plugin=False)


def test_beside_clangd(play):
    require("clangd-19")
    play("beside_clangd")


@pytest.mark.parametrize("scenario", ["command", "live", "health"])
def test_scenario(play, scenario):
    play(scenario)


def test_steps_are_ranked_applied_and_undone(play, project):
    users = {f"src/{name}.cpp": f'#include "shape.h"\nint {name}() {{ return sizeof(Shape); }}\n' for name in "abc"}
    project.write({
        **users, "src/other.cpp": '#include "shape.h"\nint main() { return Solid().n; }\n',
        "src/shape.h": '#pragma once\n#include "heavy.h"\nstruct Shape {};\nstruct Solid { Heavy n; };\n',
        "src/heavy.h": "#pragma once\nusing Heavy = int;\n" + "".join(f"int f{n}(int);\n" for n in range(3000)),
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.22)\nproject(shapes CXX)\n"
                          f"add_executable(shapes src/other.cpp {' '.join(users)})\n"})
    (project.root / "compile_commands.json").unlink()
    cmake = [require("cmake"), "-S.", "-Bbuild", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CXX_COMPILER_WORKS=1"]
    subprocess.run(cmake, cwd=project.root, check=True, capture_output=True)
    play("speed_up")
    assert "heavy.h" not in (project.root / "src/shape.h").read_text()
    assert "struct Solid" in (project.root / "src/shape_solid.h").read_text()


def test_a_rename_changes_no_other_byte(play, project):
    project.write({"pin.h": "", **ODD_SOURCES})
    play("rename")
    assert {name: (project.root / name).read_bytes() for name in ODD_SOURCES} == {
        name: data if name == "return.cpp" else renamed(data) for name, data in ODD_SOURCES.items()}


def test_advice_changes_no_other_byte(play, project):
    sources = {"src/main.cpp": b'#include "shape.h"\r\nShape shape;\nconst char* text = "caf\xe9";',
               "src/shape.h": b'#pragma once\n#include "heavy.h"\n// \xe9\nstruct Shape {};\n',
               "src/other.cpp": b'#include "shape.h"\nShape other;\nint j = i;\r\nconst char* more = "\xe9";'}
    project.write(sources)
    play("advice")
    include = b'#include "heavy.h"\n'
    after = {name: (project.root / name).read_bytes() for name in sources}
    assert [name for name in sources if include in after[name]] == ["src/other.cpp"]
    assert all(after[name].replace(include, b"") == data.replace(include, b"") for name, data in sources.items())


def test_measuring_adds_seconds(play, project):
    require("clang++-19")
    play("measure")


def test_headers_outside_the_project_stay_with_it(play, project):
    project.write({
        "src/system.cpp": '#include <cstddef>\n#include "../../library/library.h"\n',
        ".git/HEAD": "", "build/generated.h": "", "build/CMakeCache.txt": "",
        "submodule/.git": "", "submodule/part.h": "",
        "../library/.git/HEAD": "", "../library/library.h": "",
        "../home/.git/HEAD": "", "../home/notes/scratch.cpp": "",
        "../unrelated/.git/HEAD": "", "../unrelated/lone.cpp": "",
    }).database(["src/system.cpp"])
    (project.root / "compile_commands.json").rename(project.root / "build/compile_commands.json")
    play("roots", HOME=project.root.parent / "home")


def test_several_databases_are_loaded(play, project):
    project.write({"release/compile_commands.json": (project.root / "compile_commands.json").read_text()})
    play("configurations")


def test_file_names_stay_text(play, project):
    names = ["a %#<cword>$HOME[x]{a,b}.cpp", "b `touch ran` | é.cpp", "c\x1b[31m line\nbreak.cpp"]
    project.write({name: '#include "src/small.h"\n' for name in names}).database(names)
    play("odd_names", ODD_NAMES=json.dumps(names))


def test_a_folder_of_maps_needs_no_source(play, project):
    shutil.rmtree(project.root)
    project.write({MAP: INCLUDERS, **{f"../many/{MAP.replace('log', name)}": INCLUDERS.replace("log", name)
                                      for name in [f"part{number}" for number in range(60)]}})
    play("folder_of_maps")


def test_maps_leave_routes_unknown(play):
    play("maps", MAPS=shared_data("seeds"))


def test_paths_of_windows(play):
    play("windows_paths")
