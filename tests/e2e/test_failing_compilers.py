"""A compiler that hangs or fails leaves no process, no folder and no false claim behind."""

import os
import select
import signal
import subprocess

import pytest
from client import TIMEOUT
from conftest import PROGRAM

COMPILER_TIME_LIMIT = 10


def compiler_script(project, body):
    project.write({"tools/g++": f"#!/bin/sh\n{body}\n"})
    path = project.root / "tools/g++"
    path.chmod(0o755)
    return path


class HungCompiler:
    """It holds a pipe open, which reaches its end only when it and its own child are gone."""

    def __init__(self, project, pipe):
        os.mkfifo(pipe)
        self.pipe = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.path = compiler_script(project, f"exec >{pipe}; sleep {2 * TIMEOUT} & printf x; wait")
        project.write({"a.cpp": ""}).database(compiler=str(self.path))

    def starts(self):
        return self._next_byte(TIMEOUT) == b"x"

    def ends_before_its_time_limit(self):
        return self._next_byte(COMPILER_TIME_LIMIT - 2) == b""

    def _next_byte(self, seconds):
        return os.read(self.pipe, 1) if select.select([self.pipe], [], [], seconds)[0] else None


@pytest.fixture
def hung(project, tmp_path):
    compiler = HungCompiler(project, tmp_path / "alive")
    yield compiler
    os.close(compiler.pipe)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_the_command_with_all_that_it_started(project, hung, tmp_path, number):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with subprocess.Popen([PROGRAM, "deps", "--query-driver", hung.path], cwd=project.root,
                          env={**os.environ, "TMPDIR": str(scratch)},
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as command:
        assert hung.starts() and list(scratch.iterdir())
        command.send_signal(number)
        assert command.wait(TIMEOUT) == -number
    assert hung.ends_before_its_time_limit()
    assert not list(scratch.iterdir())


def test_a_server_that_is_told_to_exit_does_not_wait_for_the_compiler(project, hung):
    client = project.server("--query-driver", hung.path)
    client.initialize()
    assert hung.starts()
    client.request("shutdown", None)
    client.notify("exit", None)
    assert hung.ends_before_its_time_limit()
    assert client.close() == 0


def test_every_unit_that_needs_an_unanswered_query_is_inexact(project, tmp_path):
    runs = tmp_path / "runs"
    compiler = compiler_script(project, f'printf x >>{runs}; [ "$(cat {runs})" = x ] && exec g++ "$@"; kill -9 $$')
    asking = '#include "asks.h"\n'
    project.write({"asks.h": "#if __has_builtin(__builtin_rare)\n#endif\n", "a.cpp": asking, "b.cpp": asking,
                   "c.cpp": ""}).database(compiler=str(compiler))
    units = project.json("deps", "-j1", "--query-driver", compiler)["units"]
    assert [unit["exact"] for unit in units] == [False, False, True]
    assert runs.read_text() == "xx"
