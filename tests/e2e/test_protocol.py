"""Lifecycle, malformed input and transports."""

import io
import json
import os
import socket
import stat
import subprocess

import pytest
from client import TIMEOUT, RpcError, frame, read_frame
from conftest import PROGRAM, shared_data, unix_only
from host import UNDER_WINE, spelled, uri_of

FILES = {"main.cpp": '#include "a.h"\n', "a.h": "int a;\n"}
WHO = {"method": "includelens/whoIncludes", "params": {"file": "a.h"}}


@pytest.fixture
def small(project):
    return project.write(FILES).database()


def code_of(client, method, params=None):
    with pytest.raises(RpcError) as refusal:
        client.request(method, params)
    return refusal.value.code


def includers(client):
    return [file["path"] for file in client.ask("whoIncludes", file="a.h")["files"]]


def frames_in(data):
    stream = io.BytesIO(data)
    return list(iter(lambda: read_frame(stream), None))


def test_lifecycle(small):
    client = small.server()
    assert code_of(client, "includelens/status") == -32002
    client.open("main.cpp", "")  # Dropped.
    capabilities = client.initialize()["capabilities"]
    assert not {"callHierarchyProvider", "referencesProvider", "definitionProvider"} & capabilities.keys()
    assert includers(client) == ["main.cpp"]
    assert code_of(client, "initialize", {}) == -32600
    client.notify("$/setTrace", {"value": "off"})
    assert code_of(client, "textDocument/references", {}) == -32601
    assert code_of(client, "includelens/nothing") == -32601
    assert client.request("shutdown") is None
    assert code_of(client, "includelens/status") == -32600
    client.notify("exit")
    assert client.process.wait(TIMEOUT) == 0


@pytest.mark.parametrize("shutdown, sends_exit, status",
                         [(False, True, 1), (False, False, 1), (True, False, 0)])
def test_exit_status(small, shutdown, sends_exit, status):
    client = small.editor()
    if shutdown:
        client.start("shutdown")
    if sends_exit:
        client.notify("exit")
    assert (client.process.wait(TIMEOUT) if sends_exit else client.close()) == status


@unix_only
def test_leaves_when_the_editor_is_gone(small):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
        client = small.server()
        client.initialize(processId=editor.pid)
    assert client.process.wait(TIMEOUT) == 1


@pytest.mark.parametrize("editor", ["vscode", "neovim", "neovim-0.11"])
def test_real_editors_initialize(small, editor):
    text = shared_data(f"editors/{editor}-initialize.json").read_text().replace("/project", str(small.root))
    client = small.server()
    client.initialize(**{**json.loads(text), "processId": None})
    client.open("main.cpp")
    client.settle()
    assert "`a.h`" in client.hover("main.cpp", 1)
    assert not [message for message in client.inbox if message.get("method") == "window/showMessage"]


def test_without_a_root_nothing_is_indexed(small):
    client = small.server(cwd=small.root)
    client.initialize(rootUri=None)
    status = client.ask("status")
    assert (status["units"], status["files"]) == (0, 0)


def test_malformed_input_gets_its_error_and_the_server_goes_on(small):
    client = small.editor()
    for data, code, reason in [
        (frame(b"{not json"), -32700, "parse error"),
        (frame(b"\xff\xfe"), -32700, "parse error"),
        (frame(b""), -32700, "parse error"),
        (frame(b"[" * 100_000 + b"]" * 100_000), -32700, "nesting"),
        (frame(b"[" + b"0," * 2_000_000 + b"0]"), -32700, "values"),
        (b"Content-Length: 99999999999\r\n\r\n", -32700, "limit"),
        (b"Content-Length: x\r\n\r\n{}", -32700, "Content-Length"),
        (frame(b"[]"), -32600, "object"),
        (frame({"id": [], "method": "shutdown"}), -32600, "'id'"),
        (frame({"method": 7}), -32600, "'method'"),
    ]:
        client.send_bytes(data)
        with pytest.raises(RpcError, match=reason) as refusal:
            client.finish(None)
        assert refusal.value.code == code
        assert includers(client) == ["main.cpp"]


def test_bad_params(small):
    client = small.editor("main.cpp")
    document = client.document("main.cpp")
    for method, params in [
        ("textDocument/hover", None),
        ("textDocument/hover", document),
        ("textDocument/hover", {**document, "position": {"line": -1, "character": 0}}),
        ("textDocument/codeLens", {"textDocument": {"uri": 5}}),
        ("textDocument/codeAction", []),
        ("workspace/executeCommand", {"command": "includelens.who"}),
        ("workspace/executeCommand", {"command": "other", "arguments": [{}]}),
        ("workspace/willRenameFiles", {"files": [{}]}),
        ("includelens/whoIncludes", {"file": "absent.h"}),
        ("includelens/status", {"wait": "yes"}),
    ]:
        assert code_of(client, method, params) == -32602, method
    client.change("main.cpp", {"text": ""}, {"range": 1, "text": ""})  # Neither half is applied.
    assert includers(client) == ["main.cpp"]


def test_ids_keep_their_type(small):
    client = small.editor()
    for request_id in (0, "0", "é"):
        client.send({"id": request_id, **WHO})
        assert client.finish(request_id)["file"] == "a.h"


@unix_only
def test_broken_unicode_is_no_obstacle(small):
    small.write({os.fsdecode(b"caf\xe9.h"): '#include "a.h"\n'})
    client = small.editor("main.cpp")
    client.change("main.cpp", {"text": '/* \ud83d */\n#include "a.h"\n'})
    found = client.ask("whoIncludes", file="a.h")["files"]
    assert {(file["path"], file["line"]) for file in found} == {("main.cpp", 2), ("caf\ufffd.h", 1)}


@unix_only
def test_a_request_is_cancelled_and_editor_requests_never_wait(small, tmp_path):
    # Indexing cannot end until this compiler is let go.
    gate, compiler = tmp_path / "gate", tmp_path / "g++"
    gate.touch()
    compiler.write_text(f'#!/bin/sh\nwhile [ -e {gate} ]; do sleep 0.01; done\nexec g++ "$@"\n')
    compiler.chmod(0o755)
    small.database(compiler=str(compiler))
    client = small.server("--query-driver", compiler)
    client.initialize()
    client.open("main.cpp")
    cancelled, patient = client.start("includelens/status"), client.start("includelens/status")
    assert client.hover("main.cpp", 1) is None
    assert client.lenses("main.cpp") == client.actions("main.cpp", 1) == []
    assert code_of(client, "includelens/edges", {"wait": False}) == -32803
    status = client.ask("status", wait=False)
    assert (status["indexing"], status["units"], status["problems"]) == (True, 0, [])
    client.notify("$/cancelRequest", {"id": cancelled})
    with pytest.raises(RpcError, match="-32800"):
        client.finish(cancelled)
    gate.unlink()
    assert client.finish(patient)["units"] == 1
    assert not [message for message in client.inbox if "method" not in message]


def test_progress_begins_after_consent_and_ends(small):
    client = small.editor()
    token = client.expect("window/workDoneProgress/create")["token"]
    assert client.expect("$/progress", lambda p: p["token"] == token)["value"]["kind"] == "begin"
    client.expect("$/progress", lambda p: p["token"] == token and p["value"]["kind"] == "end")


def test_input_and_output_may_be_files(small, tmp_path):
    messages = [{"id": 1, "method": "initialize", "params": {"rootUri": uri_of(small.root)}},
                {"id": 2, **WHO}, {"id": 3, "method": "shutdown"}]
    (tmp_path / "in").write_bytes(b"".join(map(frame, messages)))
    with open(tmp_path / "in") as source, open(tmp_path / "out", "w") as sink:
        subprocess.run([PROGRAM, "serve", "--log-file", spelled(tmp_path / "log")], stdin=source, stdout=sink,
                       timeout=TIMEOUT, check=True)
    replies = {reply["id"]: reply["result"] for reply in frames_in((tmp_path / "out").read_bytes())}
    assert replies.keys() == {1, 2, 3} and replies[2]["files"][0]["path"] == "main.cpp"
    assert "listening on stdio" in (tmp_path / "log").read_text()


def test_a_daemon_serves_scripts_and_editors_apart(small, tmp_path):
    daemon = small.daemon()
    assert UNDER_WINE or stat.S_IMODE(daemon.path.stat().st_mode) == 0o600
    script, editor, stranger = daemon.connect(), daemon.connect(), daemon.connect()
    editor.initialize()
    editor.open("main.cpp", "// No includes yet.\n")
    assert (includers(editor), includers(script)) == ([], ["main.cpp"])
    assert code_of(script, "textDocument/codeLens", script.document("main.cpp")) == -32002
    with pytest.raises(RpcError, match="root"):
        stranger.initialize(rootUri=uri_of(tmp_path))
    editor.notify("exit")
    with pytest.raises(EOFError):
        editor.finish("never")
    assert small.json("who", "a.h", "--socket", daemon.path) == script.ask("whoIncludes", file="a.h")
    assert daemon.close() == 0 and not daemon.path.exists()


def raw_connection(daemon):
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(TIMEOUT)
    connection.connect(str(daemon.path))
    return connection


@unix_only
def test_a_script_may_end_its_input_before_reading(small):
    with raw_connection(small.daemon()) as connection:
        connection.sendall(b"".join(frame({"id": number, **WHO}) for number in range(50)))
        connection.shutdown(socket.SHUT_WR)
        assert sorted(reply["id"] for reply in frames_in(connection.makefile("rb").read())) == list(range(50))


@unix_only
def test_clients_that_vanish_or_stop_reading_harm_no_other(small):
    daemon = small.daemon()
    for data in (frame({"id": 1, **WHO}), frame({"id": 1, **WHO})[:30]):
        with raw_connection(daemon) as vanishing:
            vanishing.sendall(data)
    with raw_connection(daemon) as deaf:
        # The server stops taking requests whose answers pile up unread, long before this many.
        deaf.settimeout(1)
        with pytest.raises(TimeoutError):
            for _ in range(1000):
                deaf.sendall(frame({"id": "x" * 200_000, "method": "unknown"}))
        assert includers(daemon.connect()) == ["main.cpp"]
    assert includers(daemon.connect()) == ["main.cpp"]


def test_a_socket_is_taken_over_only_when_stale(small):
    first = small.daemon()
    assert "already listening" in small.run("serve", "--socket", first.path, status=2).stderr
    assert includers(first.connect()) == ["main.cpp"]
    first.process.kill()
    first.process.wait()
    assert "no server is listening" in small.run("status", "--socket", first.path, status=2).stderr
    assert includers(small.daemon().connect()) == ["main.cpp"]
    assert "shorter" in small.run("serve", "--socket", "s" * 300, status=2).stderr


@unix_only
def test_a_socket_never_replaces_a_file(small):
    assert "not a socket" in small.run("serve", "--socket", "a.h", status=2).stderr
    assert (small.root / "a.h").read_text() == FILES["a.h"]


def test_a_misspelt_param_is_an_error_and_any_other_unknown_one_is_ignored(project):
    client = project.write({"a.cpp": "int a;\n"}).database().editor()
    with pytest.raises(RpcError, match="unknown param 'verfy'; did you mean 'verify'"):
        client.ask("advise", verfy=True)
    assert client.ask("advise", colour="red") == client.ask("advise")
