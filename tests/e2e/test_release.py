"""What packaging/release makes, and the workflow that publishes it. packaging/test runs these."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import REPOSITORY, Project, require
from github import Runner, action, stand_ins, steps_of

RELEASE = Path(os.environ.get("INCLUDELENS_RELEASE", ""))
VERSION = (REPOSITORY / "version.txt").read_text().strip()
# The archive, VS Code's target, and pip's platform.
SYSTEMS = [("linux-x86_64.tar.gz", "linux-x64", "musllinux_1_1_x86_64"),
           ("linux-aarch64.tar.gz", "linux-arm64", "manylinux2014_aarch64"),
           ("windows-x86_64.zip", "win32-x64", "win_amd64")]
SKIPS_ARM64 = bool(os.environ.get("INCLUDELENS_SKIP_ARM64"))
if SKIPS_ARM64:
    SYSTEMS = [system for system in SYSTEMS if "linux-arm64" not in system]
pytestmark = pytest.mark.skipif("INCLUDELENS_RELEASE" not in os.environ, reason="packaging/test runs it")


def program_from_pip(platform, folder):
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-index", "--find-links", RELEASE, "--target", folder,
                    "--only-binary=:all:", "--platform", platform, f"includelens=={VERSION}"], check=True)
    [program] = folder.glob("bin/*")
    return program


def test_the_checksums_cover_every_file():
    sums = dict(line.split()[::-1] for line in (RELEASE / "SHA256SUMS").read_text().splitlines())
    files = list(RELEASE.glob("includelens-*"))
    assert len(files) == 3 * len(SYSTEMS)
    assert sums == {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


@pytest.mark.parametrize("archive, target, platform", SYSTEMS)
def test_a_system_s_packages_hold_one_program_and_its_licences(tmp_path, archive, target, platform):
    shutil.unpack_archive(RELEASE / f"includelens-{VERSION}-{archive}", tmp_path / "archive")
    zipfile.ZipFile(RELEASE / f"includelens-{VERSION}-{target}.vsix").extractall(tmp_path / "vsix")
    program = program_from_pip(platform, tmp_path / "wheel")
    for package in ("archive", "vsix", "wheel"):
        [held] = (tmp_path / package).glob(f"**/bin/{program.name}")
        assert held.read_bytes() == program.read_bytes()
        assert list((tmp_path / package).glob("**/libpugixml-dev.txt"))
    assert f'TargetPlatform="{target}"' in (tmp_path / "vsix/extension.vsixmanifest").read_text()
    assert json.loads((tmp_path / "vsix/extension/package.json").read_text())["version"] == VERSION


@pytest.mark.skipif(SKIPS_ARM64, reason="the release was made without it")
def test_the_program_for_arm64_does_the_main_job(tmp_path):
    program = program_from_pip("manylinux2014_aarch64", tmp_path / "wheel")
    path = stand_ins(tmp_path / "bin", includelens=f'exec {require("qemu-aarch64")} {program} "$@"')
    subprocess.run([REPOSITORY / "packaging/try-program"], env={**os.environ, "PATH": path}, check=True)


@pytest.fixture
def runner(tmp_path):
    """Its workspace has the release, and no build. What the workflow builds is built already."""
    workspace = Project(tmp_path / "workspace").root
    for name in ("version.txt", "CHANGELOG.md", "packaging"):
        (workspace / name).symlink_to(REPOSITORY / name)
    shutil.copytree(RELEASE, workspace / "release")
    stand_ins(workspace / "scripts", test="echo tested", build=f"ln -s {REPOSITORY}/build build",
              packages=f'{REPOSITORY}/scripts/packages "$@"')
    path = stand_ins(tmp_path / "bin", gh='echo gh "$@"; cat', brew='echo brew "$@"', ctest='echo ctest "$@"')
    return Runner(workspace, tmp_path / "runner", {"matrix.compiler": "g++"}, PATH=path, GITHUB_REF_NAME=f"v{VERSION}",
                  PIPX_HOME=tmp_path / "pipx", PIPX_BIN_DIR=tmp_path / "bin", PIP_NO_INDEX="1")


def test_only_the_tag_of_this_version_is_released(runner):
    assert (runner.run(steps_of("release")), runner.log) == (0, "tested\n")
    runner.environment["GITHUB_REF_NAME"] = "v0.0.1"
    assert runner.run(steps_of("release")) == 1


def test_the_draft_has_every_file_and_this_version_s_notes(runner):
    assert runner.run(steps_of("draft")) == 0
    command, notes = runner.log.split("gh release create ")[1].split("\n", 1)
    assert all(f"release/{path.name}" in command.split() for path in RELEASE.iterdir())
    assert notes.strip() and f"## {VERSION}\n{notes}" in (REPOSITORY / "CHANGELOG.md").read_text()


def test_pipx_installs_a_program_that_does_the_main_job(runner):
    require("pipx")
    steps = [{**step, "run": step["run"].replace("win_amd64", "x86_64")}
             for step in steps_of("windows") if "run" in step]
    assert runner.run(steps) == 0, runner.log
    assert f"includelens {VERSION}\n" in runner.log and "+ [[ 42 == 42 ]]" in runner.log


def test_the_steps_for_macos(runner):
    assert runner.run(steps_of("macos")) == 0, runner.log
    assert "brew install cmake ninja" in runner.log and "+ [[ 42 == 42 ]]" in runner.log


@pytest.fixture
def install(tmp_path):
    """Runs the action up to its gates, with a folder in the place of GitHub."""
    releases = tmp_path / f"server/us/includelens/releases/download/v{VERSION}"
    shutil.copytree(RELEASE, releases)
    own = [folder for folder in os.environ["PATH"].split(":") if not Path(folder, "includelens").exists()]
    version = {"run": "includelens --version"}

    def install(ref):
        runner = Runner(tmp_path, tmp_path / "runner",
                        {"github.action_ref": ref, "github.action_repository": "us/includelens"},
                        GITHUB_SERVER_URL=(tmp_path / "server").as_uri(), PATH=":".join(own),
                        GITHUB_ACTION_PATH=REPOSITORY / "packaging/action")
        return runner.run([*action()["runs"]["steps"][:-1], version]), runner

    install.releases = releases
    return install


@pytest.mark.parametrize("ref, is_built", [(f"v{VERSION}", False), ("main", True)])
def test_the_action_takes_its_tag_s_release_or_builds_its_sources(install, ref, is_built):
    status, runner = install(ref)
    assert status == 0 and runner.log.endswith(f"includelens {VERSION}\n"), runner.log
    assert ("steps.fetch.outputs.sources" in runner.context) == is_built


def test_the_action_refuses_a_damaged_archive(install):
    with open(install.releases / f"includelens-{VERSION}-linux-x86_64.tar.gz", "ab") as archive:
        archive.write(b"\0")
    status, runner = install(f"v{VERSION}")
    assert status != 0 and "FAILED" in runner.log


def test_one_command_installs_from_the_checkout(tmp_path):
    done = subprocess.run([REPOSITORY / "scripts/install", tmp_path / "my prefix"], check=True, capture_output=True,
                          text=True)
    assert f"Add {tmp_path}/my prefix/bin to your PATH" in done.stdout
    assert subprocess.check_output([tmp_path / "my prefix/bin/includelens", "--version"], text=True).split() == [
        "includelens", VERSION]
