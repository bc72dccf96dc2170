"""Apple's frameworks and header maps, against Clang."""

import json
import subprocess

import pytest
from conftest import require
from test_clang_cl import verified_reads

FILES = {
    "F/Kit.framework/Headers/Kit.h": "#include <Inner/Inner.h>\n",
    "F/Kit.framework/PrivateHeaders/Secret.h": "",
    "F/Kit.framework/Frameworks/Inner.framework/Headers/Inner.h": "",
    "G/Kit.framework/Headers/Kit.h": "", "G/Kit.framework/Headers/Extra.h": "",
    "inc/Kit/Kit.h": "", "inc/Kit/Extra.h": "", "far/real.h": "",
}
KIT = ["F/Kit.framework/Headers/Kit.h", "F/Kit.framework/Frameworks/Inner.framework/Headers/Inner.h"]


def write_header_map(project, mappings):
    project.write({"map.json": json.dumps({"mappings": mappings})})
    subprocess.run([require("hmaptool-19"), "write", "map.json", "all.hmap"], cwd=project.root, check=True)


@pytest.mark.parametrize("flags, include, found", [
    ("-FF -Iinc", "<Kit/Kit.h>", KIT),
    ("-Iinc -F F", "<Kit/Kit.h>", ["inc/Kit/Kit.h"]),
    ("-iframework F -isystem inc", "<Kit/Kit.h>", ["inc/Kit/Kit.h"]),
    ("-iframework F -idirafter inc", '"Kit/Kit.h"', KIT),
    ("-IF -FF", "<Kit/Secret.h>", ["F/Kit.framework/PrivateHeaders/Secret.h"]),
    ("-FF -FG -Iinc", "<Kit/Extra.h>", ["inc/Kit/Extra.h"]),
    ("-Iall.hmap", "<short.H>", ["far/real.h"]),
    ("-iquote all.hmap -FF", '"Kit.h"', KIT),
    ("-Iabsent.hmap -Iall.hmap -Iinc", "<Gone.h>", ["inc/Kit/Extra.h"]),
])
def test_they_are_searched_as_clang_does(project, flags, include, found):
    project.write({**FILES, "a.c": f"#include {include}\n"}).database(flags=flags.split(), compiler=require("clang-19"))
    write_header_map(project, {"Short.h": f"{project.root}/far/real.h", "Kit.h": "Kit/Kit.h", "Gone.h": "Kit/Extra.h"})
    assert verified_reads(project) == [found]


def test_a_server_follows_a_new_framework_and_a_rewritten_map(project):
    project.write({**FILES, "a.c": "#include <New/New.h>\n#include <short.h>\n"})
    client = project.database(flags=["-Iall.hmap", "-FF"], compiler=require("clang-19")).editor()
    assert client.ask("deps")["units"][0]["files"] == ["a.c"]
    project.write({"F/New.framework/Headers/New.h": ""})
    assert client.ask("deps")["units"][0]["files"] == ["a.c", "F/New.framework/Headers/New.h"]
    write_header_map(project, {"short.h": f"{project.root}/far/real.h"})
    assert client.ask("deps")["units"][0]["files"][2:] == ["far/real.h"]


def test_a_damaged_map_is_named(project):
    project.write({"a.c": ""}).database(flags=["-Iall.hmap"], compiler=require("clang-19"))
    write_header_map(project, {"short.h": "/far/real.h"})
    project.write({"all.hmap": (project.root / "all.hmap").read_bytes()[:-3]})
    assert "all.hmap is cut short" in project.json("status")["problems"][0]["message"]
