"""What one run of a program costs."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Usage:
    cpu: float  # Seconds, with child processes.
    wall: float
    megabytes: float


def usage_of(command: Sequence[object], folder: Path, statuses: Container[int] = (0,)) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], cwd=folder, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        sys.exit(f"{shlex.join(map(str, command))} ended with status {process.returncode}")
    return Usage(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss * 1024 / 1e6)
