"""A folder of Doxygen's maps, opened as a workspace."""

import shutil

import pytest
from conftest import shared_data

INCLUDERS = """<map id="util/log.h" name="util/log.h">
<area shape="rect" id="Node000001" title=" " alt="" coords="38,5,116,31"/>
<area shape="rect" id="Node000002" href="$_engine_8h.html" title=" " alt="" coords="22,79,132,104"/>
<area shape="poly" id="edge1_Node000001_Node000002" title=" " alt="" coords="80,44,80,79,74,79,74,44"/>
<area shape="rect" id="Node000003" title=" " alt="" coords="157,79,304,104"/>
</map>
"""
MAP = "log_8h__dep__incl.map"


@pytest.mark.parametrize("name, text", [(MAP, INCLUDERS), (f"maps/{MAP}", INCLUDERS),
                                        ("pasted.txt", f"From {MAP}:\n{INCLUDERS}")])
def test_maps_are_found_and_their_areas_explained(project, name, text):
    client = project.write({name: text, "linker.txt": "<map ", "notes.txt": "Nothing"}).editor(name)
    assert client.expect("includelens/statusChanged", lambda status: status["state"] == "ready")["maps"] == 1
    assert client.ask("files")["files"] == ["Engine.h", "util/log.h"]
    line = text.count("\n") - INCLUDERS.count("\n") + 1
    assert client.hover(name, line) is None
    assert client.hover(name, line + 1).startswith("`util/log.h`\n\n- Pulled in by at least 1 file; directly: `Engine")
    assert "Pulls in at least 1 file; directly: `log.h`" in client.hover(name, line + 2)
    assert client.hover(name, line + 3).startswith("`Engine.h` includes `util/log.h`")
    assert client.hover(name, line + 4).startswith("The map does not name")


def test_a_stylesheet_and_a_linkers_map_make_no_root_of_maps(project):
    status = project.write({"doxygen.css": "", "app.map": "Memory Configuration\n", "a.cpp": ""}).json("status")
    assert (status["maps"], status["problems"]) == (0, [])


def test_a_header_can_be_named_as_it_is_included(project):
    project.write({"a.cpp": "#include <cstddef>\n"}).database()
    for query in ["<cstddef>", "<cstdd", '"cstddef"']:
        assert project.json("files", query)["files"][0].endswith("/cstddef")
    assert project.json("who", "<cstddef>")["files"][0]["path"] == "a.cpp"


@pytest.mark.parametrize("folder, header", [("seeds", "Types.hpp"), ("doxygen/tiny/map-edges-1.9.7", "util/log.h"),
                                            ("doxygen/tiny/short-names-1.9.4", "util/log.h"),
                                            ("doxygen/tiny/html-inline-1.9.1", "util/log.h"),
                                            ("doxygen/tiny/xml-1.9.1", "util/log.h")])
def test_a_copy_of_real_maps_answers_as_if_it_were_named(project, folder, header):
    shutil.copytree(shared_data(folder), project.root, dirs_exist_ok=True)
    found = project.json("who", header)["files"]
    assert found and found == project.json("who", header, "--maps", ".")["files"]
