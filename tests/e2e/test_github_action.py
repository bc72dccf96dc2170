"""The gates in a user's CI: the composite action, the example workflow and the recipe for pre-commit."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, Project, conda_folder, require
from github import ACTION, RELEASE_WORKFLOW, Runner, stand_ins
from test_diff import code, commit, git

LISTS = "cmake_minimum_required(VERSION 3.22)\nproject(sample CXX)\nadd_library(a a.cpp)\n"
BASE = {"a.cpp": '#include "gone.h"\n' + code(100), "CMakeLists.txt": LISTS, ".gitignore": "*.json\nbuild\n"}
GROWTH = {"CMakeLists.txt": LISTS + "target_compile_options(a PRIVATE -include regex)\n"}
FINDING = {"a.cpp": '#include "gone.h"\n#include "lost.h"\n' + code(100)}


@pytest.fixture
def path(tmp_path):
    return stand_ins(tmp_path / "bin", includelens=f'exec "{PROGRAM}" "$@"')


@pytest.fixture
def job(project, tmp_path, path):
    """Makes a runner with a shallow clone of the project, as actions/checkout does."""
    require("cmake")

    def job(event="pull_request", context=()):
        clone = tmp_path / "my workspace"
        git(project, "-c", "protocol.file.allow=always", "clone", "--depth=1", "--recurse-submodules",
            project.root.as_uri(), clone)
        head = git(project, "rev-parse", "HEAD")
        return Runner(clone, tmp_path / "runner", context, PATH=path, GITHUB_EVENT_NAME=event, GITHUB_SHA=head)

    return job


def test_actionlint_finds_nothing(tmp_path):
    # It reads an action's inputs and outputs only if the action is local.
    shutil.copytree(ACTION, tmp_path / "action")
    example = (REPOSITORY / "docs/examples/github-workflow.yml").read_text()
    assert "OWNER/includelens/packaging/action@REVISION" in example
    Project(tmp_path).write({
        ".git/HEAD": "", ".github/workflows/release.yml": RELEASE_WORKFLOW.read_text(),
        ".github/workflows/example.yml": example.replace("OWNER/includelens/packaging/action@REVISION", "./action")})
    done = subprocess.run([conda_folder("actionlint") / "actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("change, status, grows, is_new", [
    ({"README": "Words\n"}, 0, False, False),
    (GROWTH, 1, True, False),
    (FINDING, 1, False, True),
    ({**GROWTH, **FINDING}, 1, True, True),
])
def test_a_pull_request_meets_both_gates(project, job, change, status, grows, is_new):
    commit(project, BASE)
    commit(project, change)
    runner = job()
    assert runner.use_action() == status, runner.log
    assert runner.summary.startswith("### Include cost")
    assert ("regex" in runner.summary, "lost.h" in runner.summary.split("### New")[1]) == (grows, is_new)
    assert "gone.h" not in runner.summary
    assert json.loads(Path(runner.context["steps.gates.outputs.sarif-file"]).read_text())["runs"][0]["results"]
    assert len(git(Project(runner.workspace), "worktree", "list").splitlines()) == 1


def test_a_project_in_a_subfolder_that_needs_a_submodule(project, job, tmp_path):
    library = commit(Project(tmp_path / "library"), {"rules.cmake": "set(RULES 1)\n"})
    commit(project, {f"my app/{name}": text for name, text in BASE.items()})
    git(project, "-c", "protocol.file.allow=always", "submodule", "add", library.root, "my app/library")
    commit(project, {"my app/CMakeLists.txt": LISTS + "include(library/rules.cmake)\n"})
    commit(project, {"my app/a.cpp": BASE["a.cpp"] + code(50)})
    runner = job()
    inputs = {"working-directory": "my app", "build-folder": "out",
              "configure": "cmake -B out -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"}
    assert runner.use_action(**inputs) == 1, runner.log
    assert runner.use_action(**inputs, **{"max-growth": "1 kB"}) == 0, runner.log


def test_a_merge_queue_names_its_base(project, job):
    commit(project, BASE)
    base = git(project, "rev-parse", "HEAD")
    commit(project, FINDING)
    commit(project, {"README": "Words\n"})
    runner = job("merge_group", {"github.event.merge_group.base_sha": base})
    assert runner.use_action() == 1 and "lost.h" in runner.summary


@pytest.mark.parametrize("base, status", [("origin/trunk", 1), ("HEAD~2", 1), ("HEAD^", 0), ("0" * 40, 0)])
def test_a_named_base_is_fetched(project, job, base, status):
    commit(project, BASE)
    git(project, "branch", "trunk")
    commit(project, FINDING)
    commit(project, {"README": "Words\n"})
    runner = job("push")
    assert runner.use_action(base=base) == status, runner.log


def test_in_a_container_the_checkout_belongs_to_another_user(project, job):
    if os.geteuid() != 0:
        pytest.skip("only root can give a folder away")
    commit(project, BASE)
    commit(project, FINDING)
    runner = job()
    os.chown(runner.workspace, 12345, 12345)
    assert runner.use_action() == 1 and "lost.h" in runner.summary, runner.log


def test_a_push_lists_findings_and_says_that_no_gate_ran(project, job):
    commit(project, BASE)
    runner = job("push")
    assert runner.use_action() == 0 and "no gate" in runner.summary
    assert runner.context["steps.gates.outputs.sarif-file"]


@pytest.mark.parametrize("inputs, environment, cause", [
    ({"configure": "false"}, {}, "'configure' failed"),
    ({"build-folder": "elsewhere"}, {}, "could not be checked"),
    ({"build-folder": "/build"}, {}, "relative"),
    ({"base": "no-such-branch"}, {}, "base was not found"),
    ({}, {"GITHUB_SHA": "0" * 40}, "base was not found"),
    ({"max-growth": "much"}, {}, "growth limit"),
])
def test_what_cannot_be_checked_does_not_pass(project, job, inputs, environment, cause):
    commit(project, BASE)
    commit(project, {"README": "Words\n"})
    runner = job()
    runner.environment.update(environment)
    assert runner.use_action(**inputs) == 2 and cause in runner.summary


def test_pre_commit_refuses_only_a_new_finding(project, path, monkeypatch):
    monkeypatch.setenv("PATH", path)
    recipe = (REPOSITORY / "docs/examples/pre-commit-config.yaml").read_text()
    commit(project, {**BASE, "b.cpp": '#include "b.h"\n', "b.h": "", ".pre-commit-config.yaml": recipe})
    subprocess.run([require("pre-commit"), "install"], cwd=project.root, check=True)
    commit(project, {"README": "Words\n"})
    (project.root / "b.h").unlink()
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        commit(project, {})
    assert "b.cpp:1: error" in refusal.value.stderr
