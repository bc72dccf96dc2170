"""The types that the editor plugins declare must fit the server's real answers.

Lua's annotations are first rewritten as TypeScript, so that one parser reads both.
"""

import os
import re
import subprocess
from collections import namedtuple

import pytest
from conftest import REPOSITORY, Project, require
from interface import BASE, BROKEN, CALLS, MAP_CALLS, PADDING
from test_advice_scope import LIBRARY
from test_map_answers import graph
from test_split import write_shapes

VSCODE = (REPOSITORY / "editors/vscode/src/protocol.ts").read_text()
NEOVIM = (REPOSITORY / "editors/neovim/lua/includelens/types.lua").read_text()
NEOVIM_RESULTS = {"status": "Inventory", "document": "Document", "whoIncludes": "Reach", "includes": "Reach",
                  "why": "Why", "cost": "Cost", "top": "Top", "units": "Units", "measure": "Measurement",
                  "speedUp": "SpeedUp", "advise": "Proposal", "split": "Proposal", "plan": "Proposal"}
# These are the interfaces that describe no answer.
REQUESTS = {"FileQuestion", "WhyQuestion", "GraphQuestion", "AdviceQuestion", "Offer", "Limit"}
PRIMITIVES = {"string": [str], "number": [int, float], "integer": [int], "boolean": [bool], "null": [type(None)],
              "undefined": []}
EDGELESS_MAP = """<map id="src/a.h" name="src/a.h">
<area shape="rect" id="node1" coords="5,5,90,32"/>
<area shape="rect" id="node2" href="$b_8h.html" coords="5,80,90,107"/>
<area shape="rect" id="node3" href="$c_8h.html" coords="5,155,90,181"/>
</map>"""

# A type is a list of alternatives. Each of those is a name, a quoted string, an Array or a dict of Fields.
Array = namedtuple("Array", "item")
Field = namedtuple("Field", "label type required")


class Declarations:
    """The little of TypeScript that protocol.ts uses. Anything else fails the test."""

    def __init__(self, source):
        source = re.sub(r"//.*|/\*(?s:.*?)\*/|\bexport\b", "", source)
        self.tokens = re.findall(r'"[^"]*"|\w+|\[\]|\S', source)
        self.types = {}
        while self.tokens:
            keyword, name = self.tokens.pop(0), self.tokens.pop(0)
            assert keyword in ("type", "interface"), keyword
            inherited = self.types[self.tokens.pop(0)][0] if self.take("extends") else {}
            self.take("=")
            declared = self.union(name)
            self.types[name] = [{**inherited, **declared[0]}] if inherited else declared
            self.take(";")

    def take(self, *wanted):
        return self.tokens and self.tokens[0] in wanted and self.tokens.pop(0)

    def union(self, label):
        found = self.atom(label)
        while self.take("&"):
            found = [{**self.expanded(found)[0], **self.expanded(self.atom(label))[0]}]
        while self.take("[]"):
            found = [Array(found)]
        return found + self.union(label) if self.take("|") else found

    def atom(self, label):
        if self.take("("):
            found = self.union(label)
            assert self.take(")")
        elif self.take("["):  # A pair holds a method's params and its result, of which only the result counts.
            self.union(label)
            assert self.take(",")
            found = self.union(label)
            self.take(",")
            assert self.take("]")
        elif self.take("{"):
            found = [{}]
            while not self.take("}"):
                name, optional = self.tokens.pop(0), self.take("?")
                assert self.take(":"), name
                declared = self.union(f"{label}.{name}")
                found[0][name] = Field(f"{label}.{name}", declared, not optional and "undefined" not in declared)
                self.take(";", ",")
        else:
            found = [self.tokens.pop(0)]
        return found

    def expanded(self, declared):
        """The alternatives, with each declared name replaced by what it stands for."""
        return [each for one in declared
                for each in (self.expanded(self.types[one]) if isinstance(one, str) and one in self.types else [one])]


def as_typescript(lua):
    text = lua.replace("includelens.", "").replace("'", '"').replace("vim.NIL", "null")
    text = re.sub(r"\bnil\b", "undefined", text).replace("?", "|undefined")
    source = "".join(f"type {name} = {value};" for name, value in re.findall(r"^---@alias (\w+) (.*)", text, re.M))
    for name, base, body in re.findall(r"^---@class (\w+)(?:: (\w+))?\n((?:---.*\n)*)", text, re.M):
        fields = "".join(f"{key}: {value};" for key, value in re.findall(r"^---@field (\w+) (.*)", body, re.M))
        source += f"interface {name} {'extends ' + base if base else ''} {{{fields}}}"
    results = "".join(f"{method}: {result};" for method, result in NEOVIM_RESULTS.items())
    return source + f"interface Methods {{{results}}}"


def fits(alternative, value):
    if isinstance(alternative, str):
        if alternative.startswith('"'):
            return value == alternative.strip('"')
        return alternative == "unknown" or type(value) in PRIMITIVES[alternative]
    return isinstance(value, list if isinstance(alternative, Array) else dict)


def labels_in(declared):
    """The labels of the fields that are spelled out in a type, at any depth."""
    for one in declared:
        if isinstance(one, Array):
            yield from labels_in(one.item)
        elif isinstance(one, dict):
            for field in one.values():
                yield from (field.label, *labels_in(field.type))


def mismatches(source, answers):
    declarations = Declarations(source)
    found, seen = set(), set()

    def compare(label, declared, value):
        matched = [one for one in declarations.expanded(declared) if fits(one, value)]
        if not matched:
            found.add(f"{label} has another type")
        elif isinstance(matched[0], Array):
            for item in value:
                compare(label, matched[0].item, item)
        elif isinstance(matched[0], dict):
            for name, field in matched[0].items():
                if name in value:
                    compare(field.label, field.type, value[name])
                elif field.required:
                    found.add(f"{field.label} can be absent")
        if value is not None and value != []:
            seen.add(label)

    [methods] = declarations.types["Methods"]
    results = {**methods, "statusChanged": Field("Status", ["Status"], True)}
    for method, answer in answers:
        if method in results:
            compare(results[method].label, results[method].type, answer)
    labels = {label for name, declared in declarations.types.items() if name not in REQUESTS
              for label in labels_in(declared)}
    return sorted(found | {f"{label} never occurs" for label in labels - seen})


def session_answers(project, calls, flags=()):
    client = project.editor("main.cpp", flags=flags)
    answers = [(method, client.ask(method, **params)) for method, params in calls]
    answers.append(("document", client.ask("document", **client.document("main.cpp"))))
    answers.append(("statusChanged", client.expect("includelens/statusChanged", lambda now: now["state"] == "ready")))
    return answers + [("statusChanged", message["params"]) for message in client.inbox
                      if message.get("method") == "includelens/statusChanged"]


def timed_answers(project, cache):
    # Only GCC takes this, so there is no trace.
    project.write({"main.cpp": '#include "big.h"\n', "big.h": "#ifdef __clang__\n#error\n#endif\nint big;\n"})
    project.database()
    env = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    return [(call[0], project.json(*call, env=env)) for call in (["measure"], ["top"], ["cost", "main.cpp"])]


def advice_answers(new_project):
    """They have a verified piece, one that cannot be verified, kept lines, a public header and a split."""
    files = {**LIBRARY, "b.cpp": "#include <lib/big.h>\nint b = 1 +;\n",
             "c.cpp": "#include <lib/api.h>\n#include <lib/big.h>  // IWYU pragma: keep\nint c = hold();\n"}
    library = new_project().write(files).database(["a.cpp", "b.cpp", "c.cpp"], flags=["-Iinclude"])
    uncompilable = "#include <absent.h>\n" + LIBRARY["a.cpp"]
    sound = new_project().write({**LIBRARY, "unbuilt.cpp": uncompilable}).database(["a.cpp"], flags=["-Iinclude"])
    shapes = write_shapes(new_project())
    splits = [shapes.json("split", "shapes.h"), shapes.json("split", "scalar.h", status=None)]
    return [("split", answer) for answer in splits] + [("advise", answer) for answer in (
        library.json("advise"), library.json("advise", "--public", "--verify", status=None),
        sound.json("advise", "--public", "--verify"), library.json("advise", "c.cpp"), shapes.json("advise"))]


def ranking_answers(project, cache):
    """They have a split that CMake lists, a plan, its edits, and a note."""
    write_shapes(project, **{
        "unbuilt.cpp": '#include "shapes.h"\n',
        "CMakeLists.txt": "cmake_minimum_required(VERSION 3.22)\nproject(shapes CXX)\n"
                          "add_executable(shapes main.cpp light0.cpp light1.cpp light2.cpp shapes.h)\n"})
    env = {**os.environ, "XDG_CACHE_HOME": str(cache)}

    def configure():
        cmake = [require("cmake"), "-S.", "-B.", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        subprocess.run(cmake, cwd=project.root, check=True, capture_output=True)

    configure()
    found = [("split", project.json("split", "shapes.h")), ("speedUp", project.json("speed-up", env=env))]
    plan = project.json("speed-up", "--diff", env=env)
    subprocess.run(["git", "apply"], input=plan["patch"], text=True, cwd=project.root, check=True)
    configure()
    in_force = project.json("speed-up", env=env)
    return found + [(method, answer) for method in ("speedUp", "plan") for answer in (plan, in_force)]


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    """Each is (method, answer). They come from text alone, from a scan and from maps."""
    project = Project(tmp_path_factory.mktemp("project"))
    try:
        project.write({**BASE, **BROKEN, "big.h": "#pragma once\n" + PADDING})
        unscanned = [*MAP_CALLS, ("graph", {"file": "main.cpp"}), ("graph", {"file": "big.h", "to": "main.cpp"})]
        found = session_answers(project, unscanned)

        project.database(["broken.cpp", ("main.cpp", ["-include", "forced.h"]), "other.cpp"])
        used = [(method, params) for method, params in CALLS
                if method in (*NEOVIM_RESULTS, "chooseUnit", "files") or params.get("file") and method == "graph"]
        found += session_answers(project, used + [(method, {"file": file}) for method in ("cost", "units", "includes")
                                                  for file in ("broken.cpp", "unbuilt.cpp")])
        found.append(("graph", project.json("graph", "broken.cpp")))
        found += advice_answers(lambda: Project(tmp_path_factory.mktemp("advised")))
        found += ranking_answers(Project(tmp_path_factory.mktemp("ranked")), tmp_path_factory.mktemp("cache"))

        found += timed_answers(Project(tmp_path_factory.mktemp("timed")), tmp_path_factory.mktemp("cache"))

        project.write({"release/compile_commands.json": (project.root / "compile_commands.json").read_text()})
        both = ["-p", project.root, "-p", project.root / "release"]
        found += session_answers(project, [("units", {"file": "big.h"})], both)

        project.write({**graph("main.cpp", ("main.cpp", "layer.h"), ("layer.h", "big.h")), "pasted.txt": EDGELESS_MAP})
        edgeless = [("graph", {"file": "a.h"}), ("includes", {"file": "a.h"}), ("why", {"from": "a.h", "to": "c.h"})]
        flags = ["--maps", project.root / "html", "--maps", project.root / "pasted.txt"]
        return found + session_answers(project, unscanned + edgeless, flags)
    finally:
        project.close()


def test_the_types_of_vscode_fit_the_answers(answers):
    assert mismatches(VSCODE, answers) == []


def test_the_types_of_neovim_fit_the_answers(answers):
    assert mismatches(as_typescript(NEOVIM), answers) == []


@pytest.mark.parametrize("right, wrong, expected", [
    ("total: number", "total: string", "Explanation.total has another type"),
    ("direct: boolean | null", "direct: boolean", "Relative.direct has another type"),
    ('"scan" | "map" | "text"', '"scan" | "map"', "Relative.origin has another type"),
    ("via?: string", "via: string", "Relative.via can be absent"),
    ("via?: string", "through?: string", "Relative.through never occurs"),
    ("exact: boolean }[]", "exact: number }[]", "Units.units.exact has another type"),
])
def test_a_wrong_type_is_noticed(answers, right, wrong, expected):
    assert expected in mismatches(VSCODE.replace(right, wrong), answers)
