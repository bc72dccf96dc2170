"""Edits belong to the text that they were planned on, however long the compiler takes."""

import os
import shutil
import time

import pytest
from client import EDITOR, TIMEOUT

OLD = '#pragma once\n#include "big.h"\nstruct A {};\n'
FILES = {"big.h": "#pragma once\nstruct Big {};\n", "a.h": OLD, "main.cpp": '#include "a.h"\nA a;\n'}
VERSIONED = {**EDITOR, "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}}}


def with_compiler_that_first_runs(project, script):
    """Returns the environment in which that compiler is trusted."""
    compiler = project.root.parent / "bin/g++-99"
    project.write({**FILES, compiler: f'#!/bin/sh\ncase " $* " in *" -S "*) (cd {project.root}; {script});; esac\n'
                                      f'exec {shutil.which("g++")} "$@"\n'})
    compiler.chmod(0o755)
    project.database(compiler=str(compiler))
    return {**os.environ, "PATH": f"{compiler.parent}:{os.environ['PATH']}"}


@pytest.mark.parametrize("script, message", [("sed -i '1a int mine();' a.h", "a.h was changed"),
                                             ("rm -f a.h", "a.h was deleted"),
                                             ("echo 'Big big;' >>main.cpp", "main.cpp was changed")])
def test_no_patch_is_printed_once_a_file_has_changed(project, script, message):
    done = project.run("advise", "--verify", "--diff", status=2, env=with_compiler_that_first_runs(project, script))
    assert done.stdout == "" and message in done.stderr


def start_verifying(client):
    [command] = [action["command"] for action in client.actions("a.h", 2) if "compile first" in action["title"]]
    return client.start("workspace/executeCommand", command)


@pytest.mark.parametrize("path, saves", [("a.h", True), ("a.h", False), ("main.cpp", False)])
def test_the_editor_gets_no_edit_once_a_buffer_has_changed(project, path, saves):
    client = project.server(env=with_compiler_that_first_runs(
        project, "touch ../compiling; while [ ! -e ../typed ]; do sleep 0.05; done"))
    client.initialize()
    client.open("a.h")
    client.open("main.cpp")
    client.settle()
    request = start_verifying(client)
    deadline = time.monotonic() + TIMEOUT
    while not (project.root.parent / "compiling").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    client.replace_lines(path, 2, 0, "Big* mine();\n")
    if saves:
        project.write({path: OLD.replace("\n", "\nBig* mine();\n", 1)})
    client.settle()
    project.write({"../typed": ""})
    client.finish(request)
    assert f"{path} was " in client.expect("window/showMessage")["message"]
    assert [message for message in client.inbox if message.get("method") == "workspace/applyEdit"] == []


def test_an_edit_names_the_version_that_it_fits(project):
    unbuilt = '#include "a.h"\n#include <absent.h>\nBig big;\n'
    client = project.write({**FILES, "unbuilt.cpp": unbuilt}).database(["main.cpp"]).editor(capabilities=VERSIONED)
    client.notify("textDocument/didOpen", {"textDocument": {
        "uri": client.uri("a.h"), "languageId": "cpp", "version": 5, "text": OLD}})
    client.settle()
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.finish(start_verifying(client))
    assert [change["textDocument"] for change in client.expect("workspace/applyEdit")["edit"]["documentChanges"]] == [
        {"uri": client.uri("a.h"), "version": 5}, {"uri": client.uri("unbuilt.cpp"), "version": None}]
    assert "1 unbuilt file could not be checked" in client.expect("window/showMessage")["message"]


def test_the_editor_is_not_told_that_a_broken_unit_was_checked(project):
    client = project.write({**FILES, "broken.cpp": '#include "a.h"\nbroken\n'}).database().editor("a.h")
    client.finish(start_verifying(client))
    message = client.expect("window/showMessage")["message"]
    assert message.startswith("Nothing was changed") and "broken.cpp fails without the edits" in message
