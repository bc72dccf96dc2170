"""Holds the estimates of `includelens measure`, and the choice of `includelens precompile`, against the compiler."""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from include_cleaner import answer_of, includes_in


@dataclass
class Unit:
    source: Path
    directory: str
    flags: list[str]
    output: str

    def cpu_time(self, *arguments: str | Path) -> float | None:
        """Runs the unit's compiler with its flags and these. Returns None if that fails."""
        with subprocess.Popen([*self.flags, "-w", *arguments], cwd=self.directory, stderr=subprocess.DEVNULL) as child:
            _, status, usage = os.wait4(child.pid, 0)
        return usage.ru_utime + usage.ru_stime if status == 0 else None


def units_of(root: Path) -> dict[Path, Unit]:
    units = {}
    for entry in json.loads((root / "build/compile_commands.json").read_text()):
        words = entry.get("arguments") or shlex.split(entry["command"])
        at = words.index("-o")
        flags = [word for word in words[:at] + words[at + 2:] if word not in ("-c", entry["file"])]
        source = Path(entry["directory"], entry["file"]).resolve()
        units[source] = Unit(source, entry["directory"], flags, words[at + 1])
    return units


def total_time(jobs: Sequence[tuple[Unit, list[str | Path]]]) -> float:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        times = [run.result() for run in [pool.submit(unit.cpu_time, *arguments) for unit, arguments in jobs]]
    failed = [job[0].source.name for job, time in zip(jobs, times) if time is None]
    if failed:
        raise SystemExit(f"These do not compile: {', '.join(failed)}")
    return sum(time or 0 for time in times)


def judge_headers(program: str, root: Path, scratch: Path, count: int) -> None:
    units = units_of(root)
    lines = {line["path"]: line for line in answer_of([program, "top"], root)["includes"] if line["path"][0] != "/"}
    rows: list[tuple[float, float, float]] = []
    for path, line in random.Random(1).sample(sorted(lines.items()), len(lines)):
        cost = answer_of([program, "cost", line["file"]], root)
        pulls = next(include["pulls"] for include in cost["includes"] if include["line"] == line["line"])
        (scratch / "alone.cpp").write_text(f'#include "{root / path}"\n')
        times = [units[root / cost["unitFile"]].cpu_time("-fsyntax-only", scratch / "alone.cpp") for _ in range(3)]
        if None in times or pulls["files"] == 0:
            continue
        rows.append((statistics.median(time or 0 for time in times), pulls["seconds"], pulls["codeBytes"]))
        print(f"{rows[-1][0]:6.2f} s, estimated {pulls['seconds']:6.2f} s  {path}")
        if len(rows) == count:
            break
    per_byte = statistics.median(real / size for real, _, size in rows if size)
    errors = [abs(estimate / real - 1) for real, estimate, _ in rows]
    print(f"{len(rows)} headers: off by {statistics.median(errors):.0%} at the median and {max(errors):.0%} at worst; "
          f"bytes, fitted to these times, by "
          f"{statistics.median(abs(size * per_byte / real - 1) for real, _, size in rows):.0%} at the median")


def judge_patch(program: str, root: Path, scratch: Path, count: int) -> None:
    """Patches a copy, and compares a sample of its units with the originals."""
    copy = scratch / "patched"
    shutil.copytree(root, copy, symlinks=True)
    advice = answer_of([program, "advise", "--public", "--diff"], root)
    subprocess.run(["git", "apply"], input=advice["patch"], text=True, cwd=copy, check=True)
    database = copy / "build/compile_commands.json"
    database.write_text(database.read_text().replace(str(root), str(copy)))
    before, after = units_of(root), units_of(copy)
    sources = random.Random(1).sample(sorted(before), min(count, len(before)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        timed = list(pool.map(lambda source: [unit.cpu_time("-fsyntax-only", unit.source) for unit in (
            before[source], after[copy / source.relative_to(root)])], sources))
    # Unverified advice breaks a few units.
    pairs = [(old, new) for old, new in timed if old and new]
    savings = [old - new for old, new in pairs]
    error = statistics.stdev(savings) * len(before) / len(savings) ** 0.5
    print(f"{len(pairs)} of {len(before)} units: the patch saves {statistics.mean(savings) * len(before):.1f} s "
          f"(standard error {error:.1f} s) of {sum(old for old, _ in pairs) * len(before) / len(pairs):.0f} s")
    print(f"Estimated saving: {advice['saves']['seconds']:.1f} s")


def most_included(program: str, root: Path, units: Sequence[Unit]) -> list[str]:
    """The ten external headers that the target's own files include most often."""
    read = {root / path for unit in answer_of([program, "deps"], root)["units"]
            if root / unit["file"] in {one.source for one in units} for path in unit["files"]}
    own = {file for file in read if file.is_relative_to(root) and not file.is_relative_to(root / "build")}
    spellings = Counter(spelling for file in sorted(own) for spelling in includes_in(file).values()
                        if any(str(other).endswith("/" + spelling[1:-1]) for other in read - own)
                        and not any(str(other).endswith("/" + spelling[1:-1]) for other in own))
    return [spelling for spelling, _ in spellings.most_common(10)]


def judge_precompiling(program: str, root: Path, scratch: Path, name: str) -> None:
    plan = answer_of([program, "precompile", "--target", name], root)["targets"][0]
    units = [unit for unit in units_of(root).values() if re.search(rf"/{re.escape(name)}\.(dir|p)/", "/" + unit.output)]
    skipped = {root / source for source in plan["skippedSources"]}
    for label, headers in {"Nothing": [], "The ten most included": most_included(program, root, units),
                           "includelens's choice": plan["headers"]}.items():
        header = scratch / "pch.hpp"
        header.write_text("".join(f"#include {spelling}\n" for spelling in headers))
        built = total_time([(units[0], ["-x", "c++-header", header, "-o", f"{header}.gch"])]) if headers else 0
        forced = {unit.source: ["-include", str(header)] if headers and unit.source not in skipped else []
                  for unit in units}
        compiled = total_time([(unit, [*forced[unit.source], "-c", unit.source, "-o", os.devnull]) for unit in units])
        print(f"{label}: {built + compiled:.1f} s for {len(units)} units, of which {built:.1f} s to precompile",
              *headers)
    print(f"Estimated saving: {plan['saves']['seconds']:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-time", description=__doc__)
    parser.add_argument("root", type=Path, help="a project with build/compile_commands.json")
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--headers", type=int, default=30, help="compile this many random headers alone")
    parser.add_argument("--patch", type=int, default=0, help="time this many units with `advise --public` applied")
    parser.add_argument("--target", action="append", default=[], help="build this target with precompiled headers")
    options = parser.parse_args()
    root = options.root.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        subprocess.run([options.program, "measure"], cwd=root, check=True)
        if options.headers > 0:
            judge_headers(options.program, root, Path(folder), options.headers)
        if options.patch > 0:
            judge_patch(options.program, root, Path(folder), options.patch)
        for target in options.target:
            judge_precompiling(options.program, root, Path(folder), target)


if __name__ == "__main__":
    main()
