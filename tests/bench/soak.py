"""Mixed requests and edits from many clients of one daemon, checking each answer and that memory is flat.

The project is generated, so that each answer can be worked out here from the client's own buffers.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from latency import memory_mb

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from client import Daemon, RpcError  # noqa: E402

HEADERS = [f"h{number}.h" for number in range(60)]
SOURCES = [f"s{number}.cpp" for number in range(30)]
ROUNDS = 10
MOST_GROWTH = 1.15  # From the third round, by when the allocator has settled, to the last.

Includes = dict[str, list[str]]


def random_includes(path: str, chance: random.Random) -> list[str]:
    later = HEADERS[HEADERS.index(path) + 1:] if path in HEADERS else HEADERS
    return chance.sample(later, min(len(later), chance.randint(1, 3)))


def text_of(path: str, includes: list[str]) -> str:
    """Its includes start on line 2. No two files are alike, or `#pragma once` would take them for one."""
    lines = ["#pragma once", *(f'#include "{name}"' for name in includes), f"int {Path(path).stem};"]
    return "\n".join(lines) + "\n"


def reach(graph: Includes, start: str) -> set[str]:
    found, pending = {start}, [start]
    while pending:
        fresh = set(graph[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found


def write_project(root: Path, graph: Includes) -> None:
    for path, includes in graph.items():
        (root / path).write_text(text_of(path, includes))
    entries = [{"directory": str(root), "file": path, "command": f"g++ -ffreestanding -c {path}"}
               for path in SOURCES]
    (root / "compile_commands.json").write_text(json.dumps(entries))


class Visitor:
    """One connection. A wrong answer raises AssertionError."""

    def __init__(self, daemon: Daemon, on_disk: Includes, seed: int) -> None:
        self.client = daemon.connect()
        self.client.initialize()
        self.chance = random.Random(seed)
        self.on_disk = on_disk
        self.buffers: Includes = {}

    @property
    def graph(self) -> Includes:
        return self.on_disk | self.buffers

    def edit(self) -> None:
        path = self.chance.choice([*self.buffers, self.chance.choice(SOURCES + HEADERS)])
        if path not in self.buffers:
            self.client.open(path, text_of(path, self.on_disk[path]))
        includes = random_includes(path, self.chance)
        self.client.replace_lines(path, 1, len(self.graph[path]) + 2, text_of(path, includes))
        self.buffers[path] = includes

    def close_one(self) -> None:
        if self.buffers:
            self.client.close_document(self.buffers.popitem()[0])

    def save_unchanged(self) -> None:
        path = self.chance.choice(HEADERS)
        with tempfile.NamedTemporaryFile("w", dir=self.client.root, delete=False) as file:
            file.write(text_of(path, self.on_disk[path]))
        Path(file.name).rename(self.client.root / path)

    def ask_includes(self) -> None:
        source = self.chance.choice(SOURCES)
        found = {file["path"] for file in self.client.ask("includes", file=source)["files"]}
        difference = found ^ (reach(self.graph, source) - {source})
        assert not difference, f"{source}: {difference}"

    def ask_affected(self) -> None:
        header, graph = self.chance.choice(HEADERS), self.graph
        found = set(self.client.ask("affected", files=[header])["units"])
        assert found == {source for source in SOURCES if header in reach(graph, source)}, header

    def ask_and_cancel(self) -> None:
        request = self.client.start("includelens/status")
        self.client.notify("$/cancelRequest", {"id": request})
        try:
            assert self.client.finish(request)["units"] == len(SOURCES)
        except RpcError as error:
            assert error.code == -32800

    def visible_source(self) -> str:
        return self.chance.choice([path for path in self.buffers if path in SOURCES] or SOURCES)

    def is_right_unless_stale(self, text: str, source: str) -> bool:
        return f" {len(reach(self.graph, self.graph[source][0]))} file" in text or "updating" in text.lower()

    def hover(self) -> None:
        source = self.visible_source()
        text = self.client.hover(source, 2)
        assert text is None or self.is_right_unless_stale(text, source), text

    def lenses(self) -> None:
        source = self.visible_source()
        for lens in self.client.lenses(source):
            if lens["range"]["start"]["line"] == 1:
                assert self.is_right_unless_stale(lens["command"]["title"], source)

    def actions(self) -> None:
        source = self.visible_source()
        for action in self.client.actions(source, 2):
            if action["title"].startswith("Who"):
                assert Path(action["command"]["arguments"][0]["file"]).name == self.graph[source][0]

    def run(self, operations: int) -> None:
        weights = {self.edit: 25, self.close_one: 8, self.save_unchanged: 1, self.ask_includes: 12,
                   self.ask_affected: 8, self.ask_and_cancel: 2, self.hover: 20, self.lenses: 12,
                   self.actions: 12}
        with closing(self.client):
            self.client.settle()
            for operation in self.chance.choices(list(weights), list(weights.values()), k=operations):
                operation()
                self.client.inbox.clear()


def soak(program: Path, operations: int, clients: int) -> list[float]:
    """The daemon's resident memory after each round, in which each client connects anew."""
    chance = random.Random(0)
    graph = {path: random_includes(path, chance) for path in SOURCES + HEADERS}
    share = -(-operations // (ROUNDS * clients))
    memory = []
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(clients) as pool:
        root = Path(folder).resolve()
        write_project(root, graph)
        with closing(Daemon(program, root, root / "socket")) as daemon:
            for _ in range(ROUNDS):
                visitors = [Visitor(daemon, graph, chance.getrandbits(32)) for _ in range(clients)]
                list(pool.map(Visitor.run, visitors, [share] * clients))
                memory.append(memory_mb(daemon.process.pid, "VmRSS"))
    return memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--operations", type=int, default=100_000)
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    os.environ["MALLOC_ARENA_MAX"] = "1"  # Or each new arena's spare room would look like a leak.
    start = time.monotonic()
    memory = soak(**vars(arguments))
    print(f"{arguments.operations:,} operations from {arguments.clients} clients in "
          f"{time.monotonic() - start:.0f} s, with no wrong answer")
    print("Resident MB after each tenth:", *(f"{megabytes:.1f}" for megabytes in memory))
    if memory[-1] > memory[2] * MOST_GROWTH:
        sys.exit("Memory is not flat")


if __name__ == "__main__":
    main()
