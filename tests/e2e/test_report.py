"""The HTML report, in a real browser."""

import resource
import signal

import pytest
from browser import Browser
from conftest import Project, require
from firefox import Firefox
from test_diff import commit, git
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
    def show_report(files, scheme="light", width=1440):
        project.write(files).database(flags=["-I.", "-nostdinc", "-isystem", "../system"])
        project.run("report", "-o", "report.html")
        browser.open(project.root / "report.html", scheme, width)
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
    page.type("#search", "B.CPP api")
    assert page.texts("#lines td:first-child") == ["app/b.cpp:2"]


def test_timings_and_history_add_columns_and_a_table(show, project, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    leave_traces(commit(project, TIMED).database(flags=["-I.", "-nostdinc"])).run("measure")
    page = show({".ninja_log": "0\t12000\t1\tunit0.o\t1\n0\t8000\t1\tunit1.o\t2\n"})
    assert page.texts("#headers tbody tr:nth-child(2) td")[-2:] == ["≈4.0 s", "78.4%"]  # Wall times do not count.
    assert page.texts("#hotspots tbody tr:first-child td")[:3] == ["slow.h", "1", "2"]
    assert page.texts("#hotspots th[aria-sort]") == ["Time"]
    page.click("#headers tbody tr:nth-child(2)")
    assert page.texts("#details dd")[-1].endswith(", ≈4.0 s")


def test_a_click_shows_chains(show):
    page = show(SHOP)
    page.click("#headers tbody tr:nth-child(2)")
    assert page.texts("#details h2") == ["lib/big.h"]
    assert page.texts("#details ol li") == ["app/a.cpp:1", "lib/api.h:2", "lib/big.h"]
    page.click("#details ol li:nth-child(2) button")
    assert page.texts("#details ol li") == ["app/a.cpp:1", "lib/api.h", "app/b.cpp:2", "lib/api.h"]


def test_a_chain_is_the_one_that_the_compiler_takes_and_counts_the_units_that_take_it(show):
    page = show({"a.cpp": '#include "outer.h"\n#include "inner.h"\n', "b.cpp": '\n#include "outer.h"\n',
                 "c.cpp": '#include "inner.h"\n', "outer.h": '#include "inner.h"\n',
                 "inner.h": '#pragma once\n#include "big.h"\n', "big.h": code(100)})
    page.type("#search", "big.h")
    page.press("Enter")
    assert page.texts("#details ol li") == ["a.cpp:1", "outer.h:1", "inner.h:2", "big.h"]
    assert page.texts("#details .hint") == ["In 3 of 3 units at the last include below, and in 2 by this whole chain:"]


def test_the_page_opens_with_the_best_steps(show, project):
    sources = {f"u{number}.cpp": f'#include "mid.h"\nint u{number}() {{ return mid(); }}\n' for number in range(4)}
    page = show({**sources, "mid.h": '#pragma once\n#include "big.h"\nint mid();\n',
                 "big.h": "#pragma once\n" + "".join(f"int spare{number}();\n" for number in range(900))})
    assert page.texts("#ranking code") == ["includelens advise --verify --diff | git apply"]
    assert page.texts("#ranking strong") == [project.run("advise").stdout.split("edits save ")[1][:7]]
    assert page.evaluate('document.querySelector("#ranking").getBoundingClientRect().bottom') < 400


def test_a_mistake_in_the_settings_for_advice_costs_only_the_steps(show):
    page = show({**SHOP, ".includelens.toml": '[advise]\nignore = ["nowhere"]\n'})
    assert "nowhere" in page.texts("#about-steps")[0] and page.texts("#headers tbody tr")


def test_a_shallow_clone_is_admitted(browser, project, tmp_path):
    git(commit(project, SHOP), "clone", "--depth=1", project.root.as_uri(), tmp_path / "clone")
    Project(tmp_path / "clone").database(flags=["-I."]).run("report", "-o", "report.html")
    browser.open(tmp_path / "clone/report.html")
    assert "shallow clone" in browser.texts("#hotspots:not([hidden]) .hint")[0]


def test_treemap_areas_follow_code_and_folders_open(show):
    page = show(SHOP)
    page.click('.tile[title^="lib/\\a"]')
    assert page.texts("#crumbs button") == ["Whole build", "lib"]
    shares = page.evaluate("""{
        const area = (e) => e.getBoundingClientRect().width * e.getBoundingClientRect().height;
        [...document.querySelectorAll(".tile")].map((e) => area(e) / area(e.parentNode)) }""")
    assert shares == pytest.approx([8000 / 8980, 780 / 8980, 200 / 8980], rel=0.01)
    page.click('.tile[title^="lib/small.h"]')
    assert page.texts("#details h2") == ["lib/small.h"]


WITH_LIBRARY = {
    "app/main.cpp": '#include "own.h"\n#include <vector>\n' + code(10),
    "app/own.h": "#include <vector>\n" + code(40),
    "../system/vector": "#pragma once\n#include <bits/stl_algo.h>\n" + code(1250),
    "../system/bits/stl_algo.h": code(900_000),
}


def tiles(page):
    """Maps each tile's path to its width and its explanation."""
    return page.evaluate("""Object.fromEntries([...document.querySelectorAll(".tile")].map(
        (tile) => [tile.title.split("\\n")[0], [tile.offsetWidth, tile.title]]))""")


def focused(page, what="textContent"):
    return page.evaluate(f"document.activeElement.{what}")


def test_external_code_is_charged_to_the_file_that_brings_it_in(show):
    page = show(WITH_LIBRARY)
    assert not [path for path in tiles(page) if "system" in path]
    assert "901.3 kB, 100.0% of the build\n901.2 kB of it is external" in tiles(page)["app/own.h"][1]
    page.click("#external")
    assert any(path.endswith("stl_algo.h") for path in tiles(page))
    assert tiles(page)["app/"][0] >= 10


def test_the_smallest_files_share_a_tile_that_opens(show):
    small = {f"h{number}.h": code(2) for number in range(50)}
    page = show({"a.cpp": "".join(f'#include "{name}"\n' for name in small) + code(900_000), **small})
    page.click('.tile[title^="50 smaller"]')
    assert set(tiles(page)) == set(small)


@pytest.mark.parametrize("query, table, expected", [
    ("stl_algo.h", "files", ["stl_algo.h"]), ("<vector>", "files", ["vector"]),
    ("#include <vector>", "lines", ["main.cpp:2", "own.h:1"]), ("main.cpp:2", "lines", ["main.cpp:2"]),
    ("vector:2", "external-lines", ["vector:2"]), ("/home/me/shop/app/own.h:1", "lines", ["own.h:1"]),
    ("C:\\shop\\app\\own.h", "files", ["own.h"])])
def test_search_finds_every_file_and_lines_as_they_are_shown(show, query, table, expected):
    page = show(WITH_LIBRARY)
    page.type("#search", query)
    assert sorted(page.texts(f"#{table}:not([hidden]) td:first-child .name")) == expected
    page.type("#search", query + " nothing")
    assert page.texts("section:not([hidden])") == [] and page.texts("#nothing") == ["No file or line matches."]


def test_figures_are_rounded_as_top_rounds_them(show, project):
    page = show({"a.cpp": '#include "tie.h"\n#include "bit.h"\n' + code(997_950),
                 "tie.h": code(1250), "bit.h": code(800)})
    assert page.texts("#headers td:nth-last-child(-n + 2)") == ["1.2 kB", "0.1%", "800 B", "0.1%"]
    assert project.run("top").stdout.split()[-10:] == "1.2 kB 0.1% 1 tie.h 800 B 0.1% 1 bit.h".split()


def test_the_rest_of_a_list_unfolds(show):
    page = show({**{f"u{number}.cpp": '#include "h.h"\n' for number in range(11)}, "h.h": code(9)})
    page.click("#details ul li:last-child button")
    assert len(page.texts("#details ul .file")) == 11 and focused(page) == page.texts("#details ul .file")[8]


def test_the_keyboard_reaches_everything_and_keeps_its_place(show):
    page = show(SHOP)
    page.press("Tab")
    assert focused(page, "id") == "search"
    assert page.evaluate('[...document.querySelectorAll(".tile")].every((tile) => tile.tabIndex === 0)')
    page.evaluate('document.querySelector(".tile").focus()')
    page.press("Enter")
    assert focused(page, "title").startswith("lib/big.h")
    page.press("Enter")
    assert focused(page) == "lib/big.h" and focused(page, "tagName") == "H2"
    page.press("Tab")
    page.press("Enter")
    assert focused(page) == "app/a.cpp"
    page.press("Escape")
    assert focused(page, "title").startswith("lib/big.h")


def test_back_undoes_each_step(show):
    page = show(SHOP)
    page.click('.tile[title^="lib/\\a"]')
    page.click('.tile[title^="lib/small.h"]')
    page.click("#lines tbody tr")
    page.back()
    assert page.texts("#details h2") == ["lib/small.h"]
    page.back()
    page.back()
    assert page.texts("#crumbs button") == ["Whole build"]


def search_open_and_go_back(page):
    page.press("/")
    assert focused(page, "id") == "search"
    for part in "sm", "small":
        page.type("#search", part)
    page.press("Enter")
    assert focused(page) == "lib/small.h" and focused(page, "tagName") == "H2"
    page.press("/")
    assert focused(page, "value") == "small"
    page.back()
    assert page.texts("#headers td:first-child") == ["lib/small.h"]
    page.back()
    assert page.evaluate('document.querySelector("#search").value') == ""
    assert set(tiles(page)) >= {"lib/", "lib/big.h"} and tiles(page)["lib/big.h"][0] > 100


def test_a_search_is_one_step_of_the_history_and_one_key_away(show):
    search_open_and_go_back(show(SHOP))


def test_the_page_works_in_firefox_too(project, tmp_path):
    project.write(SHOP).database(flags=["-I."]).run("report", "-o", "report.html")
    with Firefox(require("firefox-esr"), tmp_path / "firefox") as page:
        page.open(project.root / "report.html")
        assert page.texts("#headers tbody tr:first-child td") == ["lib/api.h", "2", "200 B", "8.2 kB", "91.1%"]
        search_open_and_go_back(page)
        page.click("#headers th:nth-child(3) button")
        assert page.texts('#headers th[aria-sort="descending"]') == ["Own code"]
        page.click("#headers tbody tr .file")
        assert page.texts("#details ol li") == ["app/a.cpp:1", "lib/api.h:2", "lib/big.h"]


@pytest.mark.parametrize("width", [390, 860])
def test_a_narrow_window_has_whole_paths_and_a_panel_that_closes(show, width):
    path = "components/networking/connection_pool.h"
    page = show({"a.cpp": f'#include "{path}"\n', path: code(9)}, width=width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate('document.querySelector("#lines td:nth-child(2) .file").offsetHeight') < 45
    is_covered = 'document.querySelector("#panel").offsetWidth > 0'
    assert not page.evaluate(is_covered)
    page.click("#headers tbody .file")
    assert page.evaluate(is_covered) and focused(page, "tagName") == "H2"
    page.click("#close")
    assert not page.evaluate(is_covered) and focused(page, "className") == "file"


def test_long_tables_are_drawn_in_parts_but_searched_whole(show):
    headers = {f"h{size}.h": code(size) for size in range(10, 210)}
    page = show({"a.cpp": "".join(f'#include "{name}"\n' for name in headers), **headers})
    assert len(page.texts("#headers tbody tr")) == 15
    page.click("#headers .more")
    assert len(page.texts("#headers tbody tr")) == 115
    page.type("#search", "h11.h")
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
