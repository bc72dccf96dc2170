"""Input past a limit, or out of reach, is refused with its cause, under a cap on memory and CPU time."""

import ctypes
import json
import os

import pytest
from client import frame
from conftest import cap_resources

DEEP = 1_000_000
# The name, the contents or a size, the option that loads it, and a part of the refusal.
INPUTS = {
    "large database": ("compile_commands.json", 3 << 30, "-p", "2048 MiB"),
    "deep database": ("compile_commands.json", "[" * DEEP, "-p", "limit of 64"),
    "large flags": ("compile_flags.txt", 2 << 20, "-p", "1 MiB"),
    "large map": ("a_8h__incl.map", 3 << 30, "--maps", "64 MiB"),
    "deep XML": ("a_8h.xml", "<doxygen>" + "<a>" * DEEP + "</a>" * DEEP + "</doxygen>", "--maps", "limit of 256"),
}
MESSAGES = {
    "large": (lambda: b'"' + b"x" * (65 << 20) + b'"', "limit"),
    "deep": (lambda: b"[" * DEEP + b"]" * DEEP, "nesting"),
    "many values": (lambda: b"[" + b"0," * 3_000_000 + b"0]", "values"),
}


@pytest.mark.parametrize("case", INPUTS)
def test_a_file_past_a_limit_is_refused(project, case):
    name, contents, option, cause = INPUTS[case]
    project.write({"a.cpp": "", name: contents if isinstance(contents, str) else ""})
    if isinstance(contents, int):
        os.truncate(project.root / name, contents)
    errors = project.run("edges", option, name, status=2, preexec_fn=cap_resources).stderr
    assert name in errors and cause in errors


@pytest.mark.parametrize("large", [True, False], ids=["large", "multiplying"])
def test_response_files_past_the_limit_spoil_their_entry_alone(project, large):
    project.write({f"{level}.rsp": f"@{level + 1}.rsp " * 10 for level in range(12)})
    project.write({"12.rsp": "-w", "a.cpp": "", "b.cpp": "", "compile_commands.json": json.dumps([
        {"directory": str(project.root), "file": source, "command": f"g++ {flags} -c {source}"}
        for source, flags in (("a.cpp", "@0.rsp"), ("b.cpp", ""))])})
    if large:
        os.truncate(project.root / "0.rsp", 3 << 30)
    units = project.json("deps", preexec_fn=cap_resources)["units"]
    assert {unit["file"]: unit["exact"] for unit in units} == {"a.cpp": False, "b.cpp": True}
    [problem] = project.json("status", preexec_fn=cap_resources)["problems"]
    assert "limit of 16 MiB" in problem["message"]


@pytest.mark.parametrize("case", MESSAGES)
def test_a_message_past_a_limit_is_refused_and_the_server_goes_on(project, case):
    body, cause = MESSAGES[case]
    client = project.write({"a.cpp": ""}).database().server(preexec_fn=cap_resources)
    client.initialize()
    client.send_bytes(frame(body()))
    error = client.take(lambda message: "error" in message)["error"]
    assert error["code"] == -32700 and cause in error["message"]
    assert client.ask("status")["units"] == 1


def obey_permissions():
    """Root reads any file, until it gives up these two capabilities. Others have none to drop."""
    drop_capability, dac_override, dac_read_search = 24, 1, 2
    for capability in (dac_override, dac_read_search):
        ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0)


def test_an_unreadable_header_is_a_problem_and_the_unit_goes_on(project):
    project.write({"a.cpp": '#include "secret.h"\n#include "open.h"\n', "secret.h": "", "open.h": ""}).database()
    (project.root / "secret.h").chmod(0)
    [unit] = project.json("deps", preexec_fn=obey_permissions)["units"]
    assert "open.h" in unit["files"] and not unit["exact"]
    problems = project.json("status", preexec_fn=obey_permissions)["problems"]
    assert any(problem.get("line") == 1 and "Permission denied" in problem["message"] for problem in problems)
