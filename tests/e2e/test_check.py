"""`check` as a gate: its exit statuses and its streams."""

import json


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
