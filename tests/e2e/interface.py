"""Finds out, by trying it, what programs and editors can rely on: one line for each name.

released_interface.txt holds these lines as of the latest release. To add to it at a release, run this file.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from client import RpcError
from conftest import REPOSITORY, Project
from test_diff import commit
from test_map_answers import graph

PADDING = "".join(f"int spare{number}(int, int);\n" for number in range(900))
BASE = {
    "main.cpp": '#include "layer.h"\n#include "big.h"\n#include "bare.h"\n#include "bare.h"\n#include <cstddef>\n'
                '#ifdef _WIN32\n#include "win.h"\n#endif\nint main() { return layer(); }\n',
    "other.cpp": '#include "layer.h"\n#include <cstdint>\nstd::int8_t other() { return layer(); }\n',
    "layer.h": '#pragma once\n#include "big.h"\nint layer();\n',
    "big.h": "#pragma once\n",
    "bare.h": "void bare();\n",
    "forced.h": "#pragma once\n",
    "unbuilt.cpp": '#include "layer.h"\n',
    ".includelens.toml": '[[rule]]\nfrom = "nowhere"\ndeny = "big.h"\n',
}
BROKEN = {"broken.cpp": '#include "layer.h"\n#include "absent.h"\n',
          ".ninja_log": "# ninja log v5\n0\t900\t0\tunit1.o\t0\n"}

CALLS = [
    ("advise", {"limit": 5, "verify": True, "diff": True}),
    ("advise", {"file": "other.cpp"}),
    ("advise", {"public": True, "series": True}),
    ("affected", {"files": ["big.h", "README"], "onePerHeader": False}),
    ("check", {"format": "text"}),
    ("cost", {"file": "main.cpp", "unit": "main.cpp"}),
    ("cut", {"header": "big.h"}),
    ("cut", {"header": "big.h", "from": "main.cpp", "unit": "main.cpp"}),
    ("deps", {"file": "main.cpp"}),
    ("diff", {"base": "HEAD", "maxGrowth": "2%", "limit": 5, "format": "text"}),
    ("edges", {"limit": 50}),
    ("files", {"query": "big", "limit": 5}),
    ("graph", {"file": "main.cpp", "direction": "includes", "format": "dot", "system": "fold", "depth": 2, "limit": 9}),
    ("graph", {"file": "main.cpp", "to": "big.h", "unit": "main.cpp"}),
    ("graph", {"folders": True}),
    ("includes", {"file": "main.cpp", "unit": "main.cpp", "directOnly": False, "all": True, "depth": 2, "limit": 50}),
    ("includes", {"file": "main.cpp"}),
    ("provides", {"name": "layer", "from": "main.cpp"}),
    ("report", {}),
    ("status", {"limit": 5}),
    ("top", {"limit": 5}),
    ("top", {"header": "big.h"}),
    ("units", {"file": "layer.h", "limit": 5}),
    ("uses", {"file": "other.cpp", "unit": "other.cpp"}),
    ("verify", {"sample": 5}),
    ("whatIf", {"remove": [{"file": "layer.h", "line": 2}]}),
    ("whoIncludes", {"file": "big.h", "unit": "main.cpp", "directOnly": False, "depth": 2, "limit": 50}),
    ("whoIncludes", {"file": "big.h"}),
    ("whoIncludes", {"file": "forced.h"}),
    ("why", {"from": "main.cpp", "to": "big.h", "unit": "main.cpp", "limit": 5}),
    ("why", {"from": "main.cpp", "to": "forced.h"}),
    ("why", {"from": "big.h", "to": "layer.h"}),
    ("chooseUnit", {"file": "layer.h", "unit": "other.cpp"}),
]
MAP_CALLS = [("whoIncludes", {"file": "big.h"}), ("includes", {"file": "main.cpp"}), ("status", {}), ("edges", {}),
             ("why", {"from": "main.cpp", "to": "big.h"}), ("why", {"from": "big.h", "to": "main.cpp"})]
SETTINGS = {"compileCommands": ".", "maps": [], "jobs": 1, "pathMappings": []}
EDITOR_SETTINGS = {"lineFigures": "lenses", "trivialBytes": 1, "fileLens": True, "diagnostics": True,
                   "hoverLinks": False, "showDocument": True, "clientCommands": False, "commandSuffix": ""}


def fields(path, value):
    """`path: type` for each value within, where `[]` stands for any item of an array."""
    if isinstance(value, dict):
        return {line for key, item in value.items() for line in fields(f"{path}.{key}", item)}
    if isinstance(value, list):
        return {f"{path}: array"}.union(*(fields(path + "[]", item) for item in value))
    kind = {bool: "boolean", int: "number", float: "number", str: "string", type(None): "null"}[type(value)]
    return {f"{path}: {kind}"}


def command_line(project):
    def section(text, heading):
        return text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]

    def options(text):
        return re.findall(r"(?:^  |^  -\w, )(--?[a-z][a-z-]*)", text, re.M) + re.findall(r"^  -\w, (\S+)", text, re.M)

    overview = project.run("--help").stdout
    found = {f"option {option}" for option in options(section(overview, "Options"))}
    for command in re.findall(r"^  ([a-z-]+)", overview.partition("\nOptions:\n")[0], re.M):
        arguments = section(project.run(command, "--help").stdout, "Arguments")
        found |= {f"command {command}", *(f"command {command} {option}" for option in options(arguments))}
    return found


def methods(client, calls):
    found = set()
    for method, params in calls:
        found |= fields(f"result {method}", client.ask(method, **params))
        # A param that the server no longer reads would be ignored, so each is also sent with the wrong type.
        for name in params:
            try:
                client.ask(method, **{**params, name: {"wrong": "type"}})
            except RpcError as error:
                if f"'{name}'" in error.message:
                    found.add(f"param {method}.{name}")
    return found


def editor_session(project):
    client = project.server()
    capabilities = client.initialize({**SETTINGS, **EDITOR_SETTINGS})["capabilities"]
    client.open("main.cpp")
    client.settle()
    found = methods(client, CALLS) | fields("capability ", capabilities)
    found |= {f"lsp command {command}" for command in capabilities["executeCommandProvider"]["commands"]}
    found |= fields("result document", client.ask("document", **client.document("main.cpp")))
    for action in client.actions("main.cpp", 1):
        found |= fields(f"argument {action['command']['command']}", action["command"]["arguments"][0])
    ready = client.expect("includelens/statusChanged", lambda status: status["state"] == "ready")
    found |= fields("notification statusChanged", ready)
    client.expect("includelens/figuresChanged")
    warnings = [message["params"]["message"] for message in client.inbox
                if message.get("method") == "window/showMessage"]
    return found | {"notification figuresChanged"} | {
        f"editor setting {key}" for key in {**SETTINGS, **EDITOR_SETTINGS} if f"'{key}'" not in " ".join(warnings)}


def project_file(project):
    project.write({".includelens.toml": "".join(f"{key} = {json.dumps(value)}\n" for key, value in SETTINGS.items())})
    problems = json.dumps(project.json("status")["problems"])
    return {f"project setting {key}" for key in SETTINGS if f"'{key}'" not in problems}


def editor_plugins():
    manifest = json.loads((REPOSITORY / "editors/vscode/package.json").read_text())["contributes"]
    lua = REPOSITORY / "editors/neovim/lua/includelens"

    def keys(file):
        return re.findall(r"^  (\w+) = [{a-z]", (lua / file).read_text(), re.M)

    return {*(f"vscode command {command['command']}" for command in manifest["commands"]),
            *(f"vscode view {view['id']}" for view in manifest["views"]["includelens"]),
            *(f"vscode setting {key}" for key in manifest["configuration"]["properties"]),
            *(f"neovim command {name}" for name in keys("command.lua")),
            *(f"neovim option {name}" for name in keys("options.lua"))}


def interface_of(project):
    commit(project, BASE).write({"big.h": "#pragma once\n" + PADDING})
    units = [("main.cpp", ["-include", "forced.h"]), "other.cpp"]
    found = command_line(project) | editor_plugins() | editor_session(project.database(units))
    found |= editor_session(project.write(BROKEN).database(["broken.cpp", *units]))
    project.write(graph("main.cpp", ("main.cpp", "layer.h"), ("layer.h", "big.h")))
    return found | methods(project.editor(flags=["--maps", project.root / "html"]), MAP_CALLS) | project_file(project)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Project(Path(folder))
        sys.stdout.writelines(line + "\n" for line in sorted(interface_of(scratch)))
        scratch.close()
