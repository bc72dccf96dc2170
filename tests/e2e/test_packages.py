"""The installed tree, the .deb and the tarball each answer on their own, outside the checkout."""

import json
import re
import shutil
import subprocess

import pytest
from conftest import PROGRAM, REPOSITORY, conda_folder, require
from editors import private_environment

BUILD = PROGRAM.parent


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def package(generator, pattern, folder):
    output(require("cpack"), "-G", generator, "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (made,) = folder.glob(pattern)
    return made


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("installed") / "my prefix"
    output(require("cmake"), "--install", BUILD, "--prefix", prefix)
    return prefix


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    require("dpkg-shlibdeps")
    folder = tmp_path_factory.mktemp("deb")
    output("dpkg-deb", "--raw-extract", package("DEB", "*.deb", folder), folder / "root")
    return folder / "root/usr"


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    require("dpkg-query")  # The static program is made from Debian's packages.
    folder = tmp_path_factory.mktemp("tarball")
    made = package("TGZ", "*.tar.gz", folder)
    output("tar", "-xf", made, "-C", folder)
    return folder / made.name.removesuffix(".tar.gz")


@pytest.fixture(params=["installed", "deb", "tarball"])
def prefix(request):
    if not (BUILD / "CPackConfig.cmake").exists():
        pytest.skip(f"{PROGRAM} is not in a build folder")
    return request.getfixturevalue(request.param)


def test_it_answers_with_no_build_tree(prefix, project):
    program = prefix / "bin/includelens"
    project.write({"a.cpp": '#include "a.h"\n', "a.h": "int i;\n"}).database()
    alone = {"cwd": project.root, "env": {"PATH": "/usr/bin:/bin"}}
    assert output(program, "--version", **alone) == project.run("--version").stdout
    assert json.loads(output(program, "top", "--json", **alone))["includes"][0]["saves"]["codeBytes"] == 5
    assert str(REPOSITORY) not in output("readelf", "--dynamic", program)


def test_it_holds_the_manual_completions_and_licence(prefix):
    for pattern in ["man/man1/includelens.1*", "doc/includelens/docs/guides/editors.md", "zsh/*/_includelens",
                    "bash-completion/completions/includelens", "fish/vendor_completions.d/includelens.fish"]:
        (path,) = (prefix / "share").glob(pattern)
        assert "includelens" in output("gzip", "-cdf", path)
    for page in REPOSITORY.glob("docs/**/*.md"):
        assert (prefix / "share/doc/includelens" / page.relative_to(REPOSITORY)).is_file()
    licence = prefix / "share/doc/includelens" / ("copyright" if prefix.name == "usr" else "LICENSE")
    assert licence.read_text() == (REPOSITORY / "LICENSE").read_text()


def test_neovim_finds_the_plugin_and_the_plugin_its_program(prefix, tmp_path):
    environment = private_environment(tmp_path, [], XDG_DATA_DIRS=prefix / "share", PATH="")
    facts = "vim.fn.expand('%:t'), vim.fn.exists(':IncludeLens'), vim.lsp.config.includelens.cmd[1]"
    found = output(conda_folder("nvim=0.12") / "nvim", "--headless", "+help includelens",
                   f"+lua io.write({facts})", "+qall", env=environment, stdin=subprocess.DEVNULL)
    assert found == f"includelens.txt2{prefix}/bin/includelens"


@pytest.mark.parametrize("prefix", ["deb"], indirect=True)
def test_the_deb_names_its_libraries(prefix):
    assert re.search(r"^Depends: .*libpugixml", (prefix.parent / "DEBIAN/control").read_text(), re.MULTILINE)
    assert not (prefix / "lib").exists()


@pytest.mark.parametrize("prefix", ["tarball"], indirect=True)
def test_the_tarball_answers_on_a_system_that_has_no_library_at_all(prefix, project):
    assert "no dynamic section" in output("readelf", "--dynamic", prefix / "bin/includelens")
    assert (prefix / "share/doc/includelens/library-licences/libc6.txt").exists()
    if subprocess.run(["unshare", "--map-root-user", "true"]).returncode != 0:
        pytest.skip("this user cannot change the root folder")
    project.write({"src/a.cpp": '#include "a.h"\n'.encode("utf-16"), "src/a.h": ""})
    shutil.copy(prefix / "bin/includelens", project.root)
    answer = output("unshare", "--map-root-user", "--root", project.root,
                    "/includelens", "edges", "--root=/src", "--json")
    assert [(edge["from"], edge["to"]) for edge in json.loads(answer)["edges"]] == [("a.cpp", "a.h")]
