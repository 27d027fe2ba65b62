"""Runs the parts of one search on several threads."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from carom.search.budget import Budget, LimitReached

SECONDS_BETWEEN_POLLS = 0.01

Outcome = TypeVar("Outcome")


def thread_count(budget: Budget) -> int:
    """Unless the user has chosen, the searches that run at once share the cores."""
    if sys.platform == "emscripten":  # It cannot start a thread.
        return 1
    if budget.threads:
        return budget.threads
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, (cores or 1) // budget.sharers)


class Team:
    """Runs batches of independent jobs.

    The caller's thread takes part, and no other outlives a batch.

    A job is called with its thread's *seat*, a number below `size`, by which it finds scratch
    memory of its own. It claims memory from the team's `budget`, and polls that.
    """

    def __init__(self, budget: Budget, size: int | None = None) -> None:
        self.size = size or thread_count(budget)
        self._shared = _SharedBudget(budget) if self.size > 1 else None
        self.budget = self._shared or budget

    def run(self, jobs: Sequence[Callable[[int], Outcome]], is_long: bool = True) -> list[Outcome]:
        """The outcomes, in the order of the jobs. Only a batch that `is_long` is worth threads.

        Each thread begins with the job whose number is its seat.
        """
        shared = self._shared
        if not (shared and is_long and len(jobs) > 1):
            return [job(0) for job in jobs]
        seats = range(min(self.size, len(jobs)))
        waiting = deque(range(len(seats), len(jobs)))
        outcomes: list[Any] = [None] * len(jobs)

        def work(seat: int) -> None:
            number: int | None = seat
            while number is not None and not shared.failure:
                outcomes[number] = jobs[number](seat)
                number = _next_of(waiting)

        def help_out(seat: int) -> None:
            try:
                work(seat)
            except BaseException as failure:
                shared.failure = shared.failure or failure

        helpers = [threading.Thread(target=help_out, args=(seat,)) for seat in seats[1:]]
        try:
            for helper in helpers:
                helper.start()
            work(0)
            for helper in helpers:
                while helper.is_alive():
                    helper.join(SECONDS_BETWEEN_POLLS)
                    shared.poll()
            shared.poll()
        except BaseException as failure:
            shared.failure = failure
            for helper in filter(threading.Thread.is_alive, helpers):
                helper.join()
            shared.failure = None  # Its traceback would keep the search's memory alive.
            raise
        return outcomes


def _next_of(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


class _SharedBudget(Budget):
    """Passes the claims of several threads on to one budget, one at a time.

    Only the caller's thread polls that budget, so progress reports arrive where they would without
    threads. Once one thread has failed, each other stops at its next poll.
    """

    failure: BaseException | None = None

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._lock = threading.Lock()
        self._caller = threading.get_ident()

    def poll(self) -> None:
        if threading.get_ident() != self._caller:
            if self.failure:
                raise LimitReached("interrupt")
        elif self.failure:
            raise self.failure
        else:
            self._budget.poll()

    def claim(self, size: int) -> None:
        with self._lock:
            self._budget.claim(size)

    def unclaim(self, size: int) -> None:
        with self._lock:
            self._budget.unclaim(size)
