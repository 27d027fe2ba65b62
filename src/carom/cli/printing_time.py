"""Keeps the printing of routes within the time limit, as each is replayed while it is printed."""

from collections.abc import Iterable, Iterator
from math import inf
from time import process_time
from typing import TypeVar

Item = TypeVar("Item")

GRACE_SECONDS = 0.25  # so that a search that has used all its time can still show something
MOVES_BETWEEN_LOOKS = 1024  # at the clock. A shorter route is always printed whole.


class PrintingTime:
    """What the search has left of the limit. Waiting for a slow reader, like a pager, is free."""

    def __init__(self, time_limit: float | None, spent: float) -> None:
        seconds = inf if time_limit is None else max(GRACE_SECONDS, time_limit - spent)
        self.end = process_time() + seconds
        self.cut_moves = False
        self.cut_routes = False

    @property
    def seconds_left(self) -> float | None:
        return None if self.end == inf else max(0.0, self.end - process_time())

    @property
    def ran_out(self) -> bool:
        return self.cut_moves or self.cut_routes

    def moves(self, route: Iterable[Item]) -> Iterator[Item]:
        """Yield a route's moves until the time is over."""
        for number, move in enumerate(route, 1):
            if number % MOVES_BETWEEN_LOOKS == 0 and process_time() > self.end:
                self.cut_moves = True
                return
            yield move

    def routes(self, routes: Iterable[Item], seconds_each: float = 0) -> Iterator[Item]:
        """Yield each route that there is time to print whole, judged by the one before it."""
        for route in routes:
            began = process_time()
            if self.cut_moves or began + seconds_each > self.end:
                self.cut_routes = True
                return
            yield route
            seconds_each = process_time() - began
