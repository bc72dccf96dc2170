"""The workflow in docs/examples: actionlint reads it, and its own commands are run as a runner would."""

import json
import os
import subprocess
import tarfile

import pytest
import yaml
from conftest import PROGRAM, REPOSITORY, conda_folder, require
from test_diff import code, commit

WORKFLOW = REPOSITORY / "docs/examples/github-workflow.yml"
LISTS = "cmake_minimum_required(VERSION 3.22)\nproject(sample CXX)\nadd_library(a a.cpp)\n"


def test_actionlint_finds_nothing():
    done = subprocess.run([conda_folder("actionlint") / "actionlint", WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("change, failed", [
    ({"README": "Words\n"}, []),
    ({"CMakeLists.txt": LISTS + "target_compile_options(a PRIVATE -include regex)\n"}, ["Limit the growth"]),
    ({"a.cpp": '#include "gone.h"\n#include "lost.h"\n' + code(100)}, ["Refuse new findings"]),
])
def test_a_pull_request(project, tmp_path, change, failed):
    require("cmake")
    require("curl")
    commit(project, {"a.cpp": '#include "gone.h"\n' + code(100), "CMakeLists.txt": LISTS, ".gitignore": "*.json\n"})
    commit(project, change)
    (tmp_path / "program").symlink_to(PROGRAM)
    with tarfile.open(tmp_path / "includelens.tar.gz", "w:gz") as tarball:
        tarball.add(tmp_path / "program", "includelens-1/bin/includelens")
    paths = tmp_path / "paths"
    paths.touch()

    def fails(step):
        environment = {"PATH": ":".join([*paths.read_text().split(), os.environ["PATH"]]), "RUNNER_TEMP": tmp_path,
                       "GITHUB_PATH": paths, "GITHUB_STEP_SUMMARY": tmp_path / "summary",
                       "URL": (tmp_path / "includelens.tar.gz").as_uri()}
        return subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=project.root,
                              env={**os.environ, **environment}).returncode != 0

    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["includes"]["steps"]
    assert [step["name"] for step in steps if "run" in step and fails(step)] == failed
    assert (tmp_path / "summary").read_text().startswith("### Include cost")
    assert json.loads((tmp_path / "includes.sarif").read_text())["runs"][0]["results"]
