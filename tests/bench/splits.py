"""Applies `advise`, and then the best splits one by one, to a copy of a project, and adds up what they save."""

import argparse
import shutil
import subprocess
from pathlib import Path

from include_cleaner import answer_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-splits", description=__doc__)
    parser.add_argument("root", type=Path, help="a project with build/compile_commands.json")
    parser.add_argument("copy", type=Path, help="a new folder, which keeps the patched project for you to build")
    parser.add_argument("--program", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--verify", action="store_true", help="apply only what is verified")
    parser.add_argument("--splits", type=int, default=10, help="try at most this many")
    options = parser.parse_args()
    root, copy = options.root.resolve(), options.copy.resolve()
    shutil.copytree(root, copy, symlinks=True)
    database = copy / "build/compile_commands.json"
    database.write_text(database.read_text().replace(str(root), str(copy)))
    whole = answer_of([options.program, "top"], copy)["build"]["codeBytes"]

    def apply(*command: str) -> None:
        answer = answer_of([options.program, *command, "--public", "--diff", *["--verify"] * options.verify], copy)
        if answer["patch"]:
            patch = bytes(answer["patchBytes"]) if "patchBytes" in answer else answer["patch"].encode()
            subprocess.run(["git", "apply"], input=patch, cwd=copy, check=True)
        left = answer_of([options.program, "top"], copy)["build"]["codeBytes"]
        print(f"{1 - left / whole:6.2%} saved after", *command, answer.get("reason", ""),
              answer.get("verification", ""), flush=True)

    apply("advise")
    tried: list[str] = []
    while len(tried) < options.splits:
        headers = [split["header"] for split in answer_of([options.program, "advise", "--public"], copy)["splits"]
                   if split["header"] not in tried]
        if not headers:
            break
        tried.append(headers[0])
        apply("split", headers[0])


if __name__ == "__main__":
    main()
