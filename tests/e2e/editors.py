"""An environment that keeps editors away from the user's own files."""

import os


def private_environment(home, first_on_path, **variables):
    folders = {f"XDG_{kind}_HOME": home / kind.lower() for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([*map(str, first_on_path), os.environ["PATH"]])
    return {name: str(value) for name, value in {**os.environ, **folders, "PATH": path, **variables}.items()}
