"""Worker processes on this machine, which stop at once when they are told to."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from carom.machine import dask_worker, memory
from carom.model.limits import Flag

COPIES_IN_TRANSIT = 3  # of a board: the bytes that arrive, the board itself, and the reply
WINDOWS_JOBS = 61  # CPython can wait for no more processes there

Setup = Sequence[Callable[[], None]]  # what each worker calls before its first task


class Workers(NamedTuple):
    """An executor, how many tasks to keep under way on it, and how to stop those."""

    executor: Executor
    window: int
    cancel: Flag | None = None  # for tasks to watch
    stop: Callable[[], None] | None = None
    sharers: int = 1
    max_cells: float = inf  # of a board that a worker can receive and send back
    threads: int | None = None  # for each search, or None for its share of the cores


class _StopFlag:
    """Stands for the pool's event inside a task: an event itself cannot be sent with one."""

    event: Flag | None = None

    def is_set(self) -> bool:
        return _StopFlag.event is not None and _StopFlag.event.is_set()


@contextmanager
def processes(jobs: int, memory_limit: float | None = None, setup: Setup = ()) -> Iterator[Workers]:
    jobs = min(jobs, WINDOWS_JOBS) if sys.platform == "win32" else jobs
    max_cells = inf if memory_limit is None else max(1, memory_limit / COPIES_IN_TRANSIT) * 2**20
    event = multiprocessing.Event()
    with ProcessPoolExecutor(
        jobs, initializer=_begin_work, initargs=(event, memory_limit, setup)
    ) as pool:
        try:
            yield Workers(pool, 8 * jobs, _StopFlag(), event.set, jobs, max_cells)
        finally:
            event.set()


@contextmanager
def threads(jobs: int) -> Iterator[Workers]:
    event = threading.Event()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield Workers(pool, 8 * jobs, event, event.set, jobs)
        finally:
            event.set()


def borrowed(executor: Executor, jobs: int | None) -> Workers:
    """Somebody else's executor. Its running tasks cannot be stopped, unless it is Dask's."""
    # How many searches share a machine is not known, so each keeps to one thread.
    return Workers(executor, 4 * jobs if jobs else 64, dask_worker.Cancelled(), threads=1)


def _begin_work(event: Flag, memory_limit: float | None, setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl-C, and sets the event
    _StopFlag.event = event
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for prepare in setup:
        prepare()
    memory.cap(memory_limit)


def _end_with_parent() -> None:
    """A parent that is killed sets no event, and a worker would hold its output open for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
