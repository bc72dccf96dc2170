"""What `--verify` keeps on the disk, and what it does when the disk or the compiler gives way."""

import json
import os
import subprocess
import time

import pytest
from client import TIMEOUT
from conftest import PROGRAM, require
from test_failing_compilers import compiler_script
from test_verify_variants import FILES, HIDE, HOLDER, USE


def verify(project, *flags, **options):
    """Returns the number of compiler runs, and the rest of the answer."""
    result = project.json("advise", "holder.h", "--verify", *flags, **options)
    return result["verification"].pop("compilerRuns"), result


def entries(cache):
    return sorted((cache / "includelens/compilations").iterdir())


def sabotaged(project, action):
    """The flags for a compiler that does this in place of emitting code, while the file `armed` exists."""
    armed = project.write({**FILES, "armed": ""}).root / "armed"
    compiler = compiler_script(project, f'case "$*" in *" -S "*) [ ! -e {armed} ] || {{ {action}; }};; esac\n'
                                        'exec g++ "$@"')
    project.database(compiler=str(compiler))
    return ["--query-driver", compiler]


def test_with_nothing_changed_nothing_is_compiled_and_old_code_compares_with_new(project, tmp_path):
    named = "#include <assert.h>\nconst char* file = __FILE__;\n"
    project.write({**FILES, "a.cpp": HOLDER + named, "b.cpp": HOLDER + USE}).database(flags=HIDE)
    runs, first = verify(project)
    assert runs > 0 and first["advice"][0]["verified"]
    elsewhere = {**os.environ, "TMPDIR": str(tmp_path)}
    assert verify(project, "-j", "4", env=elsewhere) == (0, first)
    assert "as remembered from an earlier run" in project.run("advise", "holder.h", "--verify").stdout
    other = project.json("advise", "a.cpp", "--verify", env=elsewhere)
    assert all(piece["verified"] for piece in other["advice"])
    project.write({"b.cpp": HOLDER + USE + "int more;\n"})
    assert 0 < verify(project)[0] < runs


@pytest.mark.parametrize("change", [{"system/lib.h": "#define ON 1\n"}, {"first/lib.h": "#define ON 1\n"},
                                    {"system/probed.h": ""}], ids=["written", "hidden", "probed"])
def test_a_change_to_what_is_read_or_looked_for_is_seen(project, change):
    source = f"#include <lib.h>\n{HOLDER}#if ON || __has_include(<probed.h>)\nbroken\n#endif\n"
    project.write({**FILES, "a.cpp": source, "system/lib.h": "#define ON 0\n"})
    assert verify(project.database(["a.cpp"], ["-Ifirst", "-isystem", "system"]))[1]["advice"][0]["verified"]
    assert "fails without the edits" in verify(project.write(change))[1]["advice"][0]["reason"]


def test_damaged_entries_and_an_unwritable_cache_are_only_misses(project, user_cache):
    first = verify(project.write(FILES).database(["a.cpp"]))
    for number, entry in enumerate(entries(user_cache)):
        entry.write_bytes(entry.read_bytes()[:-1] + b"\x7f" if number % 2 else b"")
    assert verify(project) == first
    assert verify(project, env={**os.environ, "XDG_CACHE_HOME": str(project.root / "a.cpp")}) == first


def test_the_entries_used_longest_ago_make_room(project, user_cache):
    verify(project.write(FILES).database())
    lost, *used = entries(user_cache)
    lost.unlink()
    unused = used[0].with_name("unused")
    with unused.open("wb") as sparse:
        sparse.truncate(1 << 30)
    for age, entry in enumerate([*used, unused]):
        os.utime(entry, (age, age))
    assert verify(project)[0] == 1
    assert not unused.exists() and all(entry.exists() for entry in used)


def test_runs_at_the_same_time_share_the_cache(project):
    project.write(FILES).database()
    runs = [subprocess.Popen([PROGRAM, "advise", "holder.h", "--verify", "--json"], cwd=project.root,
                             stdout=subprocess.PIPE) for _ in range(2)]
    assert [json.loads(run.communicate(timeout=TIMEOUT)[0])["advice"][0]["verified"] for run in runs] == [True, True]
    assert verify(project)[0] == 0


@pytest.mark.parametrize("action", [
    "kill -9 $$", "echo 'g++: fatal error: Killed signal terminated program cc1plus' >&2; exit 1"])
def test_a_breakdown_is_no_verdict_and_is_not_remembered(project, action):
    flags = sabotaged(project, action)
    [advice] = verify(project, *flags)[1]["advice"]
    assert advice["verified"] is None and "was not compiled" in advice["reason"]
    (project.root / "armed").unlink()
    assert verify(project, *flags)[1]["advice"][0]["verified"]


def test_a_full_disk_stops_the_run_and_is_not_remembered(project):
    flags = sabotaged(project, "echo 'a.cpp:2:1: fatal error: a.s: No space left on device' >&2; exit 1")
    done = project.run("advise", "--verify", "--diff", *flags, status=2)
    assert done.stdout == "" and "is full" in done.stderr
    (project.root / "armed").unlink()
    assert verify(project, *flags)[1]["advice"][0]["verified"]


def test_a_later_run_removes_the_folders_of_a_killed_run_but_not_of_a_live_one(project, tmp_path, monkeypatch):
    scratch, started = tmp_path / "scratch", tmp_path / "started"
    (scratch / "includelens-00000000").mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(scratch))
    flags = sabotaged(project, f": >{started}; while [ -e {started} ]; do sleep 0.05; done; exit 1")
    with subprocess.Popen([PROGRAM, "advise", "--verify", *flags], cwd=project.root) as live:
        try:
            deadline = time.monotonic() + TIMEOUT
            while not started.exists() and time.monotonic() < deadline:
                time.sleep(0.01)
            in_use = set(scratch.iterdir())
            project.run("deps", *flags)
            assert len(in_use) > 1 and set(scratch.iterdir()) == in_use
        finally:
            live.kill()
    project.run("deps", *flags)
    started.unlink()
    assert [path.name for path in scratch.iterdir()] == ["includelens-00000000"], "no run of ours made that one"


def test_an_importer_is_remembered_with_the_modules_that_it_imports(project):
    module = 'module;\n#include "holder.h"\nexport module m;\nexport inline int one() { return %s; }\n'
    project.write({**FILES, "m.cppm": module % 1, "a.cpp": "import m;\nint a = one();\n"})
    project.database(["m.cppm", "a.cpp"], ["-std=c++20"], require("clang++-19"))
    runs, first = verify(project)
    assert runs > 0 and first["verification"]["unitsPassed"] == 2
    assert verify(project) == (0, first)
    result = verify(project.write({"m.cppm": module.replace("one", "two") % 2}))[1]
    assert "a.cpp fails without the edits" in result["advice"][0]["reason"]
