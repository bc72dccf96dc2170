"""workspace/willRenameFiles: each case gives the includes that change, and the result must still resolve."""

import pytest
from client import EDITOR

FLAGS = ["-Iinclude", "-Iextra"]
FILES = {
    "include/lib/a.h": '#pragma once\n#include "b.h"\n#include <lib/b.h>\n',
    "include/lib/b.h": "#pragma once\n",
    "src/main.cpp": '#include <lib/a.h>\n/* 😀 */ #  include "local.h" // local.h\n'
                    '#if 0\n#include "lib/a.h"\n#endif\n'
                    '// #include <lib/a.h>\n#include "other/a.h"\n#include <stddef.h>\n',
    "src/local.h": '#include "../include/lib/a.h"\r\n',
    "src/other/a.h": "",
    "compat/stddef.h": "",
    "tools/unbuilt.cpp": "#include <lib/a.h>\n#include <stddef.h>\n",
}
CASES = {
    "a rename keeps each style": (
        {"include/lib/a.h": "include/lib/c.h"},
        {"src/main.cpp": ["lib/c.h", "lib/c.h"], "src/local.h": ["../include/lib/c.h"],
         "tools/unbuilt.cpp": ["lib/c.h"]}),
    "the moved file's own includes follow": (
        {"include/lib/a.h": "include/lib/deep/a.h"},
        {"src/main.cpp": ["lib/deep/a.h", "lib/deep/a.h"], "src/local.h": ["../include/lib/deep/a.h"],
         "tools/unbuilt.cpp": ["lib/deep/a.h"], "include/lib/a.h": ["lib/b.h"]}),
    "a folder": (
        {"include/lib": "include/core"},
        {"src/main.cpp": ["core/a.h", "core/a.h"], "src/local.h": ["../include/core/a.h"],
         "tools/unbuilt.cpp": ["core/a.h"], "include/lib/a.h": ["core/b.h"]}),
    "columns are UTF-16": ({"src/local.h": "src/é.h"}, {"src/main.cpp": ["é.h"]}),
    "a name that still works stays": (
        {"src/local.h": "include/local.h"}, {"src/local.h": ["lib/a.h"]}),
    "a name that another file has is avoided": (
        {"src/other/a.h": "extra/lib/b.h"}, {"src/main.cpp": ["../extra/lib/b.h"]}),
    "off the search path, brackets become quotes": (
        {"include/lib/b.h": "src/b.h"}, {"include/lib/a.h": ["../../src/b.h", '"../../src/b.h"']}),
    "a system header's namesake": ({"compat/stddef.h": "compat/own.h"}, {}),
}


def rename(client, moves):
    files = [{"oldUri": client.uri(old), "newUri": client.uri(new)} for old, new in moves.items()]
    return client.request("workspace/willRenameFiles", {"files": files}) or {}


def edits_for(client, moves):
    changes = rename(client, moves).get("changes", {})
    return {uri.removeprefix(client.uri("") + "/"): edits for uri, edits in changes.items()}


def warnings(client):
    return [message["params"]["message"] for message in client.inbox if message.get("method") == "window/showMessage"]


def new_texts(edits):
    return {path: [edit["newText"] for edit in items] for path, items in edits.items()}


def edited(text, edits):
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    for edit in edits:
        start, end = edit["range"]["start"], edit["range"]["end"]
        line = lines[start["line"]]
        lines[start["line"]] = (line[:2 * start["character"]] + edit["newText"].encode("utf-16-le")
                                + line[2 * end["character"]:])
    return b"".join(lines).decode("utf-16-le")


@pytest.mark.parametrize("moves, expected", CASES.values(), ids=CASES)
def test_move(project, moves, expected):
    client = project.write(FILES).database(["src/main.cpp"], FLAGS).editor()
    before = client.ask("status")
    edits = edits_for(client, moves)
    assert (new_texts(edits), warnings(client)) == (expected, [])

    project.write({path: edited(FILES[path], items) for path, items in edits.items()})
    for old, new in moves.items():
        (project.root / new).parent.mkdir(parents=True, exist_ok=True)
        (project.root / old).rename(project.root / new)
    after = client.ask("status")
    assert (after["problems"], after["edges"]) == ([], before["edges"])


def test_unsaved_text_is_what_is_edited(project):
    client = project.write(FILES).database(["src/main.cpp"], FLAGS).editor("src/main.cpp")
    client.replace_lines("src/main.cpp", 1, 0, "\n\n")
    [edit] = edits_for(client, {"src/local.h": "src/near.h"})["src/main.cpp"]
    assert edit["range"]["start"]["line"] == 3


def test_without_a_database(project):
    moves, expected = CASES["a rename keeps each style"]
    assert new_texts(edits_for(project.write(FILES).editor(), moves)) == expected


RESCANNED = {
    "a probe follows its header": (
        {"extras.h": "", "a.cpp": '#if __has_include("extras.h") && __has_include( <extras.h> )\n#endif\n'},
        [("a.cpp", ["-I."])], {"extras.h": "addons.h"}, {"a.cpp": ["addons.h", "addons.h"]}, None),
    "so does one in a file that no unit reads": (
        {"extras.h": "", "a.cpp": "", "unbuilt.cpp": '#if __has_include("extras.h")\n#endif\n'},
        [("a.cpp", ["-I."])], {"extras.h": "addons.h"}, {"unbuilt.cpp": ["addons.h"]}, None),
    "the moved header does not capture another's include": (
        {"inc/limit.h": "", "old/limit.h": "", "src/a.cpp": '#include "limit.h"\n'},
        [("src/a.cpp", ["-Iinc"])], {"old/limit.h": "src/limit.h"}, {"src/a.cpp": ["../inc/limit.h"]}, None),
    "nor does it by its new name": (
        {"inc/limit.h": "", "src/notes.txt": "", "src/a.cpp": '#include "limit.h"\n'},
        [("src/a.cpp", ["-Iinc"])], {"src/notes.txt": "src/limit.h"}, {"src/a.cpp": ["../inc/limit.h"]}, None),
    "the name serves every target": (
        {"include/lib/detail.h": "", "include/lib/api.h": "#include <lib/detail.h>\n",
         "src/lib.cpp": "#include <lib/api.h>\n#include <lib/detail.h>\n", "app/app.cpp": "#include <lib/api.h>\n",
         "example/unbuilt.cpp": "#include <lib/detail.h>\n"},
        [("src/lib.cpp", ["-Iinclude", "-Isrc"]), ("app/app.cpp", ["-Iinclude"])],
        {"include/lib/detail.h": "src/detail.h"},
        {"include/lib/api.h": ['"../../src/detail.h"'], "src/lib.cpp": ["detail.h"],
         "example/unbuilt.cpp": ['"../src/detail.h"']}, None),
    "a template is read from where it is generated": (
        {"inc/base.h": "", "src/config.h.in": '#include "base.h"\n#define V @V@\n', "src/a.cpp": ""},
        [("src/a.cpp", ["-Iinc"])], {"inc/base.h": "inc/core/base.h"}, {"src/config.h.in": ["core/base.h"]}, None),
    "sources and search folders move with their build files": (
        {"lib/inc/a.h": "", "lib/forced.h": "", "lib/a.cpp": "#include <a.h>\n"},
        [("lib/a.cpp", ["-Ilib/inc", "-include", "lib/forced.h"])], {"lib": "core"}, {}, None),
    "a computed include": (
        {"a.h": "", "a.cpp": '#define NAME "a.h"\n#include NAME\n'},
        ["a.cpp"], {"a.h": "b.h"}, {}, "a.cpp:2 will find nothing instead of b.h."),
    "a probe that starts to find something": (
        {"a.h": "", "a.cpp": '#if __has_include("b.h")\nint b;\n#endif\n'},
        ["a.cpp"], {"a.h": "b.h"}, {}, "a.cpp will take another #if branch."),
    "a system header's include is captured": (
        {"inc/own.h": "", "a.cpp": "#include <cstddef>\n"},
        [("a.cpp", ["-Iinc"])], {"inc/own.h": "inc/stddef.h"}, {}, "will find inc/stddef.h instead of /"),
    "targets find different files by one name": (
        {"x/port.h": "", "y/port.h": "", "a.cpp": "#include <port.h>\n"},
        [("a.cpp", ["-Ix"]), ("a.cpp", ["-Iy"])], {"x/port.h": "x/posix.h"}, {},
        "a.cpp:1 will find nothing instead of x/posix.h."),
}


@pytest.mark.parametrize("files, units, moves, expected, warning", RESCANNED.values(), ids=RESCANNED)
def test_every_unit_finds_the_same_files_or_the_user_is_told(project, files, units, moves, expected, warning):
    client = project.write(files).database(units).editor()
    assert new_texts(edits_for(client, moves)) == expected
    assert [warning in told for told in warnings(client)] == ([True] if warning else [])


def test_a_generated_file_follows_its_template(project):
    project.write({"src/base.h": "", "src/config.h.in": '#include "base.h"\n', "src/a.cpp": '#include "config.h"\n',
                   "../build/config.h": '#include "base.h"\n'}).database(["src/a.cpp"], ["-Isrc", "-I../build"])
    (project.root / "compile_commands.json").rename(project.root / "../build/compile_commands.json")
    client = project.editor(flags=["-p", str(project.root.parent / "build")])
    assert new_texts(edits_for(client, {"src/base.h": "src/core.h"})) == {"src/config.h.in": ["core.h"]}
    assert warnings(client) == []


def test_edits_carry_the_versions_of_open_documents(project):
    versioned = {**EDITOR, "workspace": {"workspaceEdit": {"documentChanges": True}}}
    client = project.write(FILES).database(["src/main.cpp"], FLAGS).editor(capabilities=versioned)
    client.notify("textDocument/didOpen", {"textDocument": {
        "uri": client.uri("src/main.cpp"), "languageId": "cpp", "version": 7, "text": FILES["src/main.cpp"]}})
    edit = rename(client, {"include/lib/a.h": "include/lib/c.h"})
    assert list(edit) == ["documentChanges"]
    assert [change["textDocument"] for change in edit["documentChanges"]] == [
        {"uri": client.uri(path), "version": version}
        for path, version in [("src/local.h", None), ("src/main.cpp", 7), ("tools/unbuilt.cpp", None)]]


def move_for_real(project, client, moves):
    for path, edits in edits_for(client, moves).items():
        project.write({path: edited((project.root / path).read_bytes().decode(), reversed(edits))})
    for old, new in moves.items():
        (project.root / new).parent.mkdir(exist_ok=True)
        (project.root / old).rename(project.root / new)


LISTED = {"table/block.h": "int block();\n", "table/block.cpp": '#include "block.h"\nint block() { return 0; }\n',
          "other/block.h": "", "table/key.h": "", "main.cpp": '#include "table/block.h"\nint main() { block(); }\n'}


def test_cmake_still_builds_after_its_listed_files_have_moved(cmake):
    cmake.write(LISTED).configure(
        'set(TABLE table)\nadd_executable(app main.cpp "table/block.h" other/block.h # table/block.h\n'
        "  ${CMAKE_CURRENT_SOURCE_DIR}/table/block.cpp ${TABLE}/key.h)\n")
    client = cmake.editor()
    move_for_real(cmake, client, {"table/block.h": "table/slab.h", "table/block.cpp": "src/slab.cpp",
                                  "table/key.h": "table/id.h"})
    assert warnings(client) == []
    assert ('main.cpp "table/slab.h" other/block.h # table/block.h\n'
            "  ${CMAKE_CURRENT_SOURCE_DIR}/src/slab.cpp ${TABLE}/id.h)") in (cmake.root / "CMakeLists.txt").read_text()
    cmake.tool("ninja", "-Cbuild")
    cmake.tool("build/app")


@pytest.mark.parametrize("text, moves, named", [
    ("set(A\n  ${DIR}/block.h)\n", {"table/block.h": "table/slab.h"}, "table/block.h"),
    ("set(A\n  ${DIR}/key.h)\n", {"table/key.h": "other/key.h"}, "table/key.h"),
    ("set(A\n  table/key.h)\n", {"table/key.h": "table/a key.h"}, "table/key.h"),
    ("\nadd_subdirectory(table)\n", {"table": "store"}, "table")])
def test_a_path_in_a_build_file_that_is_unsure_gets_a_warning(project, text, moves, named):
    client = project.write({**LISTED, "CMakeLists.txt": text}).database(["main.cpp"]).editor()
    assert "CMakeLists.txt" not in edits_for(client, moves)
    client.settle()
    assert f"CMakeLists.txt:2 may still name {named}." in warnings(client)[0]


def test_a_meson_file_that_moves_with_its_folder_keeps_its_paths(project):
    client = project.write({**LISTED, "meson.build": "files('table/key.h', 'main.cpp')\n",
                            "table/meson.build": "files('block.h')\n"}).database(["main.cpp"]).editor()
    assert new_texts(edits_for(client, {"table": "store"})) == {"main.cpp": ["store/block.h"],
                                                                "meson.build": ["store/key.h"]}
