"""A volume that ignores case, beside one that does not."""

import json
import os
import subprocess

import pytest
from conftest import Project, require


@pytest.fixture
def exfat(tmp_path):
    image, top = tmp_path / "image", tmp_path / "volume"
    top.mkdir()
    image.touch()
    os.truncate(image, 8 << 20)
    if os.geteuid() != 0:
        pytest.skip("only root can mount a volume")
    subprocess.run([require("mkfs.exfat"), image], check=True, capture_output=True)
    mounted = subprocess.run(["mount", "-t", "exfat-fuse", "-o", "loop", image, top], capture_output=True, text=True)
    if mounted.returncode != 0:
        pytest.skip(f"this system cannot mount a volume: {mounted.stderr.strip()}")
    project = Project(top / "Project")
    yield project
    try:
        project.close()
    finally:
        subprocess.run(["umount", "--lazy", top], check=True)


def test_every_spelling_is_one_file_and_check_names_the_stored_one(exfat):
    exfat.write({"src/Main.cpp": '#include <API.H>\n#include "../inc/api.h"\n#include "ÜBER.h"\n',
                 "Inc/Api.h": "#pragma once\nint a;\n", "src/über.h": ""})
    entry = {"directory": str(exfat.root.with_name("PROJECT")), "file": "SRC/main.cpp",
             "command": "g++ -nostdinc -Iinc -c SRC/main.cpp"}
    exfat.write({"compile_commands.json": json.dumps([entry])})
    [unit] = exfat.json("deps")["units"]
    assert unit["id"].startswith("src/Main.cpp#") and unit["files"] == ["src/Main.cpp", "Inc/Api.h", "src/über.h"]
    assert exfat.json("verify")["equal"] == 1
    assert exfat.json("who", "inc/API.h")["file"] == "Inc/Api.h"
    advised = [finding["message"].split("write ")[1] for finding in exfat.json("check", status=1)["findings"]]
    assert advised == ["'Api.h'", "'../Inc/Api.h'", "'über.h'"]


def test_each_volume_decides_for_itself(exfat, project):
    probes = '#if __has_include(<HERE.h>)\n#include "wrong.h"\n#endif\n#include <THERE.h>\n'
    project.write({"a.c": probes, "here.h": "", "wrong.h": ""})
    project.database(flags=["-nostdinc", "-I.", f"-I{exfat.root}"])
    client = project.editor()
    exfat.write({"there.h": ""})
    assert client.ask("deps")["units"][0]["files"] == ["a.c", f"{exfat.root}/there.h"]
