"""The time and the memory that one search may use.

A kernel gets all its large buffers here, and calls `check` every few milliseconds. Because that
is a call into Python, it is also where Ctrl-C arrives.
"""

import mmap
import sys
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.limits import Flag
from carom.model.messages import Message
from carom.model.result import Reason
from carom.search.store import STORE

Buffer = bytearray | mmap.mmap

MB = 2**20
HUGE_PAGE = 2 * MB
MAPPED_FROM = 256 * 1024  # larger buffers come straight from the system, already zeroed
ASK_MACHINE_FROM = 16 * MB  # a smaller search does not stop to read the machine's limits
SHARE_OF_FREE_MEMORY = 0.75
PROGRESS_INTERVAL = 0.1


class Progress(NamedTuple):
    """How far a search has come. No route is shorter than `lower_bound`."""

    lower_bound: int
    positions: int
    megabytes: float
    seconds: float


class LimitReached(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


@contextmanager
def builtin_errors() -> Iterator[None]:
    """For a function that has no `stopped` result to return."""
    try:
        yield
    except LimitReached as stop:
        kinds = {"time": TimeoutError, "memory": MemoryError, "interrupt": InterruptedError}
        raise kinds[stop.reason](stop_message(stop.reason)) from None


def stop_message(reason: Reason) -> Message:
    if reason == "time":
        return Message("the search stopped at its time limit")
    if reason == "memory":
        return Message("the search stopped at its memory limit")
    return Message("the search was cancelled")


def check_limits(time_limit: float | None, memory_limit: float | None) -> None:
    for name, limit in (("time_limit", time_limit), ("memory_limit", memory_limit)):
        if limit is not None and not (isinstance(limit, int | float) and limit >= 0):
            raise PuzzleError(
                Message(
                    "{what} must be a number from 0 up, not {value}", what=name, value=quote(limit)
                )
            )


class Budget:
    is_limited = False  # by the user, and not only by the machine
    byte_limit: float | None = None
    sharers = 1  # the searches that run at once, and so share the default memory limit
    next_report = PROGRESS_INTERVAL
    next_asking = ASK_MACHINE_FROM
    lower_bound = 0
    positions = 0
    bytes = 0

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        cancel: Flag | None = None,
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        if time_limit is not None or memory_limit is not None:
            check_limits(time_limit, memory_limit)
            self.is_limited = True
            self.byte_limit = None if memory_limit is None else memory_limit * MB
        self.began = time.perf_counter()
        self.time_limit = time_limit
        self.cancel = cancel
        self.progress = progress

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.began

    def note(self, lower_bound: int, positions: int) -> None:
        self.lower_bound = max(self.lower_bound, lower_bound)
        self.positions = positions

    def check(self, lower_bound: int, positions: int) -> None:
        """Note how far the search has come, and raise LimitReached if it must stop."""
        self.note(lower_bound, positions)
        self.poll()

    def poll(self) -> None:
        seconds = self.seconds
        if self.cancel is not None and self.cancel.is_set():
            raise LimitReached("interrupt")
        if self.time_limit is not None and seconds >= self.time_limit:
            raise LimitReached("time")
        if self.progress and seconds >= self.next_report:
            self.next_report = seconds + PROGRESS_INTERVAL
            self.progress(Progress(self.lower_bound, self.positions, self.bytes / MB, seconds))

    def claim(self, size: int) -> None:
        """Count `size` more bytes as in use, or raise LimitReached."""
        total = self.bytes + size
        # Ask again as the search grows: other searches and programs take memory too.
        if size >= ASK_MACHINE_FROM or total >= self.next_asking:
            from carom.machine.memory import free_memory

            room, self.next_asking = free_memory() * SHARE_OF_FREE_MEMORY, total + ASK_MACHINE_FROM
            if self.byte_limit is None:
                self.byte_limit = self.bytes + room / self.sharers
            if max(size, ASK_MACHINE_FROM) > room:
                raise LimitReached("memory")
        if self.byte_limit is not None and total + STORE.bytes > self.byte_limit:
            STORE.clear()  # what earlier searches left must not take this one past its limit
            if total > self.byte_limit:
                raise LimitReached("memory")
        self.bytes = total

    def shared(self, key: Hashable, build: Callable[[], tuple[Any, int]]) -> Any:
        """A table that later searches may use too. `build` returns it and its size."""
        if (entry := STORE.get(key)) is None:
            with self.scratch():
                entry = build()
            self.claim(entry[1])
            STORE.put(key, *entry)
        else:
            self.claim(entry[1])
        return entry[0]

    def allocate(self, size: int, is_dense: bool = False) -> Buffer:
        """At least `size` zeroed bytes.

        A mapping costs a page fault for each page that is touched. So a buffer that will be written
        all over, `is_dense`, comes from the heap until it is large enough for huge pages.
        """
        if size >= HUGE_PAGE:
            size += -size % HUGE_PAGE
        self.claim(size)
        try:
            return (
                _map(size) if size >= (HUGE_PAGE if is_dense else MAPPED_FROM) else bytearray(size)
            )
        except (MemoryError, OSError, OverflowError):
            raise LimitReached("memory") from None

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """For one search among several: what it allocates stops counting when it is over."""
        before = self.bytes
        try:
            yield
        finally:
            self.bytes = before

    def release(self, buffer: Buffer) -> None:
        """Stop counting a buffer, which the caller is about to drop."""
        self.bytes -= len(buffer)

    def grow(self, buffer: Buffer) -> Buffer:
        """The buffer at twice its size. Pointers into the old one are no longer good."""
        size = len(buffer)
        if isinstance(buffer, mmap.mmap) and _CAN_REMAP:
            self.claim(size)
            try:
                buffer.resize(2 * size)
                return buffer
            except (BufferError, OSError):  # uncompiled kernels hold views of it
                self.bytes -= size
        larger = self.allocate(2 * size)
        with memoryview(buffer) as old:
            for start in range(0, size, 64 * MB):
                end = min(size, start + 64 * MB)
                larger[start:end] = old[start:end]
                self.poll()
        self.release(buffer)
        return larger


class TooCostly(Exception):
    """A search has proved that every route costs more than `Capped.max_cost`."""


class Capped(Budget):
    """Ends a search as soon as its route can be of no use."""

    max_cost = float("inf")

    def note(self, lower_bound: int, positions: int) -> None:
        if lower_bound > self.max_cost:
            raise TooCostly


class Unmetered(Budget):
    """Counts nothing, for a search so small that counting would slow it. It keeps no state."""

    allocate = staticmethod(bytearray)  # type: ignore[assignment]

    def check(self, lower_bound: int, positions: int) -> None:
        """There is no limit to reach."""

    def grow(self, buffer: Buffer) -> Buffer:
        return bytearray(buffer) + bytes(len(buffer))


_CAN_REMAP = hasattr(mmap, "MADV_HUGEPAGE")  # both are Linux's


def _map(size: int) -> Buffer:
    if sys.platform == "emscripten":  # which has no pages to map
        return bytearray(size)
    if not _CAN_REMAP:
        return mmap.mmap(-1, size)
    buffer = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    try:
        buffer.madvise(mmap.MADV_HUGEPAGE)  # far fewer page faults and TLB misses
    except OSError:
        return buffer  # this kernel has no huge pages, which costs speed only
    return buffer
