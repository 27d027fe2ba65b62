"""`census`."""

from collections.abc import Callable
from typing import Any

from carom.api.positions import rules_of
from carom.design.census import Census, take_census
from carom.model.limits import Flag
from carom.search.budget import Budget, Progress, builtin_errors


def census(
    puzzle: Any,
    *,
    lookups: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    cancel: Flag | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Census:
    """Solve every placement of two to four sliding robots, on a board of up to 16×16.

    Without `lookups` it has no `distance`, and takes under a third of the memory. A puzzle that it
    cannot take raises PuzzleError, a limit TimeoutError or MemoryError, and `cancel`
    InterruptedError.
    """
    with builtin_errors("the census"):
        budget = Budget(time_limit, memory_limit, cancel, progress)
        return take_census(rules_of(puzzle), lookups, budget)
