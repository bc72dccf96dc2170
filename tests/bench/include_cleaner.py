"""Judges the patch of `includelens advise`, and the answers of `uses` and `check`, with clang-include-cleaner."""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

INCLUDE = re.compile(r'\s*#\s*include\s*([<"][^>"]+[>"])')
FORWARD_DECLARATION = re.compile(r"\b(class|struct|union) \w+;|#\s*include.*(fwd|forward)", re.IGNORECASE)


@dataclass
class Opinion:
    unused_lines: set[int]
    missing: set[str]


def opinions_on(files: Sequence[Path], database: Path) -> dict[Path, Opinion]:
    """Leaves out the files that Clang cannot compile alone."""
    def opinion_on(file: Path) -> Opinion | None:
        # Unlike -w, this also silences the warnings that are errors by default, which old Boost sets off.
        run = subprocess.run(["clang-include-cleaner-19", "--print=changes", "--extra-arg=-Wno-everything",
                              "-p", database, file], capture_output=True, text=True)
        if run.returncode != 0 or "Skipping file" in run.stderr:
            return None
        return Opinion({int(line) for line in re.findall(r"^- .* @Line:(\d+)$", run.stdout, re.MULTILINE)},
                       set(re.findall(r"^\+ (.*)$", run.stdout, re.MULTILINE)))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return {file: opinion for file, opinion in zip(files, pool.map(opinion_on, files)) if opinion}


def includes_in(file: Path) -> dict[int, str]:
    lines = file.read_text(errors="replace").split("\n")
    return {number: match[1] for number, line in enumerate(lines, 1) if (match := INCLUDE.match(line))}


def is_same_header(one: str, other: str) -> bool:
    """The two tools may spell a header from different folders."""
    shorter, longer = sorted(("/" + re.sub(r"^(\.\./)+", "", name[1:-1]) for name in (one, other)), key=len)
    return longer.endswith(shorter)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def judge_patch(root: Path, database: Path, advice: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / root.name
        shutil.copytree(root, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "*.o"))
        (copy / "compile_commands.json").write_text(database.read_text().replace(str(root), str(copy)))
        subprocess.run(["git", "apply"], input=advice["patch"], text=True, cwd=copy, check=True)
        edited = sorted({copy / (root / edit["file"]).relative_to(root) for edit in advice["edits"]})
        declaring = {copy / (root / edit["file"]).relative_to(root) for edit in advice["edits"]
                     if FORWARD_DECLARATION.search(edit["insert"])}
        opinions = opinions_on(edited, copy)
        removed = added = declared = asked_for = unused = 0
        for file, opinion in opinions.items():
            name = file.relative_to(copy)
            before, after = includes_in(root / name), includes_in(file)
            for include in sorted(set(before.values()) - set(after.values())):
                removed += 1
                if not any(is_same_header(include, missing) for missing in opinion.missing):
                    continue
                declared += file in declaring
                asked_for += file not in declaring
                print(f"{name}: asks for the removed {include}" + (", now declared" if file in declaring else ""))
            for line, include in after.items():
                added += include not in before.values()
                if include not in before.values() and line in opinion.unused_lines:
                    unused += 1
                    print(f"{name}:{line}: calls the added {include} unused; asks for", *sorted(opinion.missing))
    print(f"Edited files that Clang compiles alone: {share(len(opinions), len(edited))}")
    print(f"Removed includes that it asks for: {share(asked_for, removed)}, and {declared} beside a new declaration")
    print(f"Added includes that it calls unused: {share(unused, added)}")
    marked = sum(edit["insert"].count("IWYU pragma: keep") for edit in advice["edits"])
    print(f"Added includes that it passes over, as they are marked to keep: {marked}")


def judge_uses(root: Path, database: Path, program: Sequence[str], sample: int) -> None:
    units = answer_of([*program, "deps"], root)["units"]
    files = sorted({root / file for unit in units for file in unit["files"] if (root / file).is_relative_to(root)})
    files = sorted(random.Random(1).sample(files, min(sample, len(files))))
    lines = only_ours = only_theirs = 0
    opinions = opinions_on(files, database)
    for file, opinion in opinions.items():
        for include in answer_of([*program, "uses", str(file)], root)["includes"]:
            lines += 1
            names = ", ".join(name["name"] for name in include["names"])
            if bool(names) != (include["line"] in opinion.unused_lines):
                continue
            only_ours += bool(names)
            only_theirs += not names
            print(f"{file.relative_to(root)}:{include['line']}: {Path(include['path']).name} is used according to "
                  + (f"includelens alone, for {names}" if names else "clang-include-cleaner alone"))
    print(f"Files that Clang compiles alone: {share(len(opinions), len(files))}")
    print(f"Includes that both call used, or both unused: {share(lines - only_ours - only_theirs, lines)}")
    print(f"Used according to includelens alone: {only_ours}; to clang-include-cleaner alone: {only_theirs}")


def agrees_with(opinion: Opinion, finding: Any) -> bool:
    if finding["rule"] == "unused-include":
        return finding["line"] in opinion.unused_lines
    header = finding["message"].split(" needs ")[1].split(", which")[0].strip("<>")
    # Either tool may say <stdint.h> where the other says <cstdint>.
    spellings = [f"<{header}>", f"<{header.removeprefix('c')}.h>", f"<c{header.removesuffix('.h')}>"]
    return any(is_same_header(one, missing) for one in spellings for missing in opinion.missing)


def judge_check(root: Path, database: Path, program: Sequence[str], sample: int) -> None:
    findings = answer_of([*program, "check"], root)["findings"]
    for rule in ("unused-include", "missing-include"):
        ours = [finding for finding in findings if finding["rule"] == rule]
        files = sorted({root / finding["file"] for finding in ours})
        opinions = opinions_on(random.Random(1).sample(files, min(sample, len(files))), database)
        judged = [finding for finding in ours if root / finding["file"] in opinions]
        disputed = [finding for finding in judged if not agrees_with(opinions[root / finding["file"]], finding)]
        for finding in disputed:
            print(f"{finding['file']}:{finding['line']}: disputed: {finding['message']}")
        print(f"Of {len(ours)} findings of {rule}, it agrees with {share(len(judged) - len(disputed), len(judged))}")


def answer_of(command: Sequence[str], root: Path) -> Any:
    run = subprocess.run([*command, "--json"], cwd=root, stdout=subprocess.PIPE)
    if run.returncode != 1:  # That status only means that there are findings.
        run.check_returncode()
    return json.loads(run.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-advice", description=__doc__)
    parser.add_argument("root", type=Path, help="a project with build/compile_commands.json")
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--public", action="store_true", help="let advice edit public headers")
    parser.add_argument("--verify", action="store_true", help="judge verified advice")
    parser.add_argument("--advice", type=Path, help="judge this saved output of `advise --diff --json`")
    parser.add_argument("--check", action="store_true", help="judge only the rules that the project has enabled")
    parser.add_argument("--sample", type=int, default=150, help="compare `uses`, or each rule, on this many files")
    options = parser.parse_args()
    root = options.root.resolve()
    database = root / "build" / "compile_commands.json"
    if options.check:
        return judge_check(root, database, [options.program], options.sample)
    flags = ["--public"] * options.public + ["--verify"] * options.verify
    judge_patch(root, database, json.loads(options.advice.read_text()) if options.advice
                else answer_of([options.program, "advise", "--diff", *flags], root))
    if options.sample > 0:
        judge_uses(root, database, [options.program], options.sample)


if __name__ == "__main__":
    main()
