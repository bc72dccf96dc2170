"""`hotspots`, against real git."""

import subprocess

import pytest
from conftest import Project
from test_diff import code, git

FILES = {"a.cpp": '#include "hot.h"\n#include "wide.h"\n' + code(100), "b.cpp": '#include "wide.h"\n' + code(100),
         "hot.h": "".join(f"int hot{number};\n" for number in range(9)), "wide.h": code(1000), "unread.h": ""}


def save(project, files, date="2020-01-01T12:00:00"):
    project.write(files)
    git(project, "add", "--", ".", ":!compile_commands.json")
    git(project, "commit", "-m", "A change", GIT_COMMITTER_DATE=date)


def edit(project, name, **options):
    save(project, {name: (project.root / name).read_text() + "// More.\n"}, **options)


@pytest.fixture
def repository(project):
    git(project, "init")
    save(project, FILES)
    return project.database(flags=["-nostdinc"])


def commits(project, *arguments):
    return {header["path"]: header["commits"] for header in project.json("hotspots", *arguments)["headers"]}


def test_commits_are_multiplied_by_what_they_rebuild(repository):
    for name in ("hot.h", "hot.h", "a.cpp", "unread.h"):
        edit(repository, name)
    assert repository.json("hotspots") == {"commits": 5, "caveats": [], "headers": [
        {"path": "hot.h", "commits": 3, "units": 1, "codeBytes": 3 * 1172},
        {"path": "wide.h", "commits": 1, "units": 2, "codeBytes": 1172 + 1100}]}


def test_renames_are_followed_and_a_reused_name_is_another_file(repository):
    edit(repository, "hot.h")
    git(repository, "mv", "hot.h", "né w.h")
    edit(repository, "né w.h")
    save(repository, {"hot.h": "int other;\n", "b.cpp": '#include "né w.h"\n'})
    assert commits(repository) == {"né w.h": 3, "hot.h": 1, "wide.h": 1}
    assert len(git(repository, "log", "--oneline", "--follow", "né w.h").splitlines()) == 3


def test_a_merge_does_not_count_a_change_again(repository):
    git(repository, "checkout", "-b", "side")
    edit(repository, "hot.h")
    git(repository, "checkout", "-")
    edit(repository, "wide.h")
    git(repository, "merge", "side")
    assert commits(repository) == {"hot.h": 2, "wide.h": 2}


def test_since_starts_at_midnight_and_refuses_what_is_no_date(repository):
    edit(repository, "hot.h", date="2021-06-01T00:00:30")
    assert commits(repository, "--since", "2021-06-01") == {"hot.h": 1}
    assert commits(repository, "--since", "1 week ago") == {}
    assert "'soon' is not a date" in repository.run("hotspots", "--since", "soon", status=2).stderr


@pytest.mark.parametrize("since", ["6m", "8w", "6", "2020", "3 monts ago", "01/02/2021", "2021-02-30", "2021-13-01"])
def test_a_date_that_git_would_misread_is_refused(repository, since):
    assert "is not a date" in repository.run("hotspots", "--since", since, status=2).stderr


@pytest.mark.parametrize("since", ["2021-05-31T10:00:00Z", "2021-5-31 10:00 +0200", "May 30, 2021", "Mon, 31 May 2021"])
def test_the_usual_spellings_of_a_date_are_read(repository, since):
    edit(repository, "hot.h", date="2021-06-03T00:00:30")
    assert commits(repository, "--since", since) == {"hot.h": 1}


def test_a_branch_that_lacked_a_rename_counts_for_the_new_name(repository):
    git(repository, "branch", "side")
    git(repository, "mv", "hot.h", "warm.h")
    save(repository, {"a.cpp": FILES["a.cpp"].replace("hot", "warm")}, date="2020-01-02T12:00:00")
    git(repository, "checkout", "side")
    for day in 3, 4:
        edit(repository, "hot.h", date=f"2020-01-0{day}T12:00:00")
    git(repository, "checkout", "-")
    git(repository, "merge", "side")
    assert commits(repository) == {"warm.h": 4, "wide.h": 1}


def test_a_shallow_clone_says_so_and_charges_nothing_for_its_start(repository, tmp_path):
    edit(repository, "wide.h")
    edit(repository, "hot.h")
    git(repository, "clone", "--depth=2", repository.root.as_uri(), tmp_path / "clone")
    clone = Project(tmp_path / "clone").database()
    assert commits(clone) == {"hot.h": 1}
    assert "shallow clone" in clone.run("hotspots").stdout


def test_without_a_history_the_cause_is_named(project):
    project.write(FILES).database()
    assert "not in a usable git repository" in project.run("hotspots", status=2).stderr
    git(project, "init")
    assert "has no commits yet" in project.run("hotspots", status=2).stderr


def test_no_program_of_the_repository_is_run(repository):
    save(repository, {".gitattributes": "* diff=trap\n"})
    git(repository, "mv", "hot.h", "moved.h")
    edit(repository, "moved.h")
    for key in ("diff.trap.textconv", "diff.trap.command", "diff.external", "core.fsmonitor", "core.pager"):
        git(repository, "config", key, "touch ran; cat")
    assert commits(repository) == {"wide.h": 1}
    assert not (repository.root / "ran").exists()
    subprocess.run(["git", "log", "-p"], cwd=repository.root, capture_output=True)
    assert (repository.root / "ran").exists()


def test_the_file_lens_gives_the_history(repository):
    edit(repository, "hot.h")
    edit(repository, "a.cpp")
    client = repository.editor("hot.h")
    while "changed in 2 of 3 commits, rebuilding 2.3 kB" not in client.lenses("hot.h")[0]["command"]["title"]:
        client.expect("includelens/figuresChanged")
