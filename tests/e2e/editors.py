"""Editors from conda-forge, and an environment that keeps them away from the user's own files."""

import functools
import os
import subprocess

import pytest
from conftest import REPOSITORY


@functools.cache
def conda_program(package, program):
    """The program's path. Its absence is a visible skip for users, and a failure in CI."""
    done = subprocess.run([REPOSITORY / "scripts/conda-tool", package], capture_output=True, text=True)
    if done.returncode != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(done.stderr.strip())
    return f"{done.stdout.strip()}/bin/{program}"


def private_environment(home, first_on_path, **variables):
    folders = {f"XDG_{kind}_HOME": home / kind.lower() for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([*map(str, first_on_path), os.environ["PATH"]])
    return {name: str(value) for name, value in {**os.environ, **folders, "PATH": path, **variables}.items()}
