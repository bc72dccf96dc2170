"""What a release offered to programs and editors must stay."""

from pathlib import Path

from interface import interface_of


def test_nothing_that_was_released_is_gone(project):
    released = set(Path(__file__).with_name("released_interface.txt").read_text().splitlines())
    assert sorted(released - interface_of(project)) == []
