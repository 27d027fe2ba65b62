"""The time and the memory that one search may use.

A kernel gets all its large buffers from a budget, and calls `check` every few milliseconds.
Because that is a call into Python, it is also where Ctrl-C arrives.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from carom.model.errors import PuzzleError, quote
from carom.model.limits import Flag
from carom.model.messages import Message
from carom.model.pickling import pickled_from_carom
from carom.model.result import Reason
from carom.search.memory import MB, Buffer, MemoryBudget
from carom.search.memory import LimitReached as LimitReached

MAX_THREADS = 256
SECONDS_BETWEEN_REPORTS = 0.1
STOPS = (LimitReached, KeyboardInterrupt, MemoryError)  # all that can end a search early


@pickled_from_carom
class Progress(NamedTuple):
    """How far a search has come. No route is shorter than `lower_bound`."""

    lower_bound: int
    positions: int
    megabytes: float
    seconds: float


class Budget(MemoryBudget):
    is_limited = False  # by the user, and not only by the machine
    lower_bound = 0
    positions = 0
    _next_report = SECONDS_BETWEEN_REPORTS

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        cancel: Flag | None = None,
        progress: Callable[[Progress], None] | None = None,
        threads: int | None = 1,
    ) -> None:
        """With None for `threads`, a search takes its share of the cores."""
        if threads not in (None, 1):
            check_threads(threads)
        self.threads = threads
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
        """Record how far the search has come."""
        self.lower_bound = max(self.lower_bound, lower_bound)
        self.positions = positions

    def poll(self) -> None:
        """Raise LimitReached if the search must stop, and report its progress if that is due."""
        seconds = self.seconds
        if self.cancel is not None and self.cancel.is_set():
            raise LimitReached("interrupt")
        if self.time_limit is not None and seconds >= self.time_limit:
            raise LimitReached("time")
        if self.progress and seconds >= self._next_report:
            self._next_report = seconds + SECONDS_BETWEEN_REPORTS
            self.progress(Progress(self.lower_bound, self.positions, self.bytes / MB, seconds))

    def check(self, lower_bound: int, positions: int) -> None:
        self.note(lower_bound, positions)
        self.poll()


class TooCostly(Exception):
    """A search has proved that every route costs more than `CostCapped.max_cost`."""


class CostCapped(Budget):
    """Ends a search as soon as its route would cost too much to be of use."""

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


def check_limits(time_limit: float | None, memory_limit: float | None) -> None:
    for name, limit in (("time_limit", time_limit), ("memory_limit", memory_limit)):
        is_valid = limit is None or (isinstance(limit, int | float) and limit >= 0)
        if not is_valid:
            cause = Message(
                "{what} must be a number from 0 up, not {value}", what=name, value=quote(limit)
            )
            raise PuzzleError(cause)


def check_threads(threads: object) -> None:
    if type(threads) is not int or not 1 <= threads <= MAX_THREADS:
        cause = Message(
            "threads must be a whole number from 1 to {most}, not {value}",
            most=MAX_THREADS,
            value=quote(threads),
        )
        raise PuzzleError(cause)


def reason_for(stop: BaseException) -> Reason:
    """The reason that a result gives for one of the `STOPS`."""
    if isinstance(stop, LimitReached):
        return stop.reason
    return "memory" if isinstance(stop, MemoryError) else "interrupt"


def stop_message(reason: Reason) -> Message:
    if reason == "time":
        return Message("the search stopped at its time limit")
    if reason == "memory":
        return Message("the search stopped at its memory limit")
    return Message("the search was cancelled")


@contextmanager
def builtin_errors() -> Iterator[None]:
    """Turn LimitReached into Python's own errors, for a function with no `stopped` result."""
    try:
        yield
    except LimitReached as stop:
        kinds = {"time": TimeoutError, "memory": MemoryError, "interrupt": InterruptedError}
        raise kinds[stop.reason](stop_message(stop.reason)) from None
