"""How quickly the server answers an editor, on any compile database.

It edits only buffers: those of the project header that the most units read, and of a spread of those units'
sources. It also creates and deletes an empty header in the root. Times are round trips as a client sees them.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
from client import Json, StdioClient  # noqa: E402

PATIENCE = 1800.0
SOURCES = 5
REQUESTS = 1000

LABELS = {
    "first_hover_ms": "Start to the first exact hover (median)",
    "build_figures_ms": "Start to the build's figures (median)",
    "load_ms": "Start to the unbuilt files too (median)",
    "loaded_mb": "Peak memory of the loaded server",
    "hover_ms": "Hover, 99th percentile",
    "lens_ms": "Lenses, 99th percentile",
    "action_ms": "Code actions, 99th percentile",
    "while_indexing_ms": "Any of those while indexing, 99th percentile",
    "source_edit_ms": "New include in a source, to fresh figures (median)",
    "header_edit_ms": "New include in the widest header, to its own figures (median)",
    "header_edit_build_ms": "The same, to the whole build's figures (median)",
    "header_units": "Units that read that header",
    "edited_mb": "Peak memory after those edits",
    "final_mb": "The same, with the code actions' index",
    "new_file_ms": "A file is created or deleted, to fresh figures (median)",
    "rename_ms": "The edits for renaming a little-used header (median)",
    "heavy_hover_ms": "First hover after an edit of the source with most includes",
    "heavy_figures_ms": "The same, counted from the edit (medians)",
    "action_title_ms": "A code action names its edit, from the first request",
    "action_edit_ms": "That edit, once it is chosen",
}


@dataclass
class Subject:
    """An open file, and the lines of its active includes."""
    path: str
    lines: list[int]


@dataclass
class Plan:
    header: Subject
    header_units: int
    sources: list[Subject]
    additions: list[Path]  # For each source, the most expensive project header that it does not read.
    heaviest: Subject


def memory_mb(process_id: int, field: str = "VmHWM") -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process_id}/status").read_text().splitlines())
    return int(status[field].split()[0]) * 1024 / 1e6


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return since(start)


def percentile_99(samples: list[float]) -> float:
    return sorted(samples)[len(samples) * 99 // 100] if samples else float("nan")


def figures(client: StdioClient, path: str) -> Json:
    return client.ask("document", **client.document(path))


def make_plan(client: StdioClient) -> Plan:
    def subject(path: str) -> Subject:
        return Subject(path, [item["line"] for item in figures(client, path)["includes"] if "path" in item])

    client.settle(PATIENCE)
    headers = [header for header in client.ask("top")["headers"] if not header["path"].startswith("/")]
    by_reach = sorted(headers, key=lambda header: -int(header["units"]))
    header = next(found for found in (subject(header["path"]) for header in by_reach) if found.lines)
    units = client.ask("units", file=header.path)["units"]
    spread = [subject(unit["file"]) for unit in units[::max(1, len(units) // SOURCES)]]
    sources = [source for source in spread if source.lines][:SOURCES]
    additions = []
    for source in sources:
        read = {file["path"] for file in client.ask("includes", file=source.path)["files"]}
        unread = (header["path"] for header in headers if header["path"] not in read)
        additions.append(client.root / next(unread, header.path))
    paths = [str(unit["file"]) for unit in units]
    heaviest = max(paths, key=lambda path: (client.root / path).read_bytes().count(b"#include"))
    return Plan(header, len(units), sources, additions, subject(heaviest))


def requests(client: StdioClient, subjects: list[Subject]) -> Iterator[tuple[str, float]]:
    """Hover, lens and action in turn, on each include of each file, for ever."""
    for subject in itertools.cycle(subjects):
        for line in subject.lines:
            yield "hover_ms", timed(lambda: client.hover(subject.path, line))
            yield "lens_ms", timed(lambda: client.lenses(subject.path))
            yield "action_ms", timed(lambda: client.actions(subject.path, line))
            client.inbox.clear()


def await_figures(client: StdioClient, path: str, holds: Callable[[Json], bool]) -> None:
    """Asks again only when told to, as an editor does."""
    while not holds(figures(client, path)):
        client.take(lambda message: bool(message.get("method") == "includelens/figuresChanged"), PATIENCE)


def time_start(launch: Callable[[], StdioClient], source: Subject) -> tuple[float, float, float]:
    start = time.perf_counter()
    with closing(launch()) as client:
        client.open(source.path)
        await_figures(client, source.path, lambda document: "unit" in document)
        assert "pulls in" in (client.hover(source.path, source.lines[0]) or "")
        first_hover = since(start)
        await_figures(client, source.path, lambda document: not document["stale"])
        build_figures = since(start)
        client.settle(PATIENCE)
        return first_hover, build_figures, since(start)


def time_while_indexing(client: StdioClient, subjects: list[Subject]) -> list[float]:
    for subject in subjects:
        client.open(subject.path)
    samples = []
    for _, duration in requests(client, subjects):
        if not figures(client, subjects[0].path)["stale"]:
            break
        samples.append(duration)
        time.sleep(0.002)  # Or the benchmark itself would take a core from the indexing.
    return samples


def time_edit(client: StdioClient, subject: Subject, header: Path) -> tuple[float, float]:
    """To the new line's figures in its own unit, and to fresh figures for the build."""
    line = subject.lines[-1]

    def has_figures(document: Json) -> bool:
        return any(item["line"] == line and "pulls" in item for item in document["includes"])

    client.settle(PATIENCE)
    time.sleep(0.3)  # An edit out of the blue, not one that queues behind the last.
    client.inbox.clear()
    start = time.perf_counter()
    client.replace_lines(subject.path, line, 0, f'#include "{header}"\n')
    await_figures(client, subject.path, has_figures)
    own = since(start)
    await_figures(client, subject.path, lambda document: not document["stale"])
    whole = since(start)
    client.replace_lines(subject.path, line, 1, "")
    return own, whole


def time_edits(client: StdioClient, plan: Plan) -> dict[str, float]:
    in_sources = [time_edit(client, source, added)[1] for source, added in zip(plan.sources, plan.additions)]
    with tempfile.TemporaryDirectory() as folder:
        added = Path(folder) / "added.h"
        added.write_text("#pragma once\nint added();\n")
        own, whole = zip(*(time_edit(client, plan.header, added) for _ in range(3)))
    return {"source_edit_ms": statistics.median(in_sources), "header_edit_ms": statistics.median(own),
            "header_edit_build_ms": statistics.median(whole), "header_units": plan.header_units}


def time_file_changes(client: StdioClient) -> dict[str, float]:
    samples = []
    for _ in range(3):
        with tempfile.NamedTemporaryFile(dir=client.root, prefix="bench", suffix=".h"):
            samples.append(timed(lambda: client.settle(PATIENCE)))
        samples.append(timed(lambda: client.settle(PATIENCE)))
    headers = [header for header in client.ask("top")["headers"] if not header["path"].startswith("/")]
    header = client.root / min(headers, key=lambda header: int(header["units"]))["path"]
    move = {"files": [{"oldUri": header.as_uri(), "newUri": header.with_stem("renamed").as_uri()}]}
    renames = [timed(lambda: client.request("workspace/willRenameFiles", move, PATIENCE)) for _ in range(3)]
    return {"new_file_ms": statistics.median(samples), "rename_ms": statistics.median(renames)}


def time_heaviest_file(client: StdioClient, subject: Subject) -> dict[str, float]:
    client.open(subject.path)
    client.settle(PATIENCE)
    hovers, wholes = [], []
    for _ in range(5):
        start = time.perf_counter()
        client.replace_lines(subject.path, subject.lines[-1] + 1, 0, "\n")
        client.settle(PATIENCE)
        hovers.append(timed(lambda: client.hover(subject.path, subject.lines[0])))
        wholes.append(since(start))
    return {"heavy_hover_ms": statistics.median(hovers), "heavy_figures_ms": statistics.median(wholes)}


def time_code_action(client: StdioClient, subject: Subject) -> dict[str, float]:
    """The client declines the edit."""
    def offers(line: int) -> list[Json]:
        return [action for action in client.actions(subject.path, line) if action["title"].endswith("(unverified)")]

    start = time.perf_counter()
    while any("if possible" in action["title"] for action in offers(subject.lines[0])):
        if since(start) > 10_000:
            return {}
        time.sleep(0.02)
    results = {"action_title_ms": since(start)}
    commands = [action["command"] for line in subject.lines for action in offers(line)]
    if commands:
        results["action_edit_ms"] = timed(lambda: client.execute(commands[0]))
    return results


def measure(program: Path, root: Path, database: Path | None = None,
            jobs: int | None = None) -> dict[str, float]:
    """The figures that LABELS names."""
    def launch() -> StdioClient:
        client = StdioClient([program, "--stdio"], root.resolve())
        client.initialize({"compileCommands": database and str(database.resolve()), "jobs": jobs})
        return client

    with closing(launch()) as client:
        client.settle(PATIENCE)
        results = {"loaded_mb": memory_mb(client.process.pid)}
        plan = make_plan(client)
    subjects = [*plan.sources, plan.header]
    starts = zip(*(time_start(launch, source) for source in plan.sources[:3]))
    results |= zip(("first_hover_ms", "build_figures_ms", "load_ms"), map(statistics.median, starts))

    with closing(launch()) as client:
        results["while_indexing_ms"] = percentile_99(time_while_indexing(client, subjects))

    with closing(launch()) as client:
        for subject in subjects:
            client.open(subject.path)
        results |= time_edits(client, plan)
        results["edited_mb"] = memory_mb(client.process.pid)
        client.settle(PATIENCE)
        samples = list(itertools.islice(requests(client, subjects), 3 * REQUESTS))
        for name in ("hover_ms", "lens_ms", "action_ms"):
            results[name] = percentile_99([duration for kind, duration in samples if kind == name])
        results["final_mb"] = memory_mb(client.process.pid)
        results |= time_file_changes(client)
        results |= time_heaviest_file(client, plan.heaviest)
        results |= time_code_action(client, plan.heaviest)
    return results


def report(results: dict[str, float]) -> None:
    for name, label in LABELS.items():
        if name not in results:
            continue
        unit = {"ms": "ms", "mb": "MB"}.get(name.rpartition("_")[2])
        print(f"{label:64}{results[name]:10.1f} {unit}" if unit else f"{label:64}{results[name]:8.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("root", type=Path)
    parser.add_argument("-p", dest="database", type=Path)
    parser.add_argument("-j", dest="jobs", type=int)
    report(measure(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
