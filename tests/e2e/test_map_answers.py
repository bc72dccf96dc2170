"""Answers from Doxygen's maps, and how their paths are resolved to a workspace."""

import csv
from pathlib import PurePath

import pytest
from conftest import shared_data


def graph(root, *edges):
    """An include graph as Doxygen writes it in DOT. Node 1 is `root`."""
    numbers = {path: number for number, path in enumerate(dict.fromkeys([root, *sum(edges, ())]), 1)}
    lines = [f'digraph "{root}"', "{"]
    for path, number in numbers.items():
        link = f',URL="${page(path)}.html"' if number > 1 else ""
        lines.append(f'  Node{number} [label="{path}"{link}];')
    lines += [
        f"  Node{numbers[includer]} -> Node{numbers[included]} [color=blue];" for includer, included in edges
    ]
    return {f"html/{page(root)}__incl.dot": "\n".join([*lines, "}", ""])}


def page(path):
    return PurePath(path).name.replace(".", "_8")


def edges_of(project, *flags):
    return {(edge["from"], edge["to"]) for edge in project.json("edges", *flags)["edges"]}


@pytest.mark.parametrize(
    "workspace, resolved",
    [
        (["src/a.cpp", "inc/b.h"], ("src/a.cpp", "inc/b.h")),
        (["copy/src/a.cpp", "other/a.cpp", "inc/b.h"], ("copy/src/a.cpp", "inc/b.h")),
        (["x/src/a.cpp", "y/src/a.cpp", "x/b.h", "y/b.h"], ("/elsewhere/src/a.cpp", "b.h")),
    ],
)
def test_map_paths_are_resolved_by_unique_suffix(project, workspace, resolved):
    project.write(dict.fromkeys(workspace, "")).write(
        graph("/elsewhere/src/a.cpp", ("/elsewhere/src/a.cpp", "b.h"))
    )
    assert edges_of(project, "--maps", "html") == {resolved}


def test_current_lines_overrule_discovered_maps(project):
    project.write({"a.cpp": '#include "b.h"\n#include "new.h"\n', "b.h": "", "gone.h": "", "new.h": ""})
    project.write(graph("a.cpp", ("a.cpp", "b.h"), ("a.cpp", "gone.h")))
    assert project.json("edges")["edges"] == [
        {"from": "a.cpp", "line": 1, "to": "b.h", "origin": "map"},
        {"from": "a.cpp", "line": 2, "to": "new.h", "origin": "text"},
    ]
    assert project.json("who", "gone.h")["files"] == []
    assert edges_of(project, "--maps", "html") == {("a.cpp", "b.h"), ("a.cpp", "gone.h")}


def test_explicit_maps_load_a_database_only_when_told(project):
    project.write({"a.cpp": ""}).database().write(graph("x.cpp", ("x.cpp", "y.h")))
    counts = [
        project.json("status", *flags) for flags in ([], ["--maps", "html"], ["--maps", "html", "-p", "."])
    ]
    assert [(status["maps"], status["units"]) for status in counts] == [(0, 1), (1, 0), (1, 1)]


def test_an_untruncated_map_can_say_no(project):
    project.write(graph("a.cpp", ("a.cpp", "b.h"))).write(graph("c.cpp", ("c.cpp", "d.h")))
    assert project.json("why", "a.cpp", "d.h", "--maps", "html")["reaches"] is False
    assert project.json("why", "a.cpp", "b.h", "--maps", "html")["chains"] == [
        [{"path": "a.cpp"}, {"path": "b.h"}]
    ]


def test_the_seeds_name_who_pulls_in_a_header(project):
    result = project.json("who", "Types.hpp", "--maps", shared_data("seeds"))
    direct = {PurePath(file["path"]).name: file["direct"] for file in result["files"]}
    assert (
        direct.items()
        >= {
            "ISerializer.hpp": True,
            "TfLiteParser.hpp": True,
            "ModelAccuracyChecker.hpp": True,
            "FillLayer.hpp": None,
            "GatherNdLayer.hpp": None,
        }.items()
    )
    assert result["complete"] is False


def test_the_seeds_prove_reach_without_a_route(project):
    question = ["why", "FillLayer.hpp", "Types.hpp", "--maps", shared_data("seeds")]
    result = project.json(*question)
    assert (result["reaches"], result["chains"]) == (True, [])
    assert "by an unknown route" in project.run(*question).stdout
    assert project.json("includes", "FillLayer.hpp", "--maps", shared_data("seeds"))["unnamed"] > 0


def test_the_seeds_give_only_true_edges(project):
    def names(*paths):
        return tuple(PurePath(path).name for path in paths)

    with shared_data("doxygen/seeds-truth.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    truth = {names(row["includer_label"], row["included_label"]) for row in rows}
    found = {names(*edge) for edge in edges_of(project, "--maps", shared_data("seeds"))}
    assert len(found) >= 25 and found <= truth


def truth_in(folder):
    return {
        tuple(line.split("\t")) for line in (folder / "truth.tsv").read_text(encoding="utf-8").splitlines()
    }


def test_edgeless_maps_give_exactly_the_true_edges(project):
    folder = shared_data("doxygen/armnn-edgeless")
    assert edges_of(project, "--maps", folder) == truth_in(folder)


def test_no_dialect_gives_a_wrong_edge(project):
    tiny = shared_data("doxygen/tiny")
    truth = truth_in(tiny)
    for dialect in filter(lambda path: path.is_dir(), tiny.iterdir()):
        found = edges_of(project, "--maps", dialect)
        assert found, dialect.name
        for edge in found:
            assert any(
                all(f"/{whole}".endswith(f"/{part}") for whole, part in zip(true, edge)) for true in truth
            ), dialect.name


def test_a_daemon_finds_maps_that_appear_in_an_ignored_folder(project):
    client = project.write({"a.cpp": "", ".gitignore": "html/\n"}).daemon().connect()
    assert client.ask("status")["maps"] == 0
    (project.root / "html").mkdir()
    assert client.ask("status")["maps"] == 0
    project.write(graph("a.cpp", ("a.cpp", "b.h")))
    assert client.ask("status")["maps"] == 1
