"""`check` as a gate: its exit statuses and its streams."""

import json
import os

import pytest
from conftest import Project
from test_diff import commit


def test_a_database_with_no_readable_source_does_not_pass_the_gate(project):
    assert "--path-map" in project.database(["gone.cpp"]).run("check", status=2).stderr


def test_the_exit_status_tells_findings_from_unreadable_rules(project):
    project.write({"a.cpp": "", ".includelens.toml": '[[rule]]\nfrom = "iu"\ndeny = "core"\n'}).database()
    assert ".includelens.toml:1: warning:" in project.run("check").stderr
    project.write({"a.cpp": '#include "gone.h"\n'})
    assert project.run("check", status=1).stdout.startswith("a.cpp:1: error:")
    assert len(project.json("check", status=1)["findings"]) == 1
    assert json.loads(project.run("check", "--format", "sarif", status=1).stdout)["version"] == "2.1.0"
    project.write({".includelens.toml": "[[rule"})
    assert ".includelens.toml:1" in project.run("check", status=2).stderr


@pytest.mark.parametrize("command", [["check"], ["top"], ["affected", "a.cpp"], ["verify"], ["report"], ["advise"]])
def test_no_command_succeeds_without_a_usable_unit(project, command):
    project.write({"a.cpp": "", "compile_commands.json": '[{"file": "a.cpp"}]'})
    assert "left out" in project.run(*command, status=2).stderr.splitlines()[-1]


@pytest.mark.parametrize("command", [["check"], ["affected", "a.cpp"], ["diff", "--base", "HEAD"]])
def test_no_gate_passes_without_a_compiler(project, command):
    commit(project, {"a.cpp": "#include <cstddef>\n"})
    # No folder can be made in it, even by root, so no compiler can be asked.
    said = project.run(*command, env={**os.environ, "TMPDIR": "/proc"}, status=2).stderr
    assert "set TMPDIR" in said and "install" not in said


def test_a_stand_in_compiler_is_admitted_in_the_verdict(project):
    project.write({"a.cpp": ""}).database(compiler="absent-g++")
    assert project.run("check").stdout == "No findings in 1 unit, of which 1 could not be scanned exactly\n"
    done = project.run("verify", status=2)
    assert "1 skipped" in done.stdout and "absent-g++ was not found" in done.stderr.splitlines()[-1]


def test_sarif_has_what_github_requires_from_a_subfolder_too(project):
    commit(project, {"cpp/a b.cpp": '\n#include "gone😀.h"\nimport absent;\n'})
    inner = Project(project.root / "cpp").database(flags=["-std=c++20", "-fmodules-ts"])
    [run] = json.loads(inner.run("check", "--format", "sarif", status=1).stdout)["runs"]
    for rule in run["tool"]["driver"]["rules"]:
        assert all(rule[key]["text"] for key in ["shortDescription", "fullDescription", "help"])
    include, module = run["results"]
    assert include["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "cpp/a%20b.cpp", "uriBaseId": "SRCROOT"},
        "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 20}}
    assert run["originalUriBaseIds"]["SRCROOT"]["uri"] == project.root.as_uri() + "/"
    assert module["codeFlows"] == []
