"""An editor is sent an edit only if saving it changes no byte outside the edited lines."""

import re
import shlex
import subprocess

import pytest
from client import RpcError
from conftest import require, unix_only
from host import spelled
from test_moves import edits_for, warnings

INCLUDE = b'#include "pin.h"'
ODD_SOURCES = {
    "latin.cpp": INCLUDE + b'\nconst char* text = "caf\xe9";\n',
    "utf8.cpp": INCLUDE + '\nconst char* text = "café \ufffd";\n'.encode(),
    "marked.cpp": b"\xef\xbb\xbf" + INCLUDE + b"\r\nint marked;\r\n",
    "wide.cpp": '\ufeff#include "pin.h"\r\n// é\r\n'.encode("utf-16-le"),
    "unended.cpp": INCLUDE + b"\nint unended;",
    "mixed.cpp": INCLUDE + b"\r\nint one;\nint two;\n",
    "return.cpp": b"int one;\r" + INCLUDE + b"\nint two;\n",
    "late_return.cpp": INCLUDE + b"\nint one;\rint two;\n",
}
PLAIN = {"utf8.cpp", "marked.cpp", "wide.cpp", "unended.cpp"}
MOVE = {"pin.h": "peg.h"}
HEAVY = "#pragma once\nstruct Heavy {};\n" + "extern int i;\n" * 2000


def renamed(data):
    return data.replace(b"pin.h", b"peg.h").replace(b"p\0i\0n", b"p\0e\0g")


def decoded(data, otherwise):
    try:
        return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(otherwise, "replace")


def faithfully(data):
    return decoded(data, "latin-1")


def lossily(data):
    return re.sub(r"\r\n?", "\n", decoded(data, "utf-8"))


def reading_editor(project, read):
    client = project.editor(options={"readsDocuments": True})
    client.answers["includelens/readDocuments"] = lambda params: [
        read((project.root / each["uri"].rpartition("/")[2]).read_bytes()) for each in params["documents"]]
    return client


def run_suggested_command(project, client):
    [warning] = warnings(client)
    require("git")
    subprocess.run(shlex.split(re.search("`(git apply .*)`", warning)[1]), cwd=project.root, check=True)


@unix_only
@pytest.mark.parametrize("is_open", [True, False], ids=["open", "asked for"])
@pytest.mark.parametrize("read, edited", [(faithfully, set(ODD_SOURCES) - {"return.cpp"}), (lossily, PLAIN)])
def test_a_rename_edits_what_the_editor_reads_well_and_patches_the_rest(project, read, edited, is_open):
    project.write({"pin.h": "", **ODD_SOURCES}).database(["latin.cpp"])
    client = project.editor() if is_open else reading_editor(project, read)
    for name in ODD_SOURCES if is_open else []:
        client.open(name, read(ODD_SOURCES[name]))
    assert set(edits_for(client, MOVE)) == edited
    run_suggested_command(project, client)
    assert {name: (project.root / name).read_bytes() for name in ODD_SOURCES} == {
        name: data if name in edited else renamed(data) for name, data in ODD_SOURCES.items()}


@pytest.mark.parametrize("options", [None, {"readsDocuments": True}], ids=["not asked", "answers null"])
def test_an_editor_that_shows_nothing_gets_only_plain_files(project, options):
    client = project.write({"pin.h": "", **ODD_SOURCES}).editor(options=options)
    assert set(edits_for(client, MOVE)) == PLAIN


@unix_only
def test_the_patch_names_a_moved_file_by_its_new_path(project):
    project.write({"pin.h": "", "latin.cpp": ODD_SOURCES["latin.cpp"] + INCLUDE})
    client = project.editor()
    assert edits_for(client, {"latin.cpp": "src/latin.cpp"}) == {}
    (project.root / "src").mkdir()
    moved = (project.root / "latin.cpp").rename(project.root / "src/latin.cpp")
    run_suggested_command(project, client)
    assert moved.read_bytes() == (ODD_SOURCES["latin.cpp"] + INCLUDE).replace(b"pin.h", b"../pin.h")


@pytest.mark.parametrize("data, read, new_name, reason", [
    (b"/* \xe9 */ " + INCLUDE + b"\n", faithfully, "peg.h", "another text"),
    (INCLUDE + b"\n", lambda data: "\n" + faithfully(data), "peg.h", "another text"),
    (ODD_SOURCES["latin.cpp"], faithfully, "é.h", "other bytes"),
    (ODD_SOURCES["latin.cpp"], lambda data: data.decode("utf-8", "surrogateescape"), "peg.h", "misread"),
    (INCLUDE + "\n// Á\n".encode(), lambda data: data.decode("cp1252", "replace"), "peg.h", "misread"),
    ('\ufeff#include "pin.h"\r\n\n'.encode("utf-16-le"), lossily, "peg.h", "by hand"),
], ids=["columns", "unreported typing", "new name", "raw bytes", "UTF-8 read as another", "no patch for UTF-16"])
def test_other_harm(project, data, read, new_name, reason):
    client = reading_editor(project.write({"pin.h": "", "a.cpp": data}), read)
    assert edits_for(client, {"pin.h": new_name}) == {}
    assert [reason in warning for warning in warnings(client)] == [True]


def outcome_of_command(client, command, path, line):
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.execute({"command": f"includelens.{command}", "arguments": [
        {"file": spelled(client.root / path), "position": {"line": line - 1, "character": 0}}]})
    message = client.expect("window/showMessage")["message"]
    return message, any(sent.get("method") == "workspace/applyEdit" for sent in client.inbox)


@pytest.mark.parametrize("read, is_applied", [(faithfully, True), (lossily, False)])
def test_advice_follows_the_rule_as_an_action_and_as_a_request(project, read, is_applied):
    project.write({"pin.h": HEAVY, "a.cpp": ODD_SOURCES["latin.cpp"]}).database()
    client = reading_editor(project, read)
    message, was_sent = outcome_of_command(client, "applyAdvice", "a.cpp", 1)
    assert (was_sent, "`includelens advise --diff`" in message) == (is_applied, not is_applied)

    edits = client.ask("advise")["edits"]
    if is_applied:
        first_line = {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}
        assert client.ask("workspaceEdit", edits=edits) == {
            "changes": {client.uri("a.cpp"): [{"range": first_line, "newText": ""}]}}
    else:
        with pytest.raises(RpcError, match="misread the encoding of a.cpp.*advise --diff"):
            client.ask("workspaceEdit", edits=edits)


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize("moved, kept, is_applied", [
    (b"\xe9", b"e", False), (b"e", b"\xe9", True), ("é".encode(), b"e", True)])
def test_a_split_moves_only_text_that_keeps_its_bytes(project, moved, kept, is_applied, is_open):
    header = (b'#pragma once\n#include "heavy.h"\n// %s\nstruct Light {};\n\n// %s\nstruct Solid { Heavy heavy; };\n'
              b"\n// %s\n" % (moved, moved, kept))
    project.write({"heavy.h": HEAVY, "shape.h": header, "a.cpp": '#include "shape.h"\nLight light;\n',
                   "b.cpp": '#include "shape.h"\nSolid solid;\n'}).database()
    client = reading_editor(project, faithfully)
    if is_open:
        client.open("shape.h", faithfully(header))
    message, was_sent = outcome_of_command(client, "applySplit", "shape.h", 2)
    assert (was_sent, "`includelens split --diff" in message) == (is_applied, not is_applied), message


@pytest.mark.parametrize("edit, complaint", [
    ({"file": "absent.cpp", "line": 1, "insert": ""}, "absent.cpp"),
    ({"file": "absent.cpp", "line": 2, "insert": "int i;\n"}, "absent.cpp"),
    ({"file": "a.cpp", "line": 0, "insert": ""}, "line")])
def test_a_bad_edit_is_named(project, edit, complaint):
    with pytest.raises(RpcError, match=complaint):
        project.write({"a.cpp": ""}).editor().ask("workspaceEdit", edits=[edit])
