"""`measure`, with real compilers. Exact figures come from traces that the tests write themselves."""

import json
import os
import subprocess

import pytest
from cmake_projects import NEW_TOOLS
from conftest import conda_folder, require
from test_advise import tree
from test_diff import commit
from test_toolchains import install

ONCE = "#pragma once\n"
SLOW = ONCE + ("constexpr long spin(long n) { long sum = 0; for (long i = 0; i < n; ++i) sum += i; return sum; }\n"
               + "".join(f'static_assert(spin({60000 + i}) > 0, "");\n' for i in range(4)))
FILES = {"slow.h": SLOW, "large.h": ONCE + f"extern int {'x' * 20000};\n",
         "a.cpp": '#include "large.h"\n#include "slow.h"\n', "b.cpp": '#include "slow.h"\n'}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def event(name, start, length, detail=""):
    return {"name": name, "ph": "X", "ts": start * 1000, "dur": length * 1000, "args": {"detail": detail}}


def leave_traces(project):
    """slow.h takes 2 s, large.h 0.1 s and each source 0.5 s."""
    traces = {"unit0.json": [event("Source", 0, 100, "./large.h"), event("Source", 100, 2000, "./slow.h"),
                             event("Frontend", 0, 2600)],
              "unit1.json": [event("Source", 0, 2000, "./slow.h"), event("Frontend", 0, 2500)]}
    return project.write({name: json.dumps({"traceEvents": events}) for name, events in traces.items()})


@pytest.fixture
def timed(project):
    leave_traces(project.write(FILES).database(flags=["-nostdinc"])).run("measure")
    return project


def seconds_by_header(project):
    return {header["path"]: header["saves"].get("seconds") for header in project.json("top")["headers"]}


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_a_small_slow_header_outranks_a_large_one(project, compiler):
    require("clang++-19")
    project.write(FILES).database(flags=["-std=c++17", "-Werror"], compiler=require(compiler))
    untouched = tree(project)
    result = project.json("measure")
    assert (result["scaledByBytes"], result["skipped"]) == ([], [])
    assert result["coverage"] > 0.99 and tree(project) == untouched
    assert [header["path"] for header in project.json("top")["headers"]] == ["large.h", "slow.h"]
    assert [header["path"] for header in project.json("top", "--by", "seconds")["headers"]] == ["slow.h", "large.h"]


def test_flags_that_only_gcc_takes_do_not_prevent_a_trace(project):
    require("clang++-19")
    project.write(FILES).database(flags=["-fno-gnu-unique", "-fconcepts-diagnostics-depth=2"])
    assert project.json("measure")["scaledByBytes"] == []


def test_a_unit_that_clang_rejects_is_scaled_by_bytes_and_says_so(project):
    require("clang++-19")
    project.write({**FILES, "large.h": FILES["large.h"] + "#ifdef __clang__\n#error GCC only\n#endif\n"})
    project.database(["a.cpp"])
    assert "shared out by bytes, which is rough. a.cpp: Clang failed" in project.run("measure").stdout
    seconds = seconds_by_header(project)
    assert seconds["large.h"] > seconds["slow.h"] > 0


@pytest.mark.parametrize("compiler", ["clang++-19", "new clang++"])
def test_an_instantiation_is_charged_to_the_header_that_asks_for_it(project, compiler):
    calls = "".join(f"Spin<{60000 + number}>().run() + " for number in range(4))
    project.write({"spin.h": SLOW.split("static_assert")[0] +
                   "template <long N> struct Spin {\n  static_assert(spin(N / 100) > 0);\n"
                   "  long run() { constexpr long n = spin(N); return n; }\n};\n",
                   "user.h": ONCE + f"inline long use() {{ return {calls}0; }}\n",
                   "a.cpp": '#include "spin.h"\n#include "user.h"\n'})
    path = conda_folder(NEW_TOOLS) / "clang++" if "new" in compiler else require(compiler)
    project.database(flags=["-std=c++17"], compiler=str(path))
    trust = ["--query-driver", path]
    project.run("measure", *trust)
    top = project.json("top", "--by", "seconds", *trust)
    assert top["headers"][0]["path"] == "user.h"
    assert top["headers"][0]["saves"]["seconds"] > top["build"]["seconds"] / 2


def test_the_traces_of_a_real_build_are_read_until_a_file_changes(project):
    project.write(FILES).database(["a.cpp"], ["-std=c++17", "-ftime-trace"], require("clang++-19"))
    [entry] = json.loads((project.root / "compile_commands.json").read_text())
    subprocess.run(entry["arguments"], cwd=project.root, check=True)
    assert project.json("measure")["unitsFromBuild"] == 1
    assert project.json("top", "--by", "seconds")["headers"][0]["path"] == "slow.h"
    later = (project.root / "unit0.json").stat().st_mtime + 1
    os.utime(project.root / "slow.h", (later, later))
    assert project.json("measure")["unitsFromBuild"] == 0


def test_every_size_and_saving_gains_seconds(timed):
    assert seconds_by_header(timed) == pytest.approx({"slow.h": 4, "large.h": 0.1}, abs=1e-4)
    assert timed.json("what-if", "a.cpp:2")["saves"]["seconds"] == pytest.approx(2, abs=1e-4)
    assert timed.json("advise")["saves"]["seconds"] > 0
    assert "20.0 kB (≈100 ms)" in timed.run("cost", "a.cpp").stdout
    timed.write({"b.cpp": '#include "slow.h"\n#include "slow.h"\n'})
    assert [line["saves"]["seconds"] for line in timed.json("cost", "b.cpp")["includes"]] == [0, 0]


def test_a_whole_ninja_log_is_reported_and_divides_nothing(timed):
    timed.write({".ninja_log": "# ninja log v5\n0\t12000\t1\tunit0.o\t1\n"})
    assert "buildSeconds" not in timed.json("top")
    without_log = timed.run("top").stdout
    timed.write({".ninja_log": "# ninja log v5\n0\t12000\t1\tunit0.o\t1\n0\t8000\t1\tunit1.o\t2\n"})
    assert timed.run("top").stdout == without_log
    assert timed.json("top")["buildSeconds"] == 20


def test_diff_shows_seconds_and_judges_by_bytes(project):
    commit(project, {**FILES, "a.cpp": '#include "large.h"\n'})
    leave_traces(project.write(FILES).database(flags=["-nostdinc"])).run("measure")
    text = project.run("diff", "--base", "HEAD", "--max-growth", "5%").stdout
    assert "It adds ≈2.0 s." in text and "within the allowed growth" in text


def test_timings_hold_only_for_the_same_contents_and_flags(timed):
    timed.write({"slow.h": SLOW})
    assert seconds_by_header(timed)["slow.h"] == pytest.approx(4, abs=1e-4)
    timed.write({"large.h": FILES["large.h"].replace("xx", "yy")})
    assert seconds_by_header(timed)["large.h"] != pytest.approx(0.1, abs=1e-2)
    timed.database(flags=["-nostdinc", "-DOTHER"])
    assert seconds_by_header(timed) == {"slow.h": None, "large.h": None}
    assert "run `includelens measure` again" in timed.run("top").stderr


@pytest.mark.parametrize("text, cause", [
    ("", "damaged"), ('{"version": 1, "files": [{"path": 3}]}', "damaged"), ("[" * 100000, "damaged"),
    ('{"version": 2}', "it has version 2")], ids=["empty", "mistyped", "cut off", "newer"])
def test_an_unusable_file_is_ignored_with_a_warning(timed, cache, text, cause):
    [file] = cache.glob("includelens/timings/*")
    file.write_text(text)
    done = timed.run("top")
    assert cause in done.stderr and "≈" not in done.stdout
    timed.run("check")
    timed.run("measure")
    assert timed.run("top").stderr == ""


def test_a_running_server_picks_the_timings_up(project):
    leave_traces(project.write(FILES).database(flags=["-nostdinc"]))
    client = project.editor("a.cpp")
    assert "≈" not in client.hover("a.cpp", 2)
    client.inbox.clear()
    project.run("measure")
    client.expect("includelens/figuresChanged")
    client.settle()
    assert "of code (≈2.0 s)" in client.hover("a.cpp", 2)
    client.replace_lines("a.cpp", 1, 1, "\n")
    client.settle()
    assert "of code (≈2.0 s)" in client.hover("a.cpp", 2)


def test_what_cannot_be_timed_is_an_error_with_its_cause(project, cache):
    project.write({"a.cpp": "not code\n"}).database()
    assert "run `includelens measure` first" in project.run("top", "--by", "seconds", status=2).stderr
    assert "a.cpp: its compiler failed" in project.run("measure", status=2).stderr
    assert "budget must be" in project.run("measure", "--budget", "0", status=2).stderr
    assert not cache.exists()


def test_an_untrusted_compiler_is_not_run(project):
    project.write({**FILES, "tools/g++": '#!/bin/sh\ntouch ran\nexec g++ "$@"\n'}).database(compiler="tools/g++")
    (project.root / "tools/g++").chmod(0o755)
    assert "no unit could be timed" in project.run("measure", status=2).stderr
    assert not (project.root / "ran").exists()


def test_the_budget_ends_a_compiler_that_hangs(project, tmp_path):
    require("clang++-19")
    hanging = install(tmp_path / "bin/clang++", 'case "$*" in *-w*) exec sleep 600;; esac\nexec clang++-19 "$@"')
    project.write(FILES).database(compiler=str(hanging))
    done = project.run("measure", "--budget", "1", "--query-driver", hanging, status=2)
    assert "no unit was compiled within 1 s" in done.stderr
