"""The manual's links lead somewhere, and its reference is that of this program."""

import os
import re
import subprocess
import sys

import pytest
from conftest import PROGRAM, REPOSITORY

PAGES = sorted(str(path.relative_to(REPOSITORY))
               for pattern in ("*.md", "docs/**/*.md", "editors/*/*.md") for path in REPOSITORY.glob(pattern))
REFERENCE = REPOSITORY / "docs/reference/commands.md"


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors_of(page):
    """As GitHub makes them from headings."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose_of(page), re.M)}


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose_of(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    assert broken_links(REPOSITORY / page) == []


def test_a_broken_link_is_found(project):
    project.write({"a.md": "# A\n[1](b.md#c20-cut) [`2`](b.md#gone) [3](gone.md) [4](#a) [5](#b) `[6](code)`\n",
                   "b.md": "## C++20 `cut`\n```\n# gone\n```\n"})
    assert broken_links(project.root / "a.md") == ["b.md#gone", "gone.md", "#b"]


def test_the_readme_lists_every_page():
    readme = (REPOSITORY / "README.md").read_text()
    assert [page for page in PAGES if page.startswith("docs/") and f"({page})" not in readme] == []


def reference(*arguments):
    return subprocess.run([sys.executable, REPOSITORY / "scripts/reference", *arguments], text=True,
                          capture_output=True, env={**os.environ, "INCLUDELENS": str(PROGRAM)})


def test_the_reference_is_up_to_date():
    done = reference("--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_stale_reference_is_mended_and_keeps_its_notes(tmp_path):
    page = tmp_path / "commands.md"
    page.write_text(REFERENCE.read_text().replace("--one-per-header", "--stale") + "\nA note.\n")
    assert reference("--check", page).returncode == 1
    assert reference(page).returncode == 0
    assert "--stale" not in page.read_text() and page.read_text().endswith("\nA note.\n")


def test_the_notes_of_a_lost_command_are_not_dropped(tmp_path):
    page = tmp_path / "commands.md"
    page.write_text("<!-- generated: lost -->\n<!-- end generated -->\nA note.\n")
    done = reference(page)
    assert done.returncode == 1 and "lost" in done.stderr and "A note." in page.read_text()
