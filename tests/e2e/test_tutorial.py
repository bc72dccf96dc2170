"""Runs the `console` blocks of the tutorial and the README on the real leveldb, and compares what they show.

Words, names, line numbers and counts must be equal. Sizes and shares may be a little off, since an update of the
system's headers moves them. `...` stands for any lines, or within a line for any text.
"""

import os
import platform
import re
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, REPOSITORY, require

FIGURE = re.compile(r"(\d+\.\d) ?(kB|MB|%)")
TOLERANCE = 0.03
LAST_DIGIT = 0.1


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def steps_of(page):
    """Each command, with the output that is shown for it."""
    blocks = re.findall(r"^```console\n(.*?)^```", (REPOSITORY / page).read_text(), re.M | re.S)
    steps = re.split(r"^\$ ", "".join(blocks).replace("\\\n", ""), flags=re.M)[1:]
    return [step.split("\n", 1) for step in steps]


def normalised(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


def matches(shown, output):
    def pattern_of(line):
        if line == "...":
            return r"(?:.*\n)*?"
        pieces = re.escape(FIGURE.sub(r"@\2", line)).replace(re.escape("..."), ".*")
        return pieces.replace("@", r"(\d+\.\d) ?") + "\n"

    found = re.fullmatch("".join(map(pattern_of, normalised(shown).splitlines())), normalised(output))
    return bool(found) and all(abs(float(actual) - float(figure)) <= LAST_DIGIT + TOLERANCE * float(figure)
                               for actual, (figure, _) in zip(found.groups(), FIGURE.findall(shown)))


@pytest.mark.parametrize("output, is_equal", [
    ("first\nsaves  4.6 MB in 22 units, 9 runs\n", True),
    ("saves 4.7 MB in 22 units, 10 runs\n", True),
    ("saves 5.6 MB in 22 units, 9 runs\n", False),
    ("saves 4.6 kB in 22 units, 9 runs\n", False),
    ("saves 4.6 MB in 23 units, 9 runs\n", False),
    ("costs 4.6 MB in 22 units, 9 runs\n", False),
    ("saves 4.6 MB in 22 units, 9 runs\nmore\n", False),
    ("", False),
])
def test_the_comparison(output, is_equal):
    assert matches("...\nsaves 4.6 MB in 22 units, ... runs\n", output) == is_equal


def require_the_tutorials_system():
    system = platform.freedesktop_os_release() if platform.system() == "Linux" else {}
    if (system.get("ID"), system.get("VERSION_ID"), platform.machine()) != ("debian", "12", "x86_64"):
        unavailable("the tutorial's output is that of Debian 12 on x86-64")
    for tool in ("apt-get", "cmake", "ninja", "git", "g++"):
        require(tool)
    (packages,) = re.findall(r"^sudo apt-get install (.*)", (REPOSITORY / "docs/tutorial.md").read_text(), re.M)
    for package in packages.split():
        state = subprocess.run(["dpkg-query", "-W", "-f", "${db:Status-Status}", package], capture_output=True)
        if state.stdout != b"installed":
            unavailable(f"{package} is not installed")


def apt_with_sources(folder):
    """A configuration with lists of its own, since most systems enable no source packages, and that needs root."""
    (folder / "lists/partial").mkdir(parents=True)
    targets = subprocess.run(["apt-get", "indextargets", "--no-release-info", "--format",
                              "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)", "Identifier: Packages",
                              "Release: bookworm", "Component: main"], capture_output=True, text=True, check=True)
    (folder / "sources.list").write_text("\n".join(sorted(set(targets.stdout.splitlines()))) + "\n")
    (folder / "apt.conf").write_text(f'Dir::Etc::SourceList "{folder}/sources.list"; Dir::Etc::SourceParts "/dev/null";'
                                     f'Dir::State::Lists "{folder}/lists"; Dir::Cache "{folder}";\n')
    variables = {"APT_CONFIG": str(folder / "apt.conf")}
    for arguments in (["update"], ["source", "--print-uris", "leveldb"]):
        done = subprocess.run(["apt-get", "-qq", *arguments], env={**os.environ, **variables}, cwd=folder,
                              capture_output=True, text=True, timeout=300)
        if done.returncode != 0:
            unavailable(f"leveldb's sources cannot be had: {done.stderr}")
    return variables


class Shell:
    """A new user's shell: Debian's tools and our program, with no settings."""

    def __init__(self, home, variables):
        (home / "bin").mkdir()
        (home / "bin/includelens").symlink_to(PROGRAM)
        (home / ".gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
        proxies = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
        self.environment = {"HOME": str(home), "PATH": f"{home}/bin:/usr/bin:/bin", "LC_ALL": "C.UTF-8",
                            **proxies, **variables}
        self.folder = home

    def run(self, command):
        if command.startswith("cd "):
            self.folder /= Path(command.removeprefix("cd "))
            return ""
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", timeout=900)
        assert done.returncode == 0, f"$ {command}\n{done.stdout}"
        return done.stdout


def test_from_nothing_to_a_merged_patch(tmp_path):
    require_the_tutorials_system()
    shell = Shell(tmp_path, apt_with_sources(tmp_path / "apt"))
    outputs, differences = {}, []

    def compare(page, command, shown):
        if not matches(shown, outputs[command]):
            differences.append(f"$ {command}\n--- {page} shows\n{shown}--- but it prints\n{outputs[command]}")

    for command, shown in steps_of("docs/tutorial.md"):
        outputs[command] = shell.run(command)
        compare("the tutorial", command, shown)
    # The README quotes one of the tutorial's commands.
    ((command, shown),) = steps_of("README.md")
    compare("the README", command, shown)

    assert not differences, "\n".join(differences)
    assert shell.run("git status --short --branch") == "## main\n"
    assert "port/port.h" not in shell.run("git show main:util/coding.h")
