"""Fixtures for tests of the built program, which is $INCLUDELENS or build/includelens."""

import functools
import getpass
import json
import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from client import EDITOR, TIMEOUT, Daemon, StdioClient
from host import UNDER_WINE, spelled

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("INCLUDELENS", REPOSITORY / "build/includelens")).resolve()
SOURCE_SUFFIXES = (".c", ".cc", ".cpp")
unix_only = pytest.mark.skipif(UNDER_WINE, reason="it needs Unix")
# The scripts keep their tools in the real cache, which the tests then hide.
TOOLS = Path(os.environ.setdefault("INCLUDELENS_TOOLS", os.path.join(
    os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "includelens/tools")))


def require(tool):
    """The tool's path. Its absence is a visible skip for users, and a failure in CI."""
    path = shutil.which(tool)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")
    return path


@functools.cache
def conda_folder(packages):
    """The folder of these packages' programs. Their absence is a visible skip for users, and a failure in CI."""
    done = subprocess.run([REPOSITORY / "scripts/conda-tool", *packages.split()], capture_output=True, text=True)
    if done.returncode != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(done.stderr.strip())
    return Path(done.stdout.strip()) / "bin"


def shared_data(relative):
    """A path in the optional data folder beside the checkout; skips the test if it is absent."""
    path = Path(os.environ.get("INCLUDELENS_TEST_DATA", REPOSITORY.parent / "shared/data")) / relative
    if not path.exists():
        pytest.skip(f"{path} is absent")
    return path.resolve()


def cap_resources():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if not os.environ.get("INCLUDELENS_SANITIZED"):  # Sanitizers reserve terabytes.
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def run(*arguments, status=0, **options):
    """Runs the program and checks its exit status, unless `status` is None."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run([PROGRAM, *map(spelled, arguments)], capture_output=True, encoding="utf-8",
                          **{"timeout": TIMEOUT, **options})
    assert status in (None, done.returncode), f"status {done.returncode}\n{done.stdout}{done.stderr}"
    return done


class Project:
    """A scratch project. The servers that it starts end with the test."""

    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root.resolve()
        self._servers = []
        self._sockets = None

    def write(self, files):
        """`files` maps relative paths to text or bytes."""
        for name, contents in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return self

    def database(self, units=None, flags=(), compiler="g++"):
        """Writes compile_commands.json. A unit is a file or (file, flags); the default is every source."""
        if units is None:
            units = sorted(str(path.relative_to(self.root)) for path in self.root.rglob("*")
                           if path.suffix in SOURCE_SUFFIXES)
        if UNDER_WINE:
            compiler = Path(compiler).name  # Our PATH has scripts that run the compilers on Wine's.
        entries = []
        for index, unit in enumerate(units):
            file, own = (unit, ()) if isinstance(unit, str) else unit
            entries.append({"directory": spelled(self.root), "file": file,
                            "arguments": [compiler, *flags, *own, "-c", file, "-o", f"unit{index}.o"]})
        return self.write({"compile_commands.json": json.dumps(entries, indent=1)})

    def run(self, *arguments, **options):
        return run(*arguments, **{"cwd": self.root, **options})

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def apply_patch(self, *flags):
        """Pipes `advise --diff` into `git apply`, and returns its messages."""
        done = subprocess.run([PROGRAM, "advise", "--diff", *flags], cwd=self.root, capture_output=True, check=True)
        if done.stdout:
            subprocess.run([require("git"), "apply"], cwd=self.root, input=done.stdout, check=True)
        return done.stderr.decode()

    def query(self, method, **params):
        return json.loads(self.run("query", f"includelens/{method}", json.dumps(params)).stdout)

    def server(self, *flags, **popen):
        """A stdio server that has not been initialized."""
        self._servers.append(StdioClient([PROGRAM, "--stdio", *map(spelled, flags)], self.root, **popen))
        return self._servers[-1]

    def editor(self, *opened, options=None, capabilities=EDITOR, flags=()):
        """An initialized stdio server, with these files open and everything indexed."""
        client = self.server(*flags)
        client.initialize(options, capabilities)
        for path in opened:
            client.open(path)
        client.settle()
        return client

    def socket_path(self):
        # A socket's path is limited to about 100 bytes, which pytest's own folders can pass.
        self._sockets = self._sockets or tempfile.TemporaryDirectory(prefix="il-")
        return Path(self._sockets.name) / "socket"

    def daemon(self, *flags, **popen):
        self._servers.append(Daemon(PROGRAM, self.root, self.socket_path(), *flags, **popen))
        return self._servers[-1]

    def close(self):
        running = [server for server in self._servers if server.process.returncode is None]
        statuses = [server.close() for server in running]
        if self._sockets:
            self._sockets.cleanup()
        assert all(status in (0, 1) for status in statuses), f"a server crashed: {statuses}"


def output_of(project):
    """Builds, links and runs the project's units."""
    entries = json.loads((project.root / "compile_commands.json").read_text())
    for entry in entries:
        subprocess.run(entry["arguments"], cwd=project.root, check=True, capture_output=True)
    objects = [entry["arguments"][-1] for entry in entries]
    subprocess.run([entries[0]["arguments"][0], *objects, "-o", "program"], cwd=project.root, check=True)
    program = [REPOSITORY / "scripts/wine", project.root / "program.exe"] if UNDER_WINE else [project.root / "program"]
    return subprocess.run(program, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """Fixtures that outlast a test use this one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def user_cache(tmp_path_factory, monkeypatch):
    """Each test starts with an empty cache folder, which is not the user's."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    if UNDER_WINE:  # It takes LOCALAPPDATA from its registry, which names a folder in our own prefix.
        folder = TOOLS / "wine/drive_c/users" / getpass.getuser() / "AppData/Local"
        shutil.rmtree(folder / "includelens", ignore_errors=True)
    return folder


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path / "project")
    yield made
    made.close()


@pytest.fixture
def cmake(tmp_path):
    from cmake_projects import CMakeProject  # It imports this module.
    made = CMakeProject(tmp_path / "project")
    yield made
    made.close()
