"""Runs the commands and editor requests on generated projects of one and ten times the size, along each axis.

It fails if any costs more than 12 times the time or memory. Each figure is the best of a few runs. `measure`,
`verify` and verified advice are left out, since their time is the compiler's.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from latency import PATIENCE, memory_mb, timed
from usage import usage_of

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from client import StdioClient  # noqa: E402

SCALE = 10
LIMIT = 12
# Shorter times are mostly the scheduler's noise, so they count as this long.
FLOOR_MS = 5.0
MAX_SECONDS = 10
TIMED_OUT = 124

COMMANDS = [
    "status", "deps", "edges", "files h", "top", "who base.h", "includes m.cpp", "why m.cpp base.h", "cost all.h",
    "what-if all.h:2", "affected base.h", "cut base.h", "units base.h", "uses all.h", "provides Base", "check",
    "check --base HEAD", "diff --base HEAD", "hotspots", "graph all.h", "graph --folders",
    "report -o build/report.html", "advise", "advise all.h", "split base.h", "precompile",
]


@dataclass
class Project:
    """`m.cpp` includes `all.h`, which includes `base.h` and whatever an axis lists."""
    files: dict[str, str] = field(default_factory=dict)
    listed: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def add_header(self, path: str, *includes: str) -> None:
        name = f"Type{len(self.files)}"
        lines = "".join(f'#include "{include}"\n' for include in includes)
        self.files[path] = f"#pragma once\n{lines}struct {name} {{ int field; long method(int x) const; }};\n"

    def write(self, root: Path) -> None:
        includes = "".join(f'#include "{name}"\n' for name in ["base.h", *self.listed])
        files = {**self.files, "base.h": "#pragma once\nstruct Base {};\nstruct Other {};\n",
                 "all.h": f"#pragma once\n{includes}struct All : Base {{}};\n",
                 "m.cpp": '#include "all.h"\nAll all;\n', "n.cpp": '#include "all.h"\nOther other;\n',
                 ".gitignore": "build\n"}
        files["build/compile_commands.json"] = json.dumps([
            {"directory": str(root), "file": source, "arguments": ["c++", "-I.", *self.flags, "-c", source]}
            for source in ["m.cpp", "n.cpp", *self.sources]])
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        for words in ("init -q", "add .", "-c user.name=bench -c user.email=bench@example.com commit -qm First"):
            subprocess.run(["git", "-c", "gc.auto=0", *words.split()], cwd=root, check=True)


def add_unit(project: Project, index: int) -> None:
    project.sources.append(f"src/d{index // 100}/u{index}.cpp")
    project.files[project.sources[-1]] = f'#include "all.h"\nBase base{index};\n'


def add_file(project: Project, index: int) -> None:
    """The headers form a tree in which each has ten children."""
    project.add_header(f"tree/h{index}.h", "base.h")
    if index == 0:
        project.listed.append("tree/h0.h")
    else:
        parent = f"tree/h{(index - 1) // 10}.h"
        project.files[parent] = project.files[parent].replace("struct", f'#include "h{index}.h"\nstruct')


def add_include(project: Project, index: int) -> None:
    project.add_header(f"wide/h{index}.h", "base.h")
    project.listed.append(f"wide/h{index}.h")


def add_namesake(project: Project, index: int) -> None:
    project.add_header(f"packages/p{index}/config.h", "base.h")
    project.files[f"packages/p{index}/main.cpp"] = f"#include <config.h>\n#include <p{index}/config.h>\n"


def add_search_folder(project: Project, index: int) -> None:
    project.add_header(f"libraries/l{index}/h{index}.h")
    project.flags.append(f"-Ilibraries/l{index}")
    project.listed = [f"h{index}.h"]


def add_cycle(project: Project, index: int) -> None:
    """Half of the cycles stand alone, and the others form one tangle."""
    add_file(project, index)
    project.add_header(f"tree/back{index}.h", f"h{index}.h" if index % 2 else "all.h")
    project.files[f"tree/h{index}.h"] += f'#include "back{index}.h"\n'


AXES: dict[str, Callable[[Project, int], None]] = {
    "units": add_unit, "files": add_file, "includes": add_include, "namesakes": add_namesake,
    "search-folders": add_search_folder, "cycles": add_cycle,
}

Costs = dict[str, tuple[float, float]]  # Milliseconds and megabytes, by request.


def command_costs(program: Path, root: Path) -> Costs:
    costs = {}
    for command in COMMANDS:
        usage = usage_of(["timeout", MAX_SECONDS, program, *command.split()], root, statuses=(0, 1, TIMED_OUT))
        costs[command] = (usage.cpu * 1000 if usage.wall < MAX_SECONDS else math.inf, usage.megabytes)
    return costs


def editor_costs(program: Path, root: Path) -> Costs:
    with closing(StdioClient([program, "--stdio"], root)) as client:
        header = client.document("all.h")
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": 1_000_000, "character": 0}}

        def settled(action: Callable[[], object]) -> Callable[[], None]:
            def run() -> None:
                action()
                client.settle(PATIENCE)
            return run

        def open_and_hover() -> None:
            client.open("all.h")
            client.hover("all.h", 2)

        def rename(old: str, new: str) -> Callable[[], object]:
            files = [{"oldUri": client.uri(old), "newUri": client.uri(new)}]
            return lambda: client.request("workspace/willRenameFiles", {"files": files}, PATIENCE)

        requests: dict[str, Callable[[], object]] = {
            "start": settled(client.initialize),
            "open, hover": open_and_hover,
            "edit": settled(lambda: client.replace_lines("all.h", 3, 0, '#include "base.h"\n')),
            "hover after it": lambda: client.hover("all.h", 2),
            "lenses": lambda: client.lenses("all.h"),
            "inlay hints": lambda: client.request("textDocument/inlayHint", {**header, "range": whole}),
            "code actions": lambda: client.actions("all.h", 2),
            "rename a header": rename("base.h", "renamed.h"),
            "create a file": settled(lambda: (root / "config.h").write_text("")),
            "delete a file": settled((root / "config.h").unlink),
        }
        return {name: (timed(request), memory_mb(client.process.pid)) for name, request in requests.items()}


def costs_at(program: Path, axis: str, size: int, runs: int) -> Costs:
    project = Project()
    for index in range(size):
        AXES[axis](project, index)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        project.write(root)
        samples = [command_costs(program, root) | editor_costs(program, root) for _ in range(runs)]
    return {name: (min(sample[name][0] for sample in samples), min(sample[name][1] for sample in samples))
            for name in samples[0]}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench --growth", description=__doc__)
    parser.add_argument("--axis", choices=AXES, action="append", help="default: all")
    parser.add_argument("--size", type=int, default=300, help="of the smaller project")
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    misses = 0
    for axis in options.axis or AXES:
        small, large = (costs_at(options.program.resolve(), axis, size, options.runs)
                        for size in (options.size, SCALE * options.size))
        for name, (milliseconds, megabytes) in large.items():
            time_ratio = max(milliseconds, FLOOR_MS) / max(small[name][0], FLOOR_MS)
            memory_ratio = megabytes / small[name][1]
            is_miss = math.isinf(milliseconds) or max(time_ratio, memory_ratio) > LIMIT
            misses += is_miss
            print(f"{axis:16}{name:30}{milliseconds:9.0f} ms{time_ratio:7.1f} ×{megabytes:7.0f} MB"
                  f"{memory_ratio:6.1f} ×{'  too steep' if is_miss else ''}", flush=True)
    if misses:
        sys.exit(f"{misses} grew by more than {LIMIT} times")


if __name__ == "__main__":
    main()
