"""Gives the CPU time of clean builds of a CMake project: as it is, in plain unity batches, and with `speed-up`.

The plan is made in Release and then built in each type. The project's tests, if it has any, must pass with it.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
from pathlib import Path


def cpu_seconds(command: list[str], folder: Path, output_name: str = "bench.log") -> float | None:
    """Returns None if the command fails."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with open(folder / output_name, "a") as output, open(folder / "bench.log", "a") as log:
        done = subprocess.run(command, cwd=folder, stdout=output, stderr=log, env={**os.environ, "CCACHE_DISABLE": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return None if done.returncode else after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", required=True)
    parser.add_argument("root", type=Path)
    parser.add_argument("copy", type=Path, help="a new folder to work in")
    parser.add_argument("--types", default="Debug,Release")
    parser.add_argument("--target", help="build and plan only this one")
    parser.add_argument("--first", help="a target that generates sources")
    parser.add_argument("--no-plain", action="store_true", help="skip the plain batches")
    parser.add_argument("options", nargs="*", help="for CMake, after --")
    arguments = parser.parse_intermixed_args()
    copy = arguments.copy.resolve()
    shutil.copytree(arguments.root, copy, symlinks=True,
                    ignore=lambda folder, _: ["build"] if Path(folder) == arguments.root else [])
    jobs = f"-j{len(os.sched_getaffinity(0))}"

    def configure(folder: str, *options: str) -> None:
        subprocess.run(["cmake", "-S.", "-B", folder, "-GNinja", *arguments.options, *options], cwd=copy, check=True,
                       capture_output=True)

    def build(kind: str, *options: str) -> float | None:
        shutil.rmtree(copy / "timed", ignore_errors=True)
        configure("timed", f"-DCMAKE_BUILD_TYPE={kind}", *options)
        return cpu_seconds(["ninja", "-Ctimed", jobs, *filter(None, [arguments.target])], copy)

    configure("build", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    if arguments.first:
        subprocess.run(["ninja", "-Cbuild", arguments.first], cwd=copy, check=True, capture_output=True)
    only = ["--target", arguments.target] if arguments.target else []
    planning = cpu_seconds([arguments.program, "speed-up", "--diff", "--json", *only], copy, "plan.json")
    if planning is None:
        raise SystemExit((copy / "bench.log").read_text())
    plan = json.loads((copy / "plan.json").read_text())
    subprocess.run(["patch", "-sp1"], cwd=copy, input=plan["patch"], text=True, check=True)
    predicted = plan["saves"]["seconds"]
    print(f"Planning and proving took {planning:.0f} s of CPU time, and predicts {predicted:.1f} s less.", flush=True)

    for kind in arguments.types.split(","):
        planned = build(kind)
        if planned is None or cpu_seconds(["ctest", "--test-dir", "timed", jobs], copy) is None:
            raise SystemExit(f"{kind} fails with the plan; see {copy / 'bench.log'}")
        print(f"{kind}: {planned:.1f} s with the plan", flush=True)
        alone = build(kind, "-DINCLUDELENS_SPEED_UP=OFF")
        if alone is None:
            raise SystemExit(f"{kind} fails without the plan; see {copy / 'bench.log'}")
        print(f"{kind}: {alone:.1f} s without, so the plan saves {1 - planned / alone:.0%}", flush=True)
        if not arguments.no_plain:
            plain = build(kind, "-DCMAKE_UNITY_BUILD=ON")
            print(f"{kind}: plain batches", "do not build" if plain is None else f"save {1 - plain / alone:.0%}")


if __name__ == "__main__":
    main()
