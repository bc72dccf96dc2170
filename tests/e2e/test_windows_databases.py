"""A database from Windows loads with the mappings that `status` names."""

import json
import shlex

import pytest
from conftest import require

SOURCES = {"lib/one.cpp": '#include "api.h"\n', "lib/two.cpp": '#include "api.h"\n', "public/api.h": ""}


@pytest.mark.parametrize("directory, top, mappings", [
    ("D:/dev/app/build/x64", "D:\\dev\\app", ["D:/dev/app={root}"]),
    ("d:\\Dev\\App\\build\\x64", "D:\\dev\\app", ["D:/dev/app={root}"]),
    ("D:/dev/app/build/x64", "..\\..", ["D:/dev/app={root}"]),
    ("E:/objects", "D:\\My Code\\app", ["D:/My Code/app={root}", "E:/objects={root}/build/x64"]),
    ("W:/build/x64", "W:", ["W:={root}"]),
    ("\\\\host\\share\\build\\x64", "\\\\host\\share", ["//host/share={root}"]),
])
def test_the_named_mappings_load_it(project, directory, top, mappings):
    entries = [{"directory": directory, "file": f"{top}\\lib\\{name}",
                "command": f'C:\\VC\\cl.exe "/I{top}\\public" /c "{top}\\lib\\{name}"'}
               for name in ("one.cpp", "two.cpp")]
    project.write({**SOURCES, "build/x64/compile_commands.json": json.dumps(entries)})
    [problem] = project.json("status")["problems"]
    options = shlex.split(problem["message"].split("; pass ")[1])
    assert options[1::2] == [mapping.format(root=project.root) for mapping in mappings]
    assert project.json("affected", "public/api.h", *options)["units"] == ["lib/one.cpp", "lib/two.cpp"]


def test_no_mapping_is_guessed_for_sources_that_are_not_here(project):
    entry = {"directory": "D:/dev/app", "file": "absent.cpp", "command": "cl /c absent.cpp"}
    [problem] = project.write({**SOURCES, "compile_commands.json": json.dumps([entry])}).json("status")["problems"]
    assert "D:/dev/app/absent.cpp" in problem["message"] and "FROM=TO" in problem["message"]


@pytest.mark.parametrize("is_on_path", [True, False])
def test_a_compiler_s_short_name_stands_for_its_long_one(project, tmp_path, monkeypatch, is_on_path):
    # A link stands in for the short name, which only a volume of Windows has.
    (tmp_path / "clang++.exe").symlink_to(require("clang++-19"))
    short = tmp_path / "CLANG_~1.EXE"
    short.symlink_to("clang++.exe")
    if is_on_path:
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    project.write({"a.c": '#ifdef __cplusplus\n#include "a.h"\n#endif\n', "a.h": ""}).database(compiler=str(short))
    [unit] = project.json("deps", *([] if is_on_path else ["--query-driver", short]))["units"]
    assert unit["exact"] and unit["files"][-1] == "a.h"
