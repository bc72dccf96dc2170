"""The text index leaves out the files that real git ignores, and follows changes to the rules."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import Project, require

NAMES = ["a.h", "made.h", "out/b.h", "out/deep/c.h", "out/deep/d.h", "out.x/e.h", "src/f.h", "src/made.h"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_CONFIG"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return Project(tmp_path / "home")


def git(folder, *words):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "protocol.file.allow=always"]
    return subprocess.run([require("git"), *settings, *map(str, words)], cwd=folder, check=True,
                          capture_output=True, text=True).stdout


def repository(project, *options):
    git(project.write(dict.fromkeys(NAMES, "")).root, "init", "-b", "main", *options)
    return project


def seen_by_git(folder):
    """Git lists a nested repository as one name, so it is asked again there."""
    found = set()
    for name in git(folder, "ls-files", "-coz", "--exclude-standard").split("\0")[:-1]:
        if (folder / name / ".git").exists():
            found.update(str(Path(name, inner)) for inner in seen_by_git(folder / name))
        elif name.endswith(".h") and (folder / name).exists():
            found.add(name)
    return sorted(found)


def agreed(project, folder="."):
    files = project.json("files", "--root", folder)["files"]
    assert files == seen_by_git(project.root / folder)
    return files


def test_tracked_files_are_never_ignored(project):
    root = repository(project).write({".gitignore": "out*/\nmade.h\n", "out/.gitignore": "!b.h\n"}).root
    git(root, "add", "-f", "src/made.h", "out/deep/c.h")
    git(root, "add", "-f", "--intent-to-add", "out.x/e.h")
    assert {"src/made.h", "out/deep/c.h", "out.x/e.h"} < set(agreed(project))
    assert agreed(project, "src") == ["f.h", "made.h"]


def test_a_sparse_index_is_read(project):
    root = repository(project).write({".gitignore": "made.h\n"}).root
    git(root, "add", "-f", ".")
    git(root, "commit", "-m", "All")
    git(root, "sparse-checkout", "set", "--sparse-index", "src")
    assert agreed(project) == ["a.h", "made.h", "src/f.h", "src/made.h"]


def test_a_damaged_index_hides_only_what_the_patterns_do(project):
    root = repository(project).write({".gitignore": "out/\n"}).root
    git(root, "add", "-f", ".")
    project.write({".git/index": "DIRC and then nonsense"})
    assert project.json("files")["files"] == sorted(name for name in NAMES if not name.startswith("out/"))
    assert "index" in project.json("status")["problems"][0]["message"]


def test_worktrees_submodules_and_nested_repositories_have_their_own_rules(project, tmp_path):
    library = repository(Project(tmp_path / "library")).write({".gitignore": "out/\n"})
    git(library.root, "add", ".")
    git(library.root, "commit", "-m", "Library")
    root = repository(project).write({".gitignore": "made.h\nhidden/\n", ".git/info/exclude": "mine.h\n"}).root
    git(root, "add", ".")
    git(root, "commit", "-m", "Project")
    git(root, "submodule", "add", "-f", library.root, "hidden/module")
    repository(Project(root / "nested")).write({".git/info/exclude": "f.h\n", "mine.h": ""})
    repository(Project(root / "hidden/clone"))
    project.write({".git/modules/hidden/module/info/exclude": "own.h\n", "hidden/module/own.h": ""})
    assert {"nested/made.h", "nested/mine.h", "hidden/module/made.h"} < set(agreed(project))

    git(root, "worktree", "add", "../linked")
    linked = Project(tmp_path / "linked").write({"mine.h": "", "made.h": "", "src/made.h": ""})
    git(linked.root, "add", "-f", "made.h")
    assert {"mine.h", "made.h", "src/made.h"} & set(agreed(linked)) == {"made.h"}


@pytest.mark.parametrize("settings", [
    {".config/git/ignore": "made.h"},
    {".gitconfig": '[Core] ; why\r\n\texcludesFile = "~/my list" # this\r\n', ".config/git/ignore": "a.h"},
    {".config/git/config": "[core]excludesfile=~/my\\\n list"},
    {".gitconfig": "[include]\npath = more", "more": "[core]\nexcludesFile = ~/my list"},
    {".gitconfig": '[includeIf "gitdir:project/"]\npath = more\n[includeIf "gitdir:other/"]\npath = wrong',
     "more": "[core]\nexcludesFile = ~/my list", "wrong": "[core]\nexcludesFile = /dev/null"},
    {".gitconfig": '[includeIf "onbranch:ma*"]\npath = ~/more', "more": "[core]\nexcludesFile = ~/my list"},
    {".gitconfig": '[core]\nignoreCase\n[core "x"]\nexcludesFile = no', ".config/git/ignore": "MADE.H"},
])
def test_the_global_file_is_found_as_git_finds_it(project, home, settings):
    home.write({"my list": "made.h\n", **settings})
    repository(project).write({"src/.gitignore": "!made.h\n"})
    assert sorted(set(NAMES) - set(agreed(project))) == ["made.h"]


def test_a_folder_of_ignored_files_is_still_watched(project):
    root = repository(project).write({".gitignore": "*.o\n", "objects/a.o": ""}).root
    try:
        client = project.editor()
        for name in ["objects/new.h", "objects/more.o/hidden.h", "objects/other.h"]:
            project.write({name: ""})
            client.settle()
            assert client.ask("files")["files"] == seen_by_git(root)
    finally:
        project.close()


def test_outside_a_repository_only_the_roots_own_rules_apply(project, home):
    home.write({".config/git/ignore": "a.h\n"})
    project.write({**dict.fromkeys(NAMES, ""), "src/.gitignore": "made.h\n", "out/.gitignore": "deep\n"})
    assert project.json("files")["files"] == ["a.h", "made.h", "out.x/e.h", "out/b.h", "src/f.h"]


def test_with_a_broken_git_nothing_is_ignored_and_status_says_so(project, home, monkeypatch):
    repository(project).write({".gitignore": "made.h\n"})
    home.write({"git": "#!/bin/sh\necho out of order >&2\nexit 1\n"})
    (home.root / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(home.root))
    assert project.json("files")["files"] == sorted(NAMES)
    assert "out of order" in project.json("status")["problems"][0]["message"]


def test_a_repository_cannot_make_the_listing_run_a_program(project):
    root = repository(project).write({".gitignore": "made.h\n", ".gitattributes": "* filter=spy\n"}).root
    git(root, "add", ".")
    for key in ["core.fsmonitor", "filter.spy.clean", "core.pager"]:
        git(root, "config", key, f"touch '{root}/ran' #")
    project.write({"a.h": "changed"})
    assert "made.h" not in project.json("files")["files"]
    assert not (root / "ran").exists()


@pytest.mark.parametrize("folder", [".", "out"])
def test_a_server_follows_the_rules(project, home, folder):
    root = repository(project).root
    opened = Project(root / folder)
    steps = [
        lambda: project.write({".git/info/exclude": "b.h\n"}),
        lambda: project.write({".gitignore": "c.h\n"}),
        lambda: git(root, "add", "-f", "out/b.h"),
        lambda: home.write({".config/git/ignore": "d.h\n"}),
        lambda: home.write({"list": "", ".gitconfig": "[core]\nexcludesFile = ~/list"}),
        lambda: home.write({"list": "deep/\n"}),
        lambda: home.write({"list": ""}),
        lambda: git(root / "out/deep", "init"),
        lambda: project.write({"out/deep/.git/info/exclude": "d.h\n"}),
        lambda: git(root, "rm", "--cached", "out/b.h"),
    ]
    try:
        client = opened.editor()
        for step in steps:
            before = client.ask("files")["files"]
            step()
            client.settle()
            assert client.ask("files")["files"] == seen_by_git(opened.root) != before
    finally:
        opened.close()
