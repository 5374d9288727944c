"""What the benchmarks share for timing and weighing other processes."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

DATA = Path(os.environ.get("JUDGECALL_DATA", Path(__file__).parents[2] / "shared" / "data"))
JUDGECALL = str(Path(sys.executable).with_name("judgecall"))
FLOOR = (sys.executable, "-c", "import sqlite_utils")
REPEATS = 9


def children_seconds() -> float:
    """The processor time of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*command: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time."""
    before, start = children_seconds(), time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start, children_seconds() - before


def report(label: str, *command: str, repeats: int = 1) -> float:
    runs = [measure(*command) for _ in range(repeats)]
    clock, used = median(run[0] for run in runs), median(run[1] for run in runs)
    print(f"{label:<32}{clock:7.2f} s{used:7.2f} s of processor time")
    return used


def report_cold(label: str, *command: str) -> None:
    """In turn with the baseline, so that a slow spell of the machine slows both."""
    pairs = [(measure(*command), measure(*FLOOR)) for _ in range(REPEATS)]
    used, floor = (median(run[1] for run in runs) for runs in zip(*pairs, strict=True))
    print(f"{label}: {used:.2f} s, {used / floor:.2f} times the import of sqlite_utils")


def peak_megabytes() -> float:
    """Of the largest child process that has ended."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 1e6
