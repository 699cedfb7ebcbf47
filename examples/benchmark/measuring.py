"""Clocks for whole processes and for functions, and the printing of what they read."""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

# A child's peak memory starts at its parent's, so a small process stands between the benchmark and what it measures.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss)
sys.exit(status != 0)
"""
_MAXRSS_A_MIB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    """What a whole process took, and what it printed."""

    cpu: float
    wall: float
    mib: float
    output: str

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s, {self.mib:,.0f} MiB"


def run_python(*arguments: object) -> Cost:
    command = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, arguments)]
    done = subprocess.run(command, env=ONE_THREAD, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"error: python {' '.join(command[4:])} failed:\n{done.stderr}")
    output, _, figures = done.stdout.rstrip().rpartition("\n")
    cpu, wall, peak = map(float, figures.split())
    return Cost(cpu, wall, peak / _MAXRSS_A_MIB, output)


def run_corefkit(*arguments: object) -> Cost:
    return run_python("-m", "corefkit", *arguments)


def seconds(work: Callable[..., object], *arguments: object, repeats: int = 3) -> float:
    """The least CPU time of a few calls."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


@contextmanager
def clocked(owner: object, method: str, totals: Counter[str], name: str) -> Iterator[None]:
    """Inside this block, the CPU time spent in a method is added to ``totals[name]``."""
    original = getattr(owner, method)

    def timed(*arguments: Any, **options: Any) -> Any:
        start = time.process_time()
        try:
            return original(*arguments, **options)
        finally:
            totals[name] += time.process_time() - start

    with patch.object(owner, method, timed):
        yield


def show(label: str, figure: object) -> None:
    print(f"  {label:<46} {figure}", flush=True)
