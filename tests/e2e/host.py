"""The system of the program under test. tests/windows/run makes that Windows, under Wine, whose Z: is our /."""

import os
from pathlib import Path

UNDER_WINE = bool(os.environ.get("INCLUDELENS_WINE"))


def spelled(argument: object) -> str:
    """A path as users of that system type it. Anything else stays as it is."""
    if UNDER_WINE and isinstance(argument, Path) and argument.is_absolute():
        return "z:" + str(argument).replace("/", "\\")
    return str(argument)


def answered(path: Path) -> str:
    """An absolute path as the program prints it."""
    return f"Z:{path}" if UNDER_WINE else str(path)


def is_absolute(answer: str) -> bool:
    return answer.startswith("Z:/" if UNDER_WINE else "/")


def uri_of(path: Path) -> str:
    """As VS Code spells it."""
    return path.as_uri().replace("file://", "file:///z%3A", 1) if UNDER_WINE else path.as_uri()
