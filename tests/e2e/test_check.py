"""`check`: faults, the project's rules, and SARIF."""

import json

import pytest


def guarded(*includes, code=""):
    return "#pragma once\n" + "".join(f"#include {name}\n" for name in includes) + code


def findings(project):
    """Each as (rule, place, chain)."""
    done = project.run("check", "--json", status=None)
    found = json.loads(done.stdout)["findings"]
    assert done.returncode == (1 if found else 0)
    return [(f["rule"], f"{f['file']}:{f['line']}", " ".join(step["path"] for step in f["chain"]))
            for f in found]


def test_a_cycle_is_one_finding_wherever_units_enter_it(project):
    project.write({"a.h": guarded('"b.h"'), "b.h": guarded('"c.h"'), "c.h": guarded('"a.h"'),
                   "one.cpp": '#include "c.h"\n', "two.cpp": '#include "b.h"\n'}).database()
    assert findings(project) == [("cycle", "a.h:2", "a.h b.h c.h a.h")]
    text = project.run("check", status=1).stdout
    assert text.startswith("a.h:2: error: include cycle: a.h -> b.h -> c.h -> a.h")


def test_includes_of_different_units_make_no_cycle(project):
    project.write({"a.h": '#ifdef A\n#include "b.h"\n#endif\n', "b.h": '#ifndef A\n#include "a.h"\n#endif\n',
                   "a.cpp": '#include "a.h"\n', "b.cpp": '#include "b.h"\n'})
    project.database([("a.cpp", ["-DA"]), "b.cpp"])
    assert findings(project) == []


def test_a_cycle_without_guards(project):
    project.write({"a.h": '#include "b.h"\n', "b.h": '#include "a.h"\n', "a.cpp": '#include "a.h"\n'})
    assert ("cycle", "a.h:1", "a.h b.h a.h") in findings(project.database())


def test_a_missing_guard_shows_both_routes(project):
    project.write({"bare.h": "void f();\n", "once.h": "void g();\n", "a.h": guarded('"bare.h"'),
                   "a.cpp": '#include "bare.h"\n#include "a.h"\n#include "once.h"\n'}).database()
    assert findings(project) == [("missing-guard", "bare.h:1", "a.cpp a.h bare.h")]
    assert "a.cpp:1 → bare.h" in project.run("check", status=1).stdout


def test_files_that_are_meant_to_repeat_are_no_findings(project):
    repeated = {"list.def": "int a;\n", "table.inc": "int b;\n", "undoes.h": "Y(1)\n#undef Y\n",
                "uses.h": "X(1)\n", "pack.h": "#pragma pack(push, 1)\n", "onward.h": "#include <new>\n",
                "half.h": "void h();\n#ifndef HALF\n#define HALF\nint c;\n#endif\n"}
    once = "".join(f'#define X(a) \\\n  a\n#include "{name}"\n#undef X\n' for name in repeated)
    project.write({**repeated, "a.cpp": (once + "#include <cassert>\n#include <vector>\n") * 2}).database()
    assert findings(project) == []


def test_only_active_includes_can_be_unresolved(project):
    project.write({"a.h": '#if 0\n#include "off.h"\n#endif\n#include "gone.h"\n',
                   "a.cpp": '#include "a.h"\n'})
    assert findings(project.database()) == [("unresolved", "a.h:4", "a.cpp a.h")]


LAYERS = {"ui/a.cpp": '#include "ui/a.h"\n#include "core/c.h"\n', "ui/a.h": guarded('"api/b.h"'),
          "api/b.h": guarded('"core/c.h"', "<stdint.h>"), "core/c.h": guarded(code="int " + "c" * 96 + ";\n")}
DIRECT = ("forbidden-include", "ui/a.cpp:2", "ui/a.cpp core/c.h")
INDIRECT = ("forbidden-include", "ui/a.h:2", "ui/a.h api/b.h core/c.h")


@pytest.mark.parametrize("settings, expected", [
    ('[[rule]]\nfrom = "ui"\ndeny = "core/"', [DIRECT]),
    ('[[rule]]\nfrom = "ui"\ndeny = ["core"]\ntransitive = true', [DIRECT, INDIRECT]),
    ('[[rule]]\nfrom = "ui"\nonly = ["api"]', [DIRECT]),
    ('[[rule]]\nfrom = ["**", "!*/*.cpp", "!api"]\ndeny = "<c.h>"\ntransitive = true', [INDIRECT]),
    ('[[rule]]\nfrom = "ui"\ndeny = "cor"', []),
    ('[[rule]]\nfrom = "ui"\ndeny = "core"\n[check]\nignore = ["**/*.cpp"]', []),
    ('[[rule]]\nfrom = "ui"\ndeny = "core"\n[check]\ndisable = ["forbidden-include"]', []),
    ('[[budget]]\nfiles = "core"\nmaxCodeBytes = 100', []),
    ('[[budget]]\nfiles = "core"\nmaxCodeBytes = "99 B"', [("budget", "core/c.h:1", "core/c.h")]),
    ('[[budget]]\nfiles = "ui/*.h"\nmaxFiles = 3', [("budget", "ui/a.h:2", "ui/a.h api/b.h core/c.h")]),
])
def test_rules_and_budgets(project, settings, expected):
    project.write({**LAYERS, "stdint.h": "", ".includelens.toml": settings}).database(flags=["-I."])
    assert findings(project) == expected


def test_a_rule_can_deny_a_system_header(project):
    settings = ('[[rule]]\nfrom = "api"\ndeny = "<stdint.h>"\nreason = "use ours"\n'
                '[[rule]]\nfrom = "iu"\ndeny = "core"\n')
    project.write({**LAYERS, ".includelens.toml": settings}).database(flags=["-I."])
    done = project.run("check", status=1)
    assert "api/b.h:3: error:" in done.stdout and "use ours (.includelens.toml:1)" in done.stdout
    assert ".includelens.toml:5: warning: 'from' matches no file" in done.stderr


@pytest.mark.parametrize("settings, message", [
    ('[[rule]]\nfrom = "ui"\ndeni = "core"', ":3: unknown setting 'deni'; did you mean 'deny'?"),
    ('[[rule]]\nfrom = "ui"', "needs 'from', and 'deny' or 'only'"),
    ('[rule]\nfrom = "ui"', "[[rule]]"),
    ('[[budget]]\nfiles = "ui"\nmaxCodeBytes = "lots"', "500 kB"),
    ('[check]\ndisable = ["cycles"]', "did you mean 'cycle'?"),
    ('[[rules]]\nfrom = "ui"\ndeny = "core"', "did you mean 'rule'?"),
    ("[[rule", ".includelens.toml:1"),
])
def test_unreadable_rules_do_not_pass_the_gate(project, settings, message):
    project.write({"a.cpp": "", ".includelens.toml": settings}).database()
    assert message in project.run("check", status=2).stderr


def test_a_database_with_no_readable_source_does_not_pass_the_gate(project):
    assert "--path-map" in project.database(["gone.cpp"]).run("check", status=2).stderr


def test_sarif(project):
    project.write({"a [#1].cpp": '\n#include "[x](y).h"\n'}).database()
    log = json.loads(project.run("check", "--format", "sarif", status=1).stdout)
    [run] = log["runs"]
    [result] = run["results"]
    assert log["version"] == "2.1.0"
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert run["originalUriBaseIds"]["SRCROOT"]["uri"] == project.root.as_uri() + "/"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20%5B%231%5D.cpp", "uriBaseId": "SRCROOT"}, "region": {"startLine": 2}}
    assert r"\[x\](y).h" in result["message"]["text"]


def test_an_editor_sees_a_cycle_in_any_of_its_files_but_no_unresolved_include(project):
    project.write({"a.h": guarded('"b.h"'), "b.h": guarded('"gone.h"', '"a.h"'), "a.cpp": '#include "a.h"\n'})
    editor = project.database().editor("b.h")
    published = editor.expect("textDocument/publishDiagnostics", lambda sent: sent["diagnostics"])
    [found] = published["diagnostics"]
    assert (found["code"], found["range"]["start"]["line"]) == ("cycle", 2)
    assert "b.h -> a.h -> b.h" in found["message"]
