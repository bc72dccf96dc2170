"""Times includelens and clang-scan-deps on one compile database, in one run, and prints the ratios."""

import argparse
import json
import os
import shlex
import statistics
import tempfile
from collections.abc import Container, Sequence
from pathlib import Path

import latency
from usage import Usage, usage_of


def median_usage(runs: int, command: Sequence[object], folder: Path, statuses: Container[int] = (0,)) -> Usage:
    usages = [usage_of(command, folder, statuses) for _ in range(runs)]
    return Usage(statistics.median(usage.cpu for usage in usages),
                 statistics.median(usage.wall for usage in usages),
                 statistics.median(usage.megabytes for usage in usages))


def write_multiplied(database: Path, copies: int, folder: Path) -> Path:
    """Each further copy has sources of its own, and each of its units a macro and a search folder more."""
    originals = json.loads(database.read_text())
    entries = list(originals)
    for copy in range(1, copies):
        for index, entry in enumerate(originals):
            directory = database.parent / entry["directory"]
            source = directory / entry["file"]
            twin = folder / str(copy) / str(index) / source.name
            twin.parent.mkdir(parents=True)
            twin.write_bytes(source.read_bytes() + f"\n#define COPY_{copy}_OF_{index}\n".encode())
            arguments = entry.get("arguments") or shlex.split(entry["command"])
            arguments = [str(twin) if directory / word == source else word for word in arguments]
            arguments += [f"-DUNIT_{copy}_{index}", f"-I{folder / str(copy)}", "-iquote", str(source.parent)]
            entries.append({"directory": str(directory), "file": str(twin), "command": shlex.join(arguments)})
    multiplied = folder / "compile_commands.json"
    multiplied.write_text(json.dumps(entries))
    return multiplied


def show(label: str, usage: Usage, baseline: Usage | None = None, note: str = "") -> None:
    print(f"{label:40}{usage.cpu:9.2f} s{usage.wall:9.2f} s{usage.megabytes:8.0f} MB", flush=True)
    if baseline is not None:
        print(f"{note:>40}{baseline.cpu / usage.cpu:9.1f} ×{baseline.wall / usage.wall:9.1f} ×"
              f"{baseline.megabytes / usage.megabytes:8.1f} ×")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("-p", dest="database", type=Path, help="default: ROOT/build/compile_commands.json")
    parser.add_argument("-j", dest="jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=int, default=3, help="of includelens; the median is shown")
    parser.add_argument("--peer-runs", type=int, default=1)
    parser.add_argument("--scale", type=int, metavar="N", help="also measure N times the units")
    parser.add_argument("--peer", default="clang-scan-deps-19")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    root, program = options.root.resolve(), options.program.resolve()
    database = (options.database or root / "build").resolve()
    if database.is_dir():
        database /= "compile_commands.json"

    def ours(command: str, commands: Path = database, runs: int = options.runs) -> Usage:
        return median_usage(runs, [program, command, "-p", commands, "-j", options.jobs], root)

    ours("deps", runs=1)  # Warms the file cache.
    print(f"{'':40}{'CPU':>11}{'wall':>11}{'memory':>11}")
    peer_command = [options.peer, "-compilation-database", database, "-j", options.jobs]
    # It fails when any unit lacks a header, having scanned the rest.
    peer = median_usage(options.peer_runs, peer_command, root, statuses=range(256))
    show(options.peer, peer)
    show("includelens deps", ours("deps"), peer, "less than the peer by")
    top = ours("top")
    show("includelens top", top, peer, "less than the peer by")
    if options.scale:
        with tempfile.TemporaryDirectory() as folder:
            scaled = ours("top", write_multiplied(database, options.scale, Path(folder)), runs=1)
        show(f"top on {options.scale} times the units", scaled)
        show("top on the original", top, scaled, "less by")
    print()
    latency.report(latency.measure(program, root, database, options.jobs))


if __name__ == "__main__":
    main()
