"""Runs the shell steps of GitHub's workflows and composite actions as a runner would."""

import os
import re
import subprocess

import yaml
from conftest import REPOSITORY

ACTION = REPOSITORY / "packaging/action"
RELEASE_WORKFLOW = REPOSITORY / ".github/workflows/release.yml"


def action():
    return yaml.safe_load((ACTION / "action.yml").read_text())


def steps_of(job):
    return yaml.safe_load(RELEASE_WORKFLOW.read_text())["jobs"][job]["steps"]


class Runner:
    """`context` has the values of expressions, such as `inputs.base`. Steps that use another action are left out."""

    def __init__(self, workspace, temporary, context=(), **environment):
        temporary.mkdir(exist_ok=True)
        self.workspace = workspace
        self.context = dict(context)
        self.log = ""
        self.files = {name: temporary / name for name in ("GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        for path in self.files.values():
            path.write_text("")
        self.environment = {**os.environ, **self.files, "RUNNER_TEMP": temporary, **environment}

    @property
    def summary(self):
        return self.files["GITHUB_STEP_SUMMARY"].read_text()

    def value(self, expression):
        return next(filter(None, (self.context.get(name.strip()) for name in expression.split("||"))), "")

    def expanded(self, text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda match: self.value(match[1]), text)

    def run(self, steps):
        """Returns the status of the first step that fails, or 0."""
        for step in steps:
            condition = step.get("if", "")
            if "run" not in step or (condition.startswith("steps.") and not self.value(condition)):
                continue
            path = ":".join([*self.files["GITHUB_PATH"].read_text().splitlines(), self.environment["PATH"]])
            own = {name: self.expanded(value) for name, value in step.get("env", {}).items()}
            self.files["GITHUB_OUTPUT"].write_text("")
            done = subprocess.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
                                  cwd=self.workspace / self.expanded(step.get("working-directory", ".")),
                                  env={**self.environment, **own, "PATH": path}, text=True,
                                  stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            self.log += done.stdout
            for line in self.files["GITHUB_OUTPUT"].read_text().splitlines():
                name, value = line.split("=", 1)
                self.context[f"steps.{step['id']}.outputs.{name}"] = value
            if done.returncode != 0:
                return done.returncode
        return 0

    def use_action(self, **inputs):
        defaults = {name: spec["default"] for name, spec in action()["inputs"].items()}
        self.context.update({f"inputs.{name}": value for name, value in {**defaults, **inputs}.items()})
        self.environment["GITHUB_ACTION_PATH"] = ACTION
        return self.run(action()["runs"]["steps"])


def stand_ins(folder, **scripts):
    """Writes shell scripts that stand in for programs, and returns a PATH that finds them first."""
    folder.mkdir(exist_ok=True)
    for name, text in scripts.items():
        (folder / name).write_text(f"#!/bin/bash\n{text}\n")
        (folder / name).chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"
