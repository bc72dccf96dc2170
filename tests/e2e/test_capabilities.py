"""The server adapts to what each client declares."""

import pytest
from client import EDITOR
from test_editor import FILES, hints, titles

OWN_NOTIFICATIONS = {"includelens/statusChanged", "includelens/figuresChanged"}


@pytest.fixture
def built(project):
    return project.write(FILES).database(["main.cpp", "other.cpp"])


def heard(client):
    client.settle()
    return {message.get("method") for message in client.inbox}


@pytest.mark.parametrize("offered, chosen, width", [
    (["utf-8", "utf-16"], "utf-8", 6), (["utf-32", "utf-8"], "utf-32", 2), (["utf-7", "utf-16"], "utf-16", 3),
    (None, "utf-16", 3)])
def test_columns_are_counted_as_the_client_prefers(built, offered, chosen, width):
    client = built.server()
    result = client.initialize(capabilities={**EDITOR, "general": {"positionEncodings": offered}})
    assert result["capabilities"]["positionEncoding"] == chosen
    client.open("other.cpp", '/*é😀*/#include "layer.h"\n')
    start = width + len('/**/#include "')
    name = {"start": {"line": 0, "character": start}, "end": {"line": 0, "character": start + len("layer")}}
    client.change("other.cpp", {"range": name, "text": "tiny"})
    client.settle()
    [include] = client.ask("document", **client.document("other.cpp"))["includes"]
    assert (include["path"], include["range"]["end"]["character"]) == ("tiny.h", start + len('tiny.h"'))
    edit = client.request("workspace/willRenameFiles",
                          {"files": [{"oldUri": client.uri("tiny.h"), "newUri": client.uri("wee.h")}]})
    assert edit["changes"][client.uri("other.cpp")][0]["range"]["start"]["character"] in (start - 1, start)


def test_watchers_are_registered_only_with_a_client_that_can(built):
    assert "client/registerCapability" not in heard(built.editor())
    client = built.editor(capabilities={"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    [registration] = client.expect("client/registerCapability")["registrations"]
    assert registration["method"] == "workspace/didChangeWatchedFiles"
    assert any("compile_commands.json" in each["globPattern"] for each in registration["registerOptions"]["watchers"])


def test_a_client_that_cannot_be_told_to_refresh_gets_final_figures(built):
    client = built.server()
    client.initialize(capabilities={"textDocument": {"inlayHint": {}}})
    client.open("main.cpp")
    assert hints(client, "main.cpp")[0] == (1, "▲ unused? saves 20.0 kB")
    client.replace_lines("main.cpp", 2, 1, "")
    assert titles(client, "main.cpp")[0][1].startswith("70.0 kB of code")
    assert hints(client, "main.cpp")[0] == (1, "▲ unused? saves 70.0 kB")


@pytest.mark.parametrize("only, kinds", [
    (["refactor"], {"refactor.rewrite"}), ([""], {None, "refactor.rewrite"}), (["quickfix", "refactor.re"], set())])
def test_only_the_kinds_that_were_asked_for(built, only, kinds):
    client = built.editor("main.cpp")
    at = {"line": 2, "character": 0}
    actions = client.request("textDocument/codeAction", {
        **client.document("main.cpp"), "range": {"start": at, "end": at}, "context": {"diagnostics": [], "only": only}})
    assert {action.get("kind") for action in actions} == kinds


def test_our_own_notifications_can_be_turned_off(built):
    assert OWN_NOTIFICATIONS <= heard(built.editor("main.cpp"))
    quiet = heard(built.editor("main.cpp", options={"ownNotifications": False}))
    assert "workspace/codeLens/refresh" in quiet and not OWN_NOTIFICATIONS & quiet


def test_a_method_reports_progress_on_the_clients_token(built):
    client = built.editor()
    result = client.ask("advise", file="main.cpp", line=3, workDoneToken=7)
    assert [piece["include"] for piece in result["advice"]] == ['"tiny.h"']
    kinds = [message["params"]["value"]["kind"] for message in client.inbox
             if message.get("method") == "$/progress" and message["params"]["token"] == 7]
    assert (kinds[0], kinds[-1]) == ("begin", "end") and "report" in kinds
