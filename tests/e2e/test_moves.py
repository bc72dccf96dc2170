"""workspace/willRenameFiles: each case gives the includes that change, and the result must still resolve."""

import pytest

FLAGS = ["-Iinclude", "-Iextra"]
FILES = {
    "include/lib/a.h": '#pragma once\n#include "b.h"\n#include <lib/b.h>\n',
    "include/lib/b.h": "#pragma once\n",
    "extra/taken.h": "",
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
        {"src/other/a.h": "include/taken.h"}, {"src/main.cpp": ["../include/taken.h"]}),
    "off the search path, brackets become quotes": (
        {"include/lib/b.h": "src/b.h"}, {"include/lib/a.h": ["../../src/b.h", '"../../src/b.h"']}),
    "a system header's namesake": ({"compat/stddef.h": "compat/own.h"}, {}),
}


def edits_for(client, moves):
    files = [{"oldUri": client.uri(old), "newUri": client.uri(new)} for old, new in moves.items()]
    changes = (client.request("workspace/willRenameFiles", {"files": files}) or {}).get("changes", {})
    return {path: changes.pop(client.uri(path)) for path in FILES if client.uri(path) in changes} | changes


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
    assert new_texts(edits) == expected

    project.write({path: edited(FILES[path], items) for path, items in edits.items()})
    for old, new in moves.items():
        (project.root / new).parent.mkdir(exist_ok=True)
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
