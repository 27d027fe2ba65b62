"""Timing, and the tables in which the benchmarks report."""

import resource
import sys
import time
from pathlib import Path


def best_of(rounds, work):
    """The seconds of the fastest round."""
    seconds = []
    for _ in range(rounds):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def in_turns(turns, timers):
    """Each timer's least seconds. They take turns, so a busy spell does not fall on one alone."""
    return list(map(min, zip(*([timer() for timer in timers] for _ in range(turns)), strict=True)))


def peak_megabytes():
    """The most memory that this process has held."""
    status = Path("/proc/self/status")
    if status.exists():  # there, getrusage would count what the parent held before the exec
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def duration(seconds):
    if seconds >= 100:
        return f"{seconds:.0f} s"
    seconds = float(f"{seconds:.3g}")  # rounded first, as that may call for the next unit
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def agree(what, ours, theirs):
    if ours != theirs:
        sys.exit(f"{what}: the answers differ\n{ours}\n{theirs}")
