"""What scripts/setup does on systems without apt."""

import shutil
import subprocess

import pytest
from conftest import REPOSITORY, conda_folder
from github import stand_ins

BASIC_TOOLS = "bash env awk dirname nproc cksum cut mkdir flock rm touch"


def set_up(folder, afterwards, purpose="build", **programs):
    """Sources the script on a system that has only the basic tools and these."""
    stand_ins(folder, **programs)
    for tool in BASIC_TOOLS.split():
        (folder / tool).symlink_to(shutil.which(tool))
    return subprocess.run(["/bin/bash", "-c", f"source scripts/setup {purpose}; {afterwards}"], cwd=REPOSITORY,
                          env={"PATH": folder, "INCLUDELENS_TOOLS": conda_folder("actionlint").parents[1]},
                          capture_output=True, text=True)


@pytest.mark.parametrize("programs, advice", [
    ({"dnf": "exit 1"}, "sudo dnf install gcc-c++ binutils"),
    ({"pacman": "exit 1"}, "sudo pacman -S --needed gcc binutils"),
    ({"brew": "exit 1"}, "brew install cmake ninja"),
    ({}, "development files of:\n  gcc binutils"),
])
def test_it_names_the_system_s_packages_and_lets_the_build_try(tmp_path, programs, advice):
    done = set_up(tmp_path, "echo building", **programs)
    assert (done.returncode, done.stdout) == (0, "building\n") and advice in done.stderr


def test_micromamba_brings_the_compiler_and_the_libraries(tmp_path):
    prefix = conda_folder(subprocess.check_output([REPOSITORY / "scripts/packages", "conda"], text=True)).parent
    done = set_up(tmp_path, f"cmake -S . -B {tmp_path}/build -G Ninja", micromamba="exit 1")
    assert done.returncode == 0, done.stderr
    found = [line for line in (tmp_path / "build/CMakeCache.txt").read_text().splitlines()
             if line.split(":")[0].endswith(("_INCLUDE_DIR", "CXX_COMPILER", "CMAKE_AR", "MD_LIBRARY", "fmt_DIR"))]
    assert found and [line for line in found if f"={prefix}/" not in line] == []


def test_the_release_says_that_it_needs_debian(tmp_path):
    done = set_up(tmp_path, "echo building", "release")
    assert (done.returncode, done.stdout) == (1, "") and "Debian" in done.stderr
