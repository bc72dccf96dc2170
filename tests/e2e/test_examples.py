"""The scripts in docs/examples, against a real daemon."""

import os
import subprocess

import pytest
from conftest import PROGRAM, REPOSITORY, require


@pytest.fixture
def example(project):
    daemon = project.write({
        "a.cpp": '#include "both.h"\n#include "only a.h"\n',
        "b.cpp": '#include "both.h"\n',
        "both.h": "int i;\n" * 1000,
        "only a.h": "int j;\n" * 100,
    }).database().daemon()

    def run(name, *arguments):
        return subprocess.run([REPOSITORY / "docs/examples" / name, daemon.path, *arguments],
                              env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
                              cwd=project.root, capture_output=True, text=True, timeout=60)

    return run


def test_shell(example):
    require("jq")
    done = example("rebuilds.sh", "only a.h", "both.h")
    assert (done.returncode, done.stdout, done.stderr) == (0, "2\tboth.h\n1\tonly a.h\n", "")
    done = example("rebuilds.sh", "absent.h", "both.h")
    assert (done.returncode, done.stdout) == (2, "") and "absent.h" in done.stderr


def test_python(example):
    done = example("most_expensive.py")
    assert done.stderr == ""
    assert " ".join(done.stdout.split()) == "5,000 a.cpp:1 5,000 b.cpp:1 500 a.cpp:2 10,500 together"
