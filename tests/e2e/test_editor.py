"""Hover, lenses, hints, actions, commands and diagnostics."""

import stat
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from client import RpcError
from conftest import shared_data


def code(size):
    return "x" * (size - 1) + ";\n"


FILES = {
    "main.cpp": '#include "layer.h"\n#include "big.h"\n#include "tiny.h"\n'
                '#ifdef _WIN32\n#include "win.h"\n#endif\nint main();\n',
    "other.cpp": '#include "layer.h"\n',
    "layer.h": '#pragma once\n#include "big.h"\n#ifdef EXTRA\n#include "tiny.h"\n#endif\n' + code(20_000),
    "big.h": "#pragma once\n" + code(50_000),
    "tiny.h": "#pragma once\n" + code(10),
    "win.h": "",
    "unbuilt.cpp": '#include "layer.h"\n',
}
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}


@pytest.fixture
def built(project):
    return project.write(FILES).database(["main.cpp", ("other.cpp", ["-DEXTRA"])])


def titles(client, path):
    return [(lens["range"]["start"]["line"] + 1, lens["command"]["title"]) for lens in client.lenses(path)]


def hints(client, path):
    found = client.request("textDocument/inlayHint", {**client.document(path), "range": WHOLE})
    return [(hint["position"]["line"] + 1, hint["label"]) for hint in found]


def command(client, path, line, title):
    return next(action["command"] for action in client.actions(path, line) if title in action["title"])


def shown_file(client):
    return Path(unquote(urlparse(client.expect("window/showDocument")["uri"]).path))


def test_settings_change_while_running(built):
    client = built.editor("main.cpp")
    settings = {"lineFigures": "inlayHints", "trivialBytes": 0, "fileLens": False, "hoverLink": True}
    client.notify("workspace/didChangeConfiguration", {"settings": {"includelens": settings}})
    assert "did you mean 'hoverLinks'" in client.expect("window/showMessage")["message"]
    assert titles(client, "main.cpp") == []
    assert hints(client, "main.cpp")[1:3] == [(2, "50.0 kB"), (3, "▲ unused? saves 10 B")]


def test_only_a_spare_line_that_saves_enough_stands_out(project):
    project.write({"needed.h": "#pragma once\nstruct Needed {};\n" + code(60_000), "spare.h": code(20_000),
                   "shared.h": '#include "needed.h"\n' + code(200),
                   "a.cpp": '#include "needed.h"\n#include "spare.h"\n#include "shared.h"\nNeeded one;\n'}).database()
    client = project.editor("a.cpp", options={"lineFigures": "inlayHints"})
    assert hints(client, "a.cpp") == [(1, "60.0 kB"), (2, "▲ unused? saves 20.0 kB"), (3, "60.2 kB")]
    includes = client.ask("document", **client.document("a.cpp"))["includes"]
    assert [include["line"] for include in includes if include.get("actionable")] == [2]


def test_a_client_without_lenses_gets_hints_and_plain_text(built):
    helix = {"textDocument": {"inlayHint": {}, "hover": {"contentFormat": ["plaintext"]}}}
    client = built.editor("main.cpp", capabilities=helix)
    assert hints(client, "main.cpp")[0] == (1, "▲ unused? saves 20.0 kB")
    assert client.hover("main.cpp", 1).startswith("layer.h pulls in")
    client.execute(client.actions("main.cpp", 2)[0])  # It has not declared literals, so each action is a command.
    assert "other.cpp" in client.expect("window/showMessage")["message"]
    assert not [message for message in client.inbox if "id" in message]

    client = built.editor("main.cpp", capabilities=helix, options={"showDocument": True})
    client.execute(client.actions("main.cpp", 2)[0])
    assert "other.cpp" in shown_file(client).read_text()


def test_commands_show_a_private_file_that_goes_with_the_server(built):
    client = built.editor("main.cpp", "layer.h", options={"commandSuffix": ".2"})
    assert client.actions("main.cpp", 7) == []
    for title, expected in [("Who pulls", "other.cpp"), ("Why is", "main.cpp:2"), ("cost", "50.0 kB"),
                            ("pull in", "big.h")]:
        chosen = command(client, "layer.h", 2, title)
        assert chosen["command"].endswith(".2")
        client.execute(chosen)
        answer = shown_file(client)
        assert expected in answer.read_text()
    assert stat.S_IMODE(answer.parents[1].stat().st_mode) == 0o700

    client.answers["window/showDocument"] = lambda _: {"success": False}
    client.execute(command(client, "layer.h", 2, "Who pulls"))
    assert "other.cpp" in client.expect("window/showMessage")["message"]
    client.close()
    assert not answer.parents[1].exists()


def test_a_plugin_runs_the_commands_itself(built):
    client = built.server()
    listed = client.initialize({"clientCommands": True, "commandSuffix": ".2"})["capabilities"]
    client.settle()
    why = command(client, "main.cpp", 2, "Why is")
    assert why["command"] == "includelens.why"
    assert not [name for name in listed["executeCommandProvider"]["commands"] if "why" in name]
    assert len(client.request("includelens/why", why["arguments"][0])["chains"]) == 2


def test_each_client_chooses_a_headers_unit(built):
    daemon = built.daemon()
    client, other = daemon.connect(), daemon.connect()
    for each in (client, other):
        each.initialize()
        each.open("layer.h")
        each.settle()
    client.answers["window/showMessageRequest"] = lambda question: question["actions"][1]
    client.execute(command(client, "layer.h", 2, "Choose the translation unit"))
    client.expect("window/showMessageRequest")
    assert "the chosen translation unit `other.cpp`" in client.hover("layer.h", 4)
    assert "tiny.h" in [file["path"] for file in client.ask("includes", file="layer.h")["files"]]
    assert "inactive" in other.hover("layer.h", 4)

    assert client.ask("chooseUnit", file="layer.h", unit=None) == {"file": "layer.h", "unit": None}
    assert "inactive" in client.hover("layer.h", 4)
    with pytest.raises(RpcError, match="-32602"):
        client.ask("chooseUnit", file="other.cpp", unit="main.cpp")


def test_document_figures_agree_with_cost(built):
    client = built.editor("layer.h")
    document = client.ask("document", **client.document("layer.h"))
    assert (document["stale"], document["units"], document["unit"]["file"]) == (False, 2, "main.cpp")
    cost = client.ask("cost", file="layer.h")["includes"]
    assert [(item["line"], item["saves"]) for item in document["includes"]] == [
        (item["line"], item["saves"]) for item in cost]
    assert document["includes"][0]["uri"] == client.uri("big.h")
    assert document["includes"][1]["condition"] == "#ifdef EXTRA"


def test_without_a_database_answers_say_so(project):
    client = project.write(FILES).editor("main.cpp")
    assert "compile_commands.json" in client.hover("main.cpp", 1)
    assert (1, "pulls in at least 2 more files · approximate") in titles(client, "main.cpp")
    status = client.expect("includelens/statusChanged", lambda status: status["state"] == "ready")
    assert status["evidence"] == "text" and "compile_commands.json" in status["notice"]


def test_names_stay_text_and_links_keep_the_editors_spelling(project, tmp_path):
    name = "`a` [x](y) *é*+%41#.h"
    project.write({"main.cpp": f'#include "{name}"\n', name: "int a;\n"}).database()
    (tmp_path / "link").symlink_to(project.root)
    client = project.server()
    client.root = tmp_path / "link"
    client.initialize({"hoverLinks": True})
    client.open("main.cpp")
    client.settle()
    assert client.hover("main.cpp", 1).startswith(f"[`` {name} ``]({client.uri(name)}) pulls in 1 file")


def test_hover_and_lens_answer_from_pasted_maps(project):
    project.write({"src/armnn/layers/FillLayer.hpp": '#pragma once\n#include "LayerWithParameters.hpp"\n',
                   "src/armnn/layers/LayerWithParameters.hpp": "", "include/armnn/Types.hpp": ""})
    layer = "src/armnn/layers/FillLayer.hpp"
    client = project.editor(layer, options={"maps": [str(shared_data("seeds"))]})
    hover = client.hover(layer, 2)
    assert "This file as a whole pulls in at least" in hover and "Doxygen" in hover
    assert "pulls in at least" in titles(client, layer)[0][1]
    assert titles(client, layer)[1] == (2, "what it pulls in is unknown · from Doxygen")
    assert titles(client, "include/armnn/Types.hpp")[0][1].startswith("included by at least")


def test_diagnostics_follow_edits_rules_and_closing(built):
    built.write({".includelens.toml": '[[rule]]\nfrom = ["layer.h"]\ndeny = ["big.h"]\n'})
    client = built.editor("layer.h")

    def next_lines():
        found = client.expect("textDocument/publishDiagnostics")["diagnostics"]
        return [(diagnostic["range"]["start"]["line"] + 1, diagnostic["code"]) for diagnostic in found]

    assert next_lines() == [(2, "forbidden-include")]
    client.replace_lines("layer.h", 2, 0, '#include "absent.h"\n')  # That one is clangd's to report.
    assert next_lines() == [(3, "forbidden-include")]
    built.write({".includelens.toml": '[[rule]]\nfrom = ["layer.h"]\ndeny = ["tiny.h"]\n'})
    client.take(lambda m: m.get("method") == "textDocument/publishDiagnostics" and "tiny.h" in str(m))
    client.close_document("layer.h")
    assert next_lines() == []


@pytest.mark.parametrize("title, outcome", [("unverified", "Unverified"), ("compile first", "compiles")])
def test_advice_is_applied_through_the_editor(project, title, outcome):
    project.write({"main.cpp": '#include "a.h"\nA a;\n',
                   "a.h": '#pragma once\n#include "b.h"\nstruct A {};\n',
                   "b.h": "#pragma once\nstruct B { int b; };\n"}).database()
    client = project.editor("a.h")
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.execute(command(client, "a.h", 2, title))
    span = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
    assert client.expect("workspace/applyEdit")["edit"]["changes"] == {
        client.uri("a.h"): [{"range": span, "newText": ""}]}
    assert outcome in client.expect("window/showMessage")["message"]
    assert "b.h" in (project.root / "a.h").read_text()


def test_a_large_project_works_out_advice_only_when_asked(project):
    project.write({"main.cpp": '#include "a.h"\n#include "large.h"\nA a;\n',
                   "a.h": '#pragma once\n#include "b.h"\nstruct A {};\n',
                   "b.h": "#pragma once\nstruct B { int b; };\n",
                   "large.h": "//" + "x" * 33_000_000 + "\n"}).database()
    client = project.editor("a.h")
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.execute(command(client, "a.h", 2, "unverified"))
    assert list(client.expect("workspace/applyEdit")["edit"]["changes"]) == [client.uri("a.h")]
    # A small project would by now have its index, and so a title that names the edit.
    assert "if possible" in command(client, "a.h", 2, "unverified")["title"]
