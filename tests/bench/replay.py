"""Compares what a project's latest commits would rebuild with the groups of `speed-up`, and without them.

The estimate is the bytes of the files that each compilation reads. Precompiled headers are left out, so the plan
looks no better than it is. Some of the commits that rebuild few units, where groups fare worst, are really compiled.
"""

import argparse
import json
import random
import shlex
import subprocess
import tempfile
from pathlib import Path

from include_cleaner import answer_of
from usage import usage_of

MOST_UNITS_COMPILED = 6


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-replay", description=__doc__)
    parser.add_argument("root", type=Path, help="the top of a git repository")
    parser.add_argument("build", type=Path, help="a build folder with no unity files")
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--real", type=int, default=5, help="compile this many")
    options = parser.parse_args()
    root, build = options.root.resolve(), options.build.resolve()
    program = [options.program, "-p", str(build)]
    reads = {unit["file"]: set(unit["files"]) for unit in answer_of([*program, "deps"], root)["units"]}
    sizes = {file: (root / file).stat().st_size for files in reads.values() for file in files}
    group_of = {source: tuple(group) for target in answer_of([*program, "speed-up"], root)["targets"]
                for group in target["groups"] for source in group}
    commands = {entry["file"]: entry for entry in json.loads((build / "compile_commands.json").read_text())}

    def bytes_of(batch: tuple[str, ...]) -> int:
        return sum(sizes[file] for file in set().union(*(reads[source] for source in batch)))

    def seconds_of(batch: tuple[str, ...]) -> float:
        entry = commands[str(root / batch[0])]
        words = shlex.split(entry["command"])
        with tempfile.TemporaryDirectory() as folder:
            joined = Path(folder, "batch" + Path(batch[0]).suffix)
            joined.write_text("".join(f'#include "{root / source}"\n' for source in batch))
            return usage_of([*words[:words.index("-o")], "-w", "-c", joined, "-o", Path(folder, "batch.o")],
                            Path(entry["directory"])).cpu

    log = subprocess.run(["git", "log", f"-{options.commits}", "--no-merges", "--name-only", "--format=%x00"], cwd=root,
                         check=True, capture_output=True, text=True).stdout
    rebuilds: list[tuple[set[tuple[str, ...]], set[tuple[str, ...]]]] = []
    for commit in log.split("\0")[1:]:
        sources = [source for source, files in reads.items() if not files.isdisjoint(commit.splitlines())]
        rebuilds.append(({(source,) for source in sources}, {group_of.get(source, (source,)) for source in sources}))
    alone, planned = (sum(bytes_of(batch) for both in rebuilds for batch in both[side]) for side in (0, 1))
    print(f"By estimate, {len(rebuilds)} commits rebuild {planned / alone:.0%} as much with the groups.")
    small = [both for both in rebuilds if 0 < len(both[0]) <= MOST_UNITS_COMPILED]
    for singles, groups in random.Random(1).sample(small, min(options.real, len(small))):
        print(f"A commit that rebuilds {len(singles)}: {sum(map(seconds_of, singles)):.1f} s alone, and "
              f"{sum(map(seconds_of, groups)):.1f} s with the groups.", flush=True)


if __name__ == "__main__":
    main()
