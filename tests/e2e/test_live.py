"""Answers follow edits and changes on disk, with no file events from the editor."""

import json
import os
import random
import shutil
import signal
from pathlib import Path

import pytest
from client import RpcError
from conftest import Project, unix_only
from host import answered, is_absolute

FILES = {"src/main.cpp": '#include "a.h"\n#include "later/new.h"\n',
         "second/a.h": "int a;\n", "second/b.h": "int bb;\n"}


@pytest.fixture
def client(project):
    return project.write(FILES).database(flags=["-Ifirst", "-Isecond"]).editor("src/main.cpp")


def reads(client):
    return [path for path in client.ask("deps")["units"][0]["files"][1:] if not is_absolute(path)]


def wait_for_hover(client, line, text):
    """Asks again only when told to, as an editor does."""
    while text not in (hover := client.hover("src/main.cpp", line) or "") or "Updating" in hover:
        client.expect("workspace/codeLens/refresh")


def test_an_edit_refreshes_the_figures_and_closing_undoes_it(client):
    client.replace_lines("src/main.cpp", 1, 0, '#include "b.h"\n')
    assert "`second/a.h` pulls in" in client.hover("src/main.cpp", 2)  # At once, on its new line.
    wait_for_hover(client, 1, "would save 6 B")
    assert reads(client) == ["second/b.h", "second/a.h"]
    client.close_document("src/main.cpp")
    assert reads(client) == ["second/a.h"]


def test_the_editor_is_told_of_changes_on_disk(project, client):
    project.write({"second/a.h.tmp": "int longer;\n"})
    (project.root / "second/a.h.tmp").rename(project.root / "second/a.h")
    wait_for_hover(client, 1, "10 B of code")
    project.write({"first/a.h": ""})
    wait_for_hover(client, 1, "`first/a.h`")
    project.write({"second/later/new.h": ""})
    wait_for_hover(client, 2, "`second/later/new.h`")
    shutil.rmtree(project.root / "first")
    wait_for_hover(client, 1, "`second/a.h`")
    project.database(flags=["-Inowhere"])
    wait_for_hover(client, 1, "not found")


@unix_only
def test_changes_are_found_although_the_system_dropped_their_events(project, client):
    capacity = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
    noise = [project.root / "src/main.cpp", project.root / "second/b.h"]  # Equal events in a row would merge.
    client.settle()
    client.process.send_signal(signal.SIGSTOP)
    try:
        for event in range(2 * capacity):
            os.utime(noise[event % 2])
        project.write({"first/a.h": ""})
    finally:
        client.process.send_signal(signal.SIGCONT)
    assert reads(client) == ["first/a.h"]
    project.write({"first/a.h": '#include "b.h"\n'})
    assert reads(client) == ["first/a.h", "second/b.h"]


def test_a_buffer_outlasts_a_change_beneath_it(project, client):
    project.write({"src/main.cpp": '#include "b.h"\n'})
    assert reads(client) == ["second/a.h"]
    client.close_document("src/main.cpp")
    assert reads(client) == ["second/b.h"]


def test_a_file_that_only_an_unsaved_include_reads_is_watched(client, tmp_path):
    outside = tmp_path / "outside/far.h"
    outside.parent.mkdir()
    outside.write_text("")
    client.replace_lines("src/main.cpp", 1, 0, f'#include "{answered(outside)}"\n')
    client.settle()
    outside.write_text("int far;\n")
    wait_for_hover(client, 1, "7 B of code")


def test_a_broken_database_keeps_the_last_graph_and_says_so(project, client):
    project.write({"compile_commands.json": '[{"directory": '})
    assert "compile_commands.json" in client.expect("window/showMessage")["message"]
    assert reads(client) == ["second/a.h"]


def test_a_database_that_appears_is_loaded(project):
    client = project.write(FILES).editor("src/main.cpp")
    project.database(flags=["-Isecond"])
    (project.root / "build").mkdir()
    (project.root / "compile_commands.json").rename(project.root / "build/compile_commands.json")
    client.expect("includelens/statusChanged", lambda status: status.get("database", "").endswith(
        "build/compile_commands.json"))
    assert reads(client) == ["second/a.h"]


class RandomSession:
    """Random edits, saves and changes on disk, and a record of what they should amount to."""

    HEADERS = ["a.h", "b.h", "c.h", "sub/d.h"]
    SOURCES = ["src/one.cpp", "src/two.cpp", "src/three.cpp"]
    PATHS = SOURCES + [f"{folder}/{name}" for name in HEADERS for folder in ("first", "second", "src")]

    def __init__(self, project, seed):
        self.project, self.random, self.buffers = project, random.Random(seed), {}
        project.write({path: self.text() for path in self.PATHS if not path.startswith("first")})
        self.regenerate_database()
        self.client = project.editor()

    def line(self):
        header, macro = self.random.choice(self.HEADERS), self.random.choice("XY")
        return self.random.choice([
            f'#include "{header}"\n', f"#include <{header}>\n", f"#define {macro}\n", f"#undef {macro}\n",
            "\n", f"#ifdef {macro}\n#include <{header}>\n#endif\n", f"int v{self.random.randrange(9999)};\n"])

    def text(self):
        # To GCC, files with the same bytes and time are one file, and a fresh copy has other times.
        first = f"#pragma once // {self.random.random()}\n"
        return first + "".join(self.line() for _ in range(self.random.randrange(6)))

    def regenerate_database(self):
        folders = self.random.sample(["-Ifirst", "-Isecond"], 2)
        units = [(path, self.random.choice([[], ["-DX"]])) for path in self.random.sample(self.SOURCES, 2)]
        self.database = (units, folders)
        self.project.database(*self.database)

    def edit(self):
        path = self.random.choice(list(self.buffers) + self.random.sample(self.PATHS, 1))
        if path not in self.buffers:
            on_disk = self.project.root / path
            self.buffers[path] = on_disk.read_text() if on_disk.exists() else self.text()
            return self.client.open(path, self.buffers[path])
        lines = self.buffers[path].splitlines(keepends=True)
        at, count, text = self.random.randint(1, len(lines)), self.random.randrange(2), self.line()
        lines[at:at + count] = [text]
        self.buffers[path] = "".join(lines)
        self.client.replace_lines(path, at + 1, count, text)

    def save_or_close(self):
        for path in self.random.sample(list(self.buffers), min(1, len(self.buffers))):
            if self.random.randrange(2):
                self.project.write({path: self.buffers[path]})
            else:
                del self.buffers[path]
                self.client.close_document(path)

    def write(self):
        self.project.write({self.random.choice(self.PATHS): self.text()})

    def write_by_rename(self):
        path = self.random.choice(self.PATHS)
        self.project.write({path + "~": self.text()})
        (self.project.root / (path + "~")).rename(self.project.root / path)

    def delete(self):
        (self.project.root / self.random.choice(self.PATHS)).unlink(missing_ok=True)

    def move_folder(self):
        old, new = (self.project.root / name for name in self.random.sample(["first", "second", "aside"], 2))
        shutil.rmtree(new, ignore_errors=True)
        if old.exists():
            old.rename(new)

    def step(self):
        self.random.choice([self.edit] * 5 + [self.save_or_close, self.write] * 2 + [
            self.write_by_rename, self.delete, self.move_folder, self.regenerate_database])()

    def answers(self, client):
        def outcome(method, **params):
            try:
                return client.ask(method, **params)
            except RpcError as error:
                return error.code

        found = {method: outcome(method) for method in ("deps", "edges", "top", "status", "check")}
        for path in self.PATHS:
            found[f"who {path}"] = outcome("whoIncludes", file=path)
            found[f"cost {path}"] = outcome("cost", file=path)
        return json.loads(json.dumps(found).replace(answered(client.root), "ROOT"))

    def fresh_answers(self, root):
        """From a copy in which the buffers are saved, but for those whose file does not exist."""
        shutil.rmtree(root, ignore_errors=True)
        copy = Project(shutil.copytree(self.project.root, root)).database(*self.database)
        saved = {path: text for path, text in self.buffers.items() if (root / path).exists()}
        try:
            client = copy.write(saved).editor()
            for path in self.buffers.keys() - saved.keys():
                client.open(path, self.buffers[path])
            return self.answers(client)
        finally:
            copy.close()


@pytest.mark.parametrize("seed", range(int(os.environ.get("INCLUDELENS_SEEDS", 4))))
def test_any_edits_and_file_events_end_as_a_fresh_load_would(project, tmp_path, seed):
    session = RandomSession(project, seed)
    for _ in range(6):
        for _ in range(session.random.randint(1, 10)):
            session.step()
            if session.random.randrange(2):
                session.client.settle()
        live = session.answers(session.client)
        for question, answer in session.fresh_answers(tmp_path / "copy").items():
            assert live[question] == answer, question


def test_unbuilt_files_find_a_generated_header_again_once_the_build_folder_is_remade(project):
    generated = {"build/made/config.h": "#define X 1\n"}
    project.write({**generated, "a.cpp": '#include "config.h"\n', "unbuilt.cpp": '#include "config.h"\n',
                   ".gitignore": "build\n"})
    client = project.database(["a.cpp"], flags=["-Ibuild/made"]).editor()
    before = client.ask("whoIncludes", file="build/made/config.h")
    assert "unbuilt.cpp" in json.dumps(before)
    shutil.rmtree(project.root / "build")
    client.settle()
    project.write(generated)
    assert client.ask("whoIncludes", file="build/made/config.h") == before
