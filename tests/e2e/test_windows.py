"""What only the Windows program has. tests/windows/run runs these under Wine."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from conftest import REPOSITORY, output_of, shared_data
from host import UNDER_WINE, answered, spelled
from test_same_program import verdicts, write_trap
from traps import HIDE, padding

pytestmark = pytest.mark.skipif(not UNDER_WINE, reason="tests/windows/run runs it")
LINUX_PROGRAM = REPOSITORY / "build/includelens"


def own_files(unit):
    return [path for path in unit["files"] if ":" not in path]


def test_every_spelling_of_a_file_is_one_file(project):
    project.write({"Src/Main.cpp": '#include <API.H>\n#include "..\\INC\\api.h"\n#include "ÜBER.h"\n',
                   "Inc/Api.h": "#pragma once\nint a;\n", "Src/über.h": ""})
    entry = {"directory": spelled(project.root).upper(), "file": "src\\MAIN.cpp",
             "command": "G++.EXE -Iinc -c src\\MAIN.cpp"}
    project.write({"compile_commands.json": json.dumps([entry])})
    [unit] = project.json("deps")["units"]
    assert unit["exact"] and own_files(unit) == ["Src/Main.cpp", "Inc/Api.h", "Src/über.h"]
    assert unit["id"].startswith("Src/Main.cpp#")
    for name in ("inc\\api.h", ".\\INC\\API.H", project.root / "inc/API.h", answered(project.root / "Inc/Api.h")):
        assert project.json("who", name)["file"] == "Inc/Api.h"
    advised = [finding["message"].split("write ")[1] for finding in project.json("check", status=1)["findings"]]
    assert advised == ["'Api.h'", "'..\\Inc\\Api.h'", "'über.h'"]
    project.write({"Src/Main.cpp": '#include <API.H>\n#include "..\\INC\\api.h"\n'})  # This GCC opens only ASCII.
    assert project.json("verify")["equal"] == 1


def test_an_editor_may_spell_a_document_in_any_case(project):
    client = project.write({"Main.cpp": '#include "later.h"\n', "a.h": "int a;\n"}).database().editor()
    client.open("MAIN.CPP", '#include "A.h"\n#include "later.h"\n')
    project.write({"LATER.H": ""})
    assert own_files(client.ask("deps")["units"][0]) == ["Main.cpp", "a.h", "LATER.H"]
    client.settle()
    assert "`a.h` pulls in" in client.hover("MAIN.CPP", 1)


def test_long_and_unicode_paths_and_binary_output(project):
    deep = "/".join(["日本語 folder" * 3] * 12)
    project.write({f"{deep}/a.cpp": '#include "ä.h"\n#include "CON"\n', f"{deep}/ä.h": ""})
    assert project.json("who", "ä.h")["files"][0]["path"] == f"{deep}/a.cpp"
    project.run("graph", "ä.h", "--format", "dot", "-o", project.root / deep / "ü.dot")
    text = (project.root / deep / "ü.dot").read_bytes()
    assert "ä.h".encode() in text and b"\r" not in text
    assert b"\r" not in subprocess.run([os.environ["INCLUDELENS"], "--help"], capture_output=True, check=True).stdout


def test_a_console_shows_unicode(project):
    project.write({"größe.cpp": '#include "a.h"\n', "a.h": ""})
    ours, theirs = pty.openpty()
    subprocess.run([os.environ["INCLUDELENS"], "who", "a.h"], cwd=project.root, stdin=theirs, stdout=theirs, check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert "└─" in shown and "größe.cpp" in shown


def test_a_compiler_in_the_current_folder_is_never_run(project):
    project.write({"a.cpp": "", "g++.exe": (REPOSITORY / "build-windows/pipe_relay.exe").read_bytes()})
    assert project.database().json("deps")["units"][0]["exact"]
    database = project.root / "compile_commands.json"
    database.write_text(database.read_text().replace("g++", "./g++"))
    assert "inside the project" in project.json("status")["problems"][0]["message"]


def test_a_command_that_is_too_long_for_windows_verifies(project):
    # GCC drops the repeats, or its own next command would be too long.
    flags = ["-Wnon-virtual-dtor"] * 2000 + ['-DHEADER="my dir\\a.h"']
    project.write({"a.cpp": "#include HEADER\n", "my dir/a.h": ""}).database(flags=flags)
    assert project.json("verify")["equal"] == 1


@pytest.mark.parametrize("name", ["specialisation", "registrar"])
def test_advice_is_verified_without_links(project, name):
    write_trap(project, name, hidden=True).database(flags=["-std=c++14", *HIDE])
    found = verdicts(project, "main.cpp")
    assert found["main.cpp:3"] == (True, "") and found["main.cpp:2"][0] is False
    project.apply_patch("--verify")
    assert "spare.h" not in (project.root / "main.cpp").read_text() and output_of(project) == "2"


def test_a_compiler_is_found_by_its_short_name(project):
    compiler = Path(os.environ["WINEPATH"]) / "x86_64-w64-mingw32-g++.exe"
    short = subprocess.run([REPOSITORY / "scripts/wine", "winepath", "--short", compiler], check=True, text=True,
                           capture_output=True).stdout.strip()
    assert "~" in short.split("\\")[-1]
    entry = {"directory": spelled(project.root), "file": "a.cpp", "arguments": [short, "-c", "a.cpp"]}
    project.write({"a.cpp": '#include "a.h"\n', "a.h": "", "compile_commands.json": json.dumps([entry])})
    assert project.json("verify")["equal"] == 1


def test_a_build_folder_that_is_too_deep_to_start_a_program_in(project):
    deep = "/".join(["folder" * 6] * 8)
    entry = {"directory": spelled(project.root / deep), "file": spelled(project.root / "a.cpp"),
             "arguments": ["g++", "-c", spelled(project.root / "a.cpp")]}
    project.write({"a.cpp": '#include "spare.h"\n', "spare.h": padding("spare"), f"{deep}/build.ninja": "",
                   "compile_commands.json": json.dumps([entry])})
    assert project.json("verify")["equal"] == 1
    assert verdicts(project, "a.cpp")["a.cpp:1"] == (True, "")


def test_a_client_that_vanishes_harms_no_other(project):
    daemon = project.write({"a.cpp": '#include "a.h"\n', "a.h": ""}).daemon()
    staying, vanishing = daemon.connect(), daemon.connect()
    vanishing.ask("status")
    vanishing.send_bytes(b"Content-Length: 100\r\n\r\n{")
    vanishing.process.kill()
    vanishing.process.wait()
    for client in (staying, daemon.connect()):
        assert client.ask("whoIncludes", file="a.h")["files"][0]["path"] == "a.cpp"


@pytest.mark.parametrize("folder", ["seeds", "doxygen/armnn-edgeless"])
@pytest.mark.parametrize("question", ["edges", "who Types.hpp", "why FillLayer.hpp Types.hpp",
                                      "includes FillLayer.hpp"])
def test_maps_give_the_same_answers_as_on_linux(project, folder, question):
    maps = shared_data(folder)
    on_linux = subprocess.run([LINUX_PROGRAM, *question.split(), "--json", "--maps", maps], cwd=project.root,
                              capture_output=True, text=True, check=True)
    assert project.json(*question.split(), "--maps", maps) == json.loads(on_linux.stdout)
