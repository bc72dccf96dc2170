"""Usage, output, settings and manuals."""

import json
import os
import pty
import re
import subprocess

import pytest
from conftest import PROGRAM, require, run


@pytest.fixture
def built(project):
    return project.write({"a.cpp": '#include "b.h"\n', "b.h": ""}).database()


def commands():
    listing = run("--help").stdout.partition("\nOptions:\n")[0]
    return re.findall(r"^  ([a-z-]+)", listing, re.MULTILINE)


def test_the_bare_program_groups_its_commands_by_job():
    groups = dict(re.findall(r"^(\S.*):\n((?:  .*\n)+)", run(status=2).stderr, re.MULTILINE))
    assert list(groups)[:2] == ["See what includes cost", "Make the build faster"]
    assert groups["See what includes cost"].startswith("  top ")
    assert "  check " in groups["Guard it in CI"]


def test_the_manual_describes_a_result_as_the_method_gives_it(built):
    manual = {entry["command"]: entry for entry in json.loads(run("man", "--json").stdout)["commands"]}
    assert list(manual) == commands()
    shape, answer = manual["top"]["result"], built.json("top")
    assert set(answer) == {key for key in shape if not key.endswith("?")}
    assert set(answer["build"]) | {"seconds?"} == set(shape["build"])
    assert (shape["units"], shape["headers"][0]["path"]) == ("number", "string")


def test_every_command_has_help_and_a_part_of_the_manual():
    page = run("man").stdout.replace("\\-", "-")
    assert {"who", "what-if", "serve", "query"} <= set(commands())
    for command in commands():
        assert f"Usage: includelens {command}" in run(command, "--help").stdout
        assert f".SS \\&{command}" in page
    assert re.fullmatch(r"includelens \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "Usage:"),
        (["whoo", "b.h"], "did you mean 'who'?"),
        (["who"], "FILE is missing"),
        (["who", "a.cpp", "b.h"], "unexpected argument 'b.h'"),
        (["who", "b.h", "--jsno"], "did you mean '--json'?"),
        (["top", "--limit", "many"], "--limit needs a whole number"),
        (["top", "-j", "-1"], "--jobs"),
        (["top", "--color", "allways"], "did you mean 'always'?"),
        (["top", "--root", "absent"], "is not a folder"),
        (["top", "-p", "absent"], "absent"),
        (["edges", "--maps", "absent"], "absent"),
        (["edges", "--socket", "absent"], "absent"),
        (["query", "whoInclude"], "did you mean 'whoIncludes'?"),
        (["query", "status", "{"], "not JSON"),
        (["query", "status", "[" * 50_000], "nested too deeply"),
        (["query", "whoIncludes"], "'file' is required"),
        (["query", "whoIncludes", '{"file": 3}'], "'file' must be a string"),
        (["query", "top", '{"limit": -1}'], "'limit' must be a whole number"),
    ],
    ids=lambda value: " ".join(value)[:30] if isinstance(value, list) else "",
)
def test_bad_usage_is_explained(built, words, message):
    done = built.run(*words, status=2)
    assert message in done.stderr and done.stdout == ""


def test_an_empty_folder_is_no_usable_input(project):
    assert "no compile database" in project.run("edges", status=2).stderr
    assert project.json("status", status=2)["files"] == 0


def test_options_go_before_or_after_the_command(built):
    after = run("who", "b.h", "--root", built.root, "-j1", "--json").stdout
    assert run("--root", built.root, "--json", "who", "b.h").stdout == after


def test_deps_tells_an_unread_file_from_an_unknown_one(built):
    built.write({"lone.h": ""})
    assert built.json("deps", "lone.h") == {"units": []}
    assert "did you mean lone.h" in built.run("deps", "lome.h", status=2).stderr


def test_a_daemon_does_not_answer_for_another_root(built, tmp_path):
    built.daemon()
    ask = ["status", "--socket", built.socket_path(), "--root"]
    assert built.json(*ask, built.root)["root"] == str(built.root)
    assert "this daemon's root is" in built.run(*ask, tmp_path, status=2).stderr


def test_a_daemon_gives_the_same_text_and_errors(built):
    built.daemon()
    for words in (["who", "b.h"], ["why", "a.cpp", "b.h"], ["cost", "a.cpp"], ["top"], ["who", "c.h"]):
        here, there = (
            built.run(*words, *where, status=None) for where in ([], ["--socket", built.socket_path()])
        )
        assert (here.stdout, here.stderr, here.returncode) == (there.stdout, there.stderr, there.returncode)


@pytest.mark.parametrize(
    "environment, coloured", [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_is_for_terminals(built, environment, coloured):
    ours, theirs = pty.openpty()
    subprocess.run(
        [PROGRAM, "who", "b.h"],
        cwd=built.root,
        stdout=theirs,
        check=True,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_file_names_cannot_drive_the_terminal(project):
    project.write(
        {
            "\x1b[2J\u202e.cpp": '#include "b.h"\n',
            os.fsdecode(b"gr\xf6\xdfe.cpp"): '#include "b.h"\n',
            "b.h": "",
        }
    )
    text = project.run("who", "b.h").stdout
    assert "\\x1b[2J\\u202e.cpp:1" in text and "gr\\xf6\\xdfe.cpp:1" in text
    assert len(project.json("who", "b.h")["files"]) == 2


def test_a_full_disk_is_an_error(built):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [PROGRAM, "deps"], cwd=built.root, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode == 2 and "cannot write" in done.stderr


@pytest.mark.parametrize(
    "typed, offered",
    [
        ("wh", "what-if who why"),
        ("who --dir", "--direct"),
        ("top --color a", "auto always"),
        ("completions z", "zsh"),
    ],
)
def test_bash_completes(typed, offered):
    script = (
        run("completions", "bash").stdout
        + f"""
        COMP_WORDS=(includelens {typed}); COMP_CWORD={len(typed.split())}
        _includelens; echo "${{COMPREPLY[*]}}" """
    )
    assert (
        subprocess.run([require("bash"), "-c", script], capture_output=True, text=True).stdout.strip()
        == offered
    )


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("latin-1"),
    ],
)
def test_the_project_file_names_the_database(built, encode):
    (built.root / "else where").mkdir()
    (built.root / "compile_commands.json").rename(built.root / "else where/compile_commands.json")
    built.write({".includelens.toml": encode('# größe\ncompileCommands = "else where"\njobs = 1\n')})
    status = built.json("status")
    assert (status["units"], status["problems"]) == (1, [])


@pytest.mark.parametrize(
    "setting, message",
    [
        ('compile_commands = "."', "did you mean 'compileCommands'?"),
        ('jobs = "two"', "must be a whole number"),
        ("maps = [1]", "must be a string or a list of strings"),
        ('queryDriver = ["/**"]', "a project may not set it"),
        ('root = "/"', "a project may not set it"),
        ("maps = [", "the file is ignored"),
    ],
)
def test_a_bad_setting_is_reported_and_the_rest_goes_on(built, setting, message):
    built.write({".includelens.toml": f"\n{setting}"})
    [problem] = built.json("status")["problems"]
    assert (problem["path"], problem["line"]) == (".includelens.toml", 2) and message in problem["message"]
    assert message in built.run("who", "b.h").stderr


@pytest.mark.parametrize(
    "start, piece, count, message",
    [("", "a.", 9_999, "unknown setting"), ("", "a.", 300_000, "limit"), ("a = ", "[", 300_000, "depth")],
)
def test_deep_nesting_in_the_project_file_is_survived(built, start, piece, count, message):
    built.write({".includelens.toml": start + piece * count + "a = 1"})
    assert message in built.json("status")["problems"][0]["message"]
