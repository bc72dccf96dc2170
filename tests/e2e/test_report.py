"""The HTML report, in a real browser."""

import resource
import signal

import pytest
from browser import Browser
from conftest import require
from test_diff import commit
from test_measure import FILES as TIMED
from test_measure import leave_traces

HOSTILE = "x</script><img src=x onerror=alert(1)><!--&amp;.h"


def code(size):
    return "x" * (size - 1) + ";\n"


SHOP = {
    "app/a.cpp": '#include "lib/api.h"\n' + code(10),
    "app/b.cpp": '#include "lib/small.h"\n#include "lib/api.h"\n' + code(10),
    "lib/api.h": '#pragma once\n#include "big.h"\n' + code(100),
    "lib/big.h": "#pragma once\n" + code(4000),
    "lib/small.h": "#pragma once\n" + code(780),
}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(require("chromium"), tmp_path_factory.mktemp("chromium"))
    yield started
    started.close()


@pytest.fixture
def show(project, browser):
    def show_report(files, scheme="light"):
        project.write(files).database(flags=["-I.", "-nostdinc"]).run("report", "-o", "report.html")
        browser.open(project.root / "report.html", scheme)
        return browser

    yield show_report
    assert browser.seen("Runtime.exceptionThrown") == []
    assert browser.seen("Log.entryAdded") == []
    assert len(browser.seen("Network.requestWillBeSent")) == 1, "the page loads something else"


def test_tables_rank_sort_and_search(show):
    page = show(SHOP)
    assert page.texts("#totals dd") == ["2", "5", "9.0 kB"]
    assert page.texts("#headers tbody tr:first-child td") == ["lib/api.h", "2", "200 B", "8.2 kB", "91.1%"]
    assert page.texts("#lines tr:first-child td") == ["lib/api.h:2", "lib/big.h", "2", "8.0 kB", "88.9%"]

    page.click("#headers th:nth-child(3) button")
    assert page.texts("#headers td:first-child") == ["lib/big.h", "lib/small.h", "lib/api.h"]
    page.click("#headers th:nth-child(3) button")
    assert page.texts("#headers td:first-child") == ["lib/api.h", "lib/small.h", "lib/big.h"]
    page.type("#lines input", "B.CPP api")
    assert page.texts("#lines td:first-child") == ["app/b.cpp:2"]


def test_timings_and_history_add_columns_and_a_table(show, project, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    leave_traces(commit(project, TIMED).database(flags=["-I.", "-nostdinc"])).run("measure")
    page = show({".ninja_log": "0\t12000\t1\tunit0.o\t1\n0\t8000\t1\tunit1.o\t2\n"})
    assert page.texts("#headers tbody tr:nth-child(2) td")[-2:] == ["≈4.0 s", "20.0%"]
    assert page.texts("#hotspots tbody tr:first-child td")[:3] == ["slow.h", "1", "2"]


def test_a_click_shows_chains(show):
    page = show(SHOP)
    page.click("#headers tbody tr:nth-child(2)")
    assert page.texts("#details h2") == ["lib/big.h"]
    assert page.texts("#details ol li") == ["app/a.cpp:1", "lib/api.h:2", "lib/big.h"]
    page.click("#details ol li:nth-child(2) button")
    assert page.texts("#details ol li") == ["app/a.cpp:1", "lib/api.h", "app/b.cpp:2", "lib/api.h"]


def test_treemap_areas_follow_code_and_folders_open(show):
    page = show(SHOP)
    page.click('.tile[title^="lib\\a"]')
    assert page.texts("#crumbs button") == ["Whole build", "lib"]
    shares = page.evaluate("""{
        const area = (e) => e.getBoundingClientRect().width * e.getBoundingClientRect().height;
        [...document.querySelectorAll(".tile")].map((e) => area(e) / area(e.parentNode)) }""")
    assert shares == pytest.approx([8000 / 8980, 780 / 8980, 200 / 8980], rel=0.01)
    page.click('.tile[title^="lib/small.h"]')
    assert page.texts("#details h2") == ["lib/small.h"]


def test_long_tables_are_drawn_in_parts_but_searched_whole(show):
    headers = {f"h{size}.h": code(size) for size in range(10, 210)}
    page = show({"a.cpp": "".join(f'#include "{name}"\n' for name in headers), **headers})
    assert len(page.texts("#headers tbody tr")) == 15
    page.click("#headers .more")
    assert len(page.texts("#headers tbody tr")) == 115
    page.type("#headers input", "h11.h")
    assert page.texts("#headers td:first-child") == ["h11.h"]


def test_theme_follows_the_system_and_the_button(show):
    page = show(SHOP, "dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(13, 17, 23)"
    page.click("#theme")
    assert page.evaluate(background) == "rgb(246, 248, 250)"


def test_file_names_stay_text(show):
    page = show({"a.cpp": f'#include "{HOSTILE}"\n', HOSTILE: code(50)})
    assert page.texts("#headers td:first-child") == [HOSTILE]
    assert page.texts("#details h2") == [HOSTILE]
    assert page.texts("img") == []


def test_inexact_units_are_admitted(show):
    page = show({"a.cpp": '#include "missing.h"\n'})
    assert page.texts("#warning:not([hidden])")[0].startswith("1 translation unit could not be scanned exactly")


def test_a_failed_report_leaves_the_old_one(project):
    project.write({"a.cpp": "", "report.html": "old"})
    assert "compile_commands.json" in project.run("report", "-o", "report.html", status=2).stderr
    assert (project.root / "report.html").read_text() == "old"


def test_a_write_that_fails_part_way_leaves_the_old_report(project):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    project.write({"a.cpp": "", "out/report.html": "old"}).database()
    assert "too large" in project.run("report", "-o", "out/report.html", status=2, preexec_fn=limit_file_size).stderr
    assert {path.name: path.read_text() for path in (project.root / "out").iterdir()} == {"report.html": "old"}


def test_the_output_keeps_its_link_and_its_mode_and_may_be_a_pipe(project):
    project.write({"a.cpp": "", "real.html": "old"}).database()
    real, link = project.root / "real.html", project.root / "link.html"
    real.chmod(0o640)
    link.symlink_to(real)
    project.run("report", "-o", link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert project.run("report", "-o", "/dev/stdout").stdout == real.read_text() != "old"
