"""What the server does differently once a project is too large to answer on the spot."""

import time

import pytest
from client import TIMEOUT, RpcError

HEADERS = 150


@pytest.fixture
def wide(project):
    """Its figures are worked out away from the event loop."""
    project.write({f"h{index}.h": f"#pragma once\nstruct Type{index} {{}};\n" for index in range(HEADERS)})
    includes = "".join(f'#include "h{index}.h"\n' for index in range(HEADERS))
    return project.write({"main.cpp": includes + "Type0 first;\n"}).database()


def start_hover(client, path, line):
    position = {"line": line - 1, "character": 10}
    return client.start("textDocument/hover", {**client.document(path), "position": position})


def test_each_answer_is_for_the_text_at_the_time_of_its_request(wide):
    client = wide.editor("main.cpp")
    hovers = []
    for _ in range(100):
        hovers.append(start_hover(client, "main.cpp", 1))
        client.replace_lines("main.cpp", 1, 1, "")
    for index, hover in enumerate(hovers):
        assert f"h{index}.h" in client.finish(hover)["contents"]["value"].splitlines()[0]


def test_a_script_that_ends_its_input_still_gets_its_figures(wide):
    client = wide.editor()
    hover = start_hover(client, "main.cpp", 1)
    client.close()
    assert "Type0" in client.finish(hover)["contents"]["value"]


def test_settling_waits_for_the_names_of_the_open_file(project):
    filler = "".join(f"int filler{index};\n" for index in range(300_000))
    project.write({"big.h": f"#pragma once\nstruct Big {{}};\n{filler}", "main.cpp": '#include "big.h"\nBig big;\n'})
    assert "Big" in project.database().editor("main.cpp").hover("main.cpp", 1)


def test_a_file_that_sees_hundreds_of_headers_has_its_names_matched_after_each_edit(project):
    project.write({f"h{index}.h": f"#pragma once\nstruct Type{index} {{}};\n" for index in range(400)})
    project.write({"main.cpp": "".join(f'#include "h{index}.h"\n' for index in range(400)) + "Type0 first;\n"})
    client = project.database().editor("main.cpp")

    def needed():
        includes = client.ask("document", **client.document("main.cpp"))["includes"]
        return [include["name"] for include in includes if include.get("needed", True)]

    assert needed() == ["h0.h"]
    for index in range(1, 6):
        client.replace_lines("main.cpp", 401, 1, f"Type{index} first;\n")
        assert len(needed()) == 1
    client.settle()
    assert needed() == ["h5.h"]


def test_slow_figures_hold_up_no_other_client_and_can_be_cancelled(wide):
    daemon = wide.daemon()
    slow, other = daemon.connect(), daemon.connect()
    for client in (slow, other):
        client.initialize()
        client.settle()
    (wide.root / "long.cpp").write_text('#include "h0.h"\n' * 200_000)
    hover = start_hover(slow, "long.cpp", 1)
    slow.notify("$/cancelRequest", {"id": hover})
    with pytest.raises(RpcError, match="cancelled"):
        slow.finish(hover)
    assert "Type0" in other.hover("main.cpp", 1)


def test_code_actions_name_the_edit_above_the_size_of_a_whole_index(project):
    project.write({"a.h": "#pragma once\nstruct A {};\n", "main.cpp": '#include "a.h"\nA* a;\n',
                   "huge.cpp": f"// {'x' * 33_000_000}\n"}).database()
    client = project.editor("main.cpp")
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    deadline = time.monotonic() + TIMEOUT
    while not (named := [action for action in client.actions("main.cpp", 1) if "declaration" in action["title"]]):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    client.execute(next(action["command"] for action in named if "unverified" in action["title"]))
    edits = client.expect("workspace/applyEdit")["edit"]["changes"][client.uri("main.cpp")]
    assert "struct A;" in "".join(edit["newText"] for edit in edits)


def test_a_slow_request_shows_progress_without_a_token(project):
    project.write({"main.cpp": "int main() {}\n", "bin/g++": '#!/bin/sh\nsleep 1\nexec g++ "$@"\n'})
    compiler = project.root / "bin/g++"
    compiler.chmod(0o755)
    client = project.database(compiler=str(compiler)).server("--query-driver", compiler)
    client.initialize()
    client.request("workspace/willRenameFiles",
                   {"files": [{"oldUri": client.uri("main.cpp"), "newUri": client.uri("moved.cpp")}]})
    client.expect("$/progress", lambda params: params["value"].get("title") == "Updating includes for the move")
