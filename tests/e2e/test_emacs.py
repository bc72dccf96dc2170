"""The configurations in docs/examples, in real Emacs."""

import json
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, require
from editors import private_environment
from test_diff import commit
from test_edit_harm import ODD_SOURCES, renamed


@pytest.fixture
def play(project, tmp_path):
    commit(project, {"main.cpp": '#include "heavy.h"\nint main();\n', "heavy.h": "extern int i;\n" * 1818,
                     "extra.h": "extern int i;\n" * 1091})

    def play(client, scenario="scenario"):
        done = subprocess.run(
            [require("emacs"), "--batch", "--load", Path(__file__).with_name("emacs_scenarios.el"),
             "--load", REPOSITORY / f"docs/examples/includelens-{client}.el",
             "--funcall", f"{scenario}-{client}"],
            env=private_environment(tmp_path, [PROGRAM.parent], HOME=tmp_path), cwd=project.root,
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return play


def test_lsp_mode_runs_it_beside_clangd_without_a_warning(play):
    require("clangd-19")
    seen = play("lsp-mode")
    assert seen["warnings"] == []
    assert "pulls in 1 file, 20.0 kB" in seen["hover"]
    assert "main.cpp:2" in seen["answer"]


def test_eglot(play):
    seen = play("eglot")
    assert seen["warnings"] == []
    assert "pulls in 1 file, 12.0 kB" in seen["hover"]


@pytest.mark.parametrize("client", ["lsp-mode", "eglot"])
def test_a_rename_changes_no_other_byte(play, project, client):
    project.write({"pin.h": "", **ODD_SOURCES})
    play(client, "scenario-rename")
    assert {name: (project.root / name).read_bytes() for name in ODD_SOURCES} == {
        name: data if name == "return.cpp" else renamed(data) for name, data in ODD_SOURCES.items()}


def test_eglot_adds_a_line_to_a_closed_file_with_its_own_ending(play, project):
    source = b'#include "shape.h"\r\nShape shape;\r\nint j = i;\r\n'
    project.write({"shape.h": '#pragma once\n#include "heavy.h"\nstruct Shape {};\n', "dos.cpp": source,
                   "heavy.h": "#pragma once\n" + "extern int i;\n" * 1818,
                   "main.cpp": '#include "shape.h"\nShape other;\n'}).database()
    play("eglot", "scenario-advice")
    lines = (project.root / "dos.cpp").read_bytes().splitlines(keepends=True)
    assert sorted(lines) == sorted([b'#include "heavy.h"\r\n', *source.splitlines(keepends=True)])
